-- Level packs as text and as files.
local decode = require "gridpuzzle.input.decode"
local file = require "gridpuzzle.base.file"
local level = require "gridpuzzle.input.level"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.parse"

---Cuts decoded text into levels, for rules that read more formats than packs.
---@alias gridpuzzle.Formats fun(text: string): gridpuzzle.Level[]?, string?

local pack = {}

local STRING = options.typed "string"
local TABLE = options.typed "table"
local TEXT_OR_TABLE = options.typed("string", "table")

pack.check = options.expect(
  "a list of levels",
  function(levels) return TABLE(levels) and not levels.rows end
)

---@param bytes string
---@param formats? gridpuzzle.Formats
---@return gridpuzzle.Level[]?
---@return string? message
function pack.parse(bytes, formats)
  options.argument("parse_pack", "the text", bytes, STRING)
  local text, message = decode(bytes)
  if not text then return nil, message end
  local levels_in = formats or parse.text
  return levels_in(parse.unfenced(text))
end

---@param path string
---@param formats? gridpuzzle.Formats
---@return gridpuzzle.Level[]?
---@return string? message
function pack.read(path, formats)
  options.argument("read_pack", "the path", path, STRING)
  local text, message = file.read(path)
  if not text then return nil, message end
  local levels, cause = pack.parse(text, formats)
  return levels, cause and path .. ": " .. cause
end

---Loads one level, from its table or from the text of a pack that holds no other.
---@param caller string
---@param input string|gridpuzzle.Level
---@param formats? gridpuzzle.Formats
---@return gridpuzzle.LoadedLevel?
---@return string? message
function pack.load_level(caller, input, formats)
  options.argument(caller, "the level", input, TEXT_OR_TABLE)
  if type(input) ~= "string" then return level.load(input) end
  local levels, message = pack.parse(input, formats)
  if not levels then return nil, message end
  if not levels[2] then return level.load(levels[1]) end
  return level.refuse(levels[2], "a second level begins here; read a pack with gp.parse_pack")
end

---What a level is called in a report: its title, or else its number.
---@param of gridpuzzle.Level|string
---@param index integer
---@return string
function pack.name(of, index)
  if type(of) == "table" and type(of.name) == "string" then return of.name end
  return "level " .. index
end

---@param of gridpuzzle.Level
---@return string
local function format_level(of)
  local lines = {}
  local comments = of.comments or {}
  for _, block in ipairs(of.above or {}) do
    lines[#lines + 1] = block .. "\n"
  end
  if of.name or comments[1] or lines[1] then lines[#lines + 1] = "; " .. (of.name or "") end
  for _, comment in ipairs(comments) do
    lines[#lines + 1] = "; " .. comment
  end
  table.move(of.rows, 1, #of.rows, #lines + 1, lines)
  for _, entry in ipairs(of.under or {}) do
    lines[#lines + 1] = ("under: %d %d %s"):format(table.unpack(entry))
  end
  for _, key in ipairs(options.sorted_keys(of.properties or {})) do
    lines[#lines + 1] = key .. ": " .. of.properties[key]
  end
  for _, block in ipairs(of.below or {}) do
    lines[#lines + 1] = "\n" .. block
  end
  return ((table.concat(lines, "\n") .. "\n"):gsub("%f[ ] +\n", "\n"))
end

---@param of any
---@return string? text
---@return string? cause
local function format_checked(of)
  if type(of) ~= "table" then return nil, "a level must be a table" end
  local flaw = of.message or level.flaw(of)
  if flaw then return nil, flaw end
  local text = format_level(of)
  local again = pack.parse(text) or {}
  local same = #again == 1 and #again[1].rows == #of.rows and format_level(again[1]) == text
  if same then return text end
  return nil, "it would not read back the same: look for a line break, or a blank or indented row"
end

---@param levels gridpuzzle.Level[]
---@return string?
---@return string? message
function pack.format(levels)
  options.argument("format_pack", "the levels", levels, pack.check)
  local texts = {}
  local needs_title = false
  for index, each in ipairs(levels) do
    local text, cause = format_checked(each)
    if not text then return nil, ("levels[%d]: %s"):format(index, cause) end
    -- Comments just above a level with no title would be taken for one.
    if needs_title and not text:find "^;" then text = ";\n" .. text end
    texts[index] = text
    needs_title = (each.below or {})[1] ~= nil
  end
  return table.concat(texts, "\n")
end

---@param path string
---@param levels gridpuzzle.Level[]
---@return true?
---@return string? message
function pack.write(path, levels)
  options.argument("write_pack", "the path", path, STRING)
  local text, message = pack.format(levels)
  if not text then return nil, message end
  return file.write(path, text)
end

return pack
