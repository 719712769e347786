-- Reads levels for rules that also take other people's formats. Each format has a reader in this
-- folder, which is loaded when some rules need it.
local level = require "gridpuzzle.input.level"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.parse"

---Whether the rules take a level as it stands.
---@alias gridpuzzle.Loads fun(level: gridpuzzle.Level): any

---@class gridpuzzle.Reader
---The levels of a decoded text; nil and a message if it is in this format but bad; or nothing if it
---is not in this format.
---@field text fun(text: string, loads: gridpuzzle.Loads): gridpuzzle.Level[]?, string?
---The picture that a level's rows stand for, if it is another, and what to tell the user. With
---false in the picture's stead, that is the reason why the level cannot be read.
---@field picture? fun(rows: string[]): string[]|false|nil, string?

---@alias gridpuzzle.ReaderName "judge_snake"|"judge_tiles"|"numbers"|"rush"|"sok"

local readers = {}

local NAMES = { "judge_snake", "judge_tiles", "numbers", "rush", "sok" }
local IS_NAME = options.one_of(table.unpack(NAMES))

---@param caller string
---@param names any The `readers` of a definition.
---@return gridpuzzle.ReaderName[]
function readers.check(caller, names)
  if names == nil then return {} end
  options.argument(caller, "readers", names, options.typed "table")
  for key, name in pairs(names) do
    options.argument(caller, "a key of readers", key, options.integer(1, math.max(#names, 1)))
    options.argument(caller, ("readers[%d]"):format(key), name, IS_NAME)
  end
  return names
end

---@param name gridpuzzle.ReaderName
---@return gridpuzzle.Reader
local function reader_named(name) return (require("gridpuzzle.readers." .. name)) end

---@param names gridpuzzle.ReaderName[]
---@param of gridpuzzle.Level
---@return string[]|false|nil rows As a reader's `picture` gives them.
---@return string? remark With the level's place.
local function picture_of(names, of)
  for _, name in ipairs(names) do
    local picture = reader_named(name).picture
    if picture then
      local rows, remark = picture(of.rows)
      if remark then return rows, select(2, level.refuse(of, remark)) end
      if rows then return rows end
    end
  end
end

---@param text string
---@param names gridpuzzle.ReaderName[]
---@param loads gridpuzzle.Loads
---@return gridpuzzle.Level[]?
---@return string? message
local function levels_in(text, names, loads)
  for _, name in ipairs(names) do
    local levels, cause = reader_named(name).text(text, loads)
    if levels or cause then return levels, cause end
  end
  return parse.text(text)
end

---Cuts a text into levels with the first reader that knows its format, or else as a pack.
---@param names gridpuzzle.ReaderName[]
---@param loads gridpuzzle.Loads
---@return gridpuzzle.Formats
function readers.formats(names, loads)
  return function(text)
    local levels, cause = levels_in(text, names, loads)
    if not levels then return nil, cause end
    for _, each in ipairs(levels) do
      local rows, remark = picture_of(names, each)
      if remark and rows ~= false and not each.message then each.warnings = { remark } end
    end
    return levels
  end
end

---Loads a level as a reader understands its picture. Derived rules may have a use of their own for
---what a reader would change, so if that fails, the picture is tried as it was written.
---@generic T
---@param names gridpuzzle.ReaderName[]
---@param written gridpuzzle.LoadedLevel
---@param load fun(level: gridpuzzle.LoadedLevel): T?, string?
---@return T?
---@return string? message
function readers.load(names, written, load)
  local rows, remark = picture_of(names, written)
  if not (rows or remark) then return load(written) end
  local loaded
  local message = remark
  if rows ~= false then
    loaded, message = load(level.redrawn(written, rows or written.rows, remark))
  end
  loaded = loaded or load(written)
  if not loaded then return nil, message end
  return loaded, nil
end

return readers
