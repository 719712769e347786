-- Reads levels for rules that also take other people's formats. Each format has a reader in this
-- folder, which is loaded when some rules need it.
local level = require "gridpuzzle.input.level"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.parse"

---What a reader may ask about the rules, since derived ones have characters of their own.
---@class gridpuzzle.ReaderRules
---@field loads fun(level: gridpuzzle.Level): any Its puzzle, if they take a level as it stands.
---@field cells table<string, any> The characters of their floors and walls, as keys.

---@class gridpuzzle.Reader
---The levels of a decoded text; nil and a message if it is in this format but bad; or nothing if it
---is not in this format.
---@field text fun(text: string, rules: gridpuzzle.ReaderRules): gridpuzzle.Level[]?, string?
---@field picture? gridpuzzle.PictureReader

---What a level stands for; nil and the cause if it is ambiguous; or nothing if it is as written.
---@alias gridpuzzle.PictureReader
---| fun(level: gridpuzzle.Level, rules: gridpuzzle.ReaderRules): gridpuzzle.LevelChanges?, string?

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

---Cuts a text into levels with the first reader that knows its format, or else as a pack.
---@param names gridpuzzle.ReaderName[]
---@param rules gridpuzzle.ReaderRules
---@return gridpuzzle.Formats
function readers.formats(names, rules)
  return function(text)
    for _, name in ipairs(names) do
      local levels, cause = reader_named(name).text(text, rules)
      if levels or cause then return levels, cause end
    end
    return parse.text(text)
  end
end

---@param names gridpuzzle.ReaderName[]
---@param rules gridpuzzle.ReaderRules
---@param written gridpuzzle.LoadedLevel
---@return gridpuzzle.LevelChanges?
---@return string? cause
local function reading_of(names, rules, written)
  for _, name in ipairs(written.rows[1] and names or {}) do
    local picture = reader_named(name).picture
    if picture then
      local changes, cause = picture(written, rules)
      if changes or cause then return changes, cause end
    end
  end
end

---Loads a level as a reader understands it. Derived rules may have a use of their own for what a
---reader would change, so if that fails, the level is tried as it was written.
---@generic T
---@param names gridpuzzle.ReaderName[]
---@param rules gridpuzzle.ReaderRules
---@param written gridpuzzle.LoadedLevel
---@param load fun(level: gridpuzzle.LoadedLevel): T?, string?
---@return T?
---@return string? message
function readers.load(names, rules, written, load)
  local changes, cause = reading_of(names, rules, written)
  if cause then return level.refuse(written, cause) end
  if not changes then return load(written) end
  local redrawn, message = level.changed(written, changes)
  if not redrawn then return nil, message end
  local loaded
  loaded, message = load(redrawn)
  loaded = loaded or load(written)
  if not loaded then return nil, message end
  return loaded, nil
end

return readers
