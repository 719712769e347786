-- A level as rules see it: a checked copy of what the user gave, which can name its places.
local characters = require("gridpuzzle.base.text").characters
local is_character = require("gridpuzzle.base.text").is_character
local limits = require "gridpuzzle.base.limits"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---@class gridpuzzle.Under
---@field [1] integer row
---@field [2] integer column
---@field [3] string the cell's character
---@field line? integer

---A level of a pack. Only `rows` is needed in one that you write yourself.
---@class gridpuzzle.Level
---@field rows string[] The picture.
---@field name? string Its title.
---@field comments? string[]
---@field above? string[] The blocks of `;` lines that stand alone before it, as they were written.
---@field below? string[] Those after it, if it is the last.
---@field properties? table<string, string> Its `key: value` lines.
---@field under? gridpuzzle.Under[] The cells beneath pieces.
---@field line? integer Where the picture begins in its file.
---@field column? integer
---@field message? string What is wrong with it, if it could not be read.
---@field lines? table<string, integer> Where each property stands in its file.

---@class gridpuzzle.LevelChanges
---@field rows? string[] Another picture.
---@field properties? table<string, string> Those to add or replace.

---@class gridpuzzle.LoadedLevel: gridpuzzle.Level
---@field properties table<string, string>
---@field under gridpuzzle.Under[]
---@field height integer Rows of the picture.
---@field width integer Characters in its longest row.
---@field grid string[][] Its characters, by row and column.
---@field package is_reshaped? boolean Its cells are not where the file has them.
local Level = { __name = "gridpuzzle.LoadedLevel" }
Level.__index = Level

local IS_LEVEL = options.instance(Level)

---The character at a cell of the picture, or nil outside it.
---@param row integer
---@param col integer
---@return string?
function Level:at(row, col)
  if not col then options.argument("at", "self", self, IS_LEVEL) end
  local line = self.grid[row]
  return line and line[col]
end

---Every cell that shows `char`, in reading order, each as `{ row, col }`.
---@param char string
---@return integer[][]
function Level:find_all(char)
  if not char then options.argument("find_all", "self", self, IS_LEVEL) end
  local cells = {}
  for row, line in ipairs(self.grid) do
    for col, found in ipairs(line) do
      if found == char then cells[#cells + 1] = { row, col } end
    end
  end
  return cells
end

---The first cell that shows `char`.
---@param char string
---@return integer? row
---@return integer? col
function Level:find(char)
  if not char then options.argument("find", "self", self, IS_LEVEL) end
  local first = self:find_all(char)[1] or {}
  return first[1], first[2]
end

local level = {}

level.TOO_LARGE = ("a picture has at most %d rows and columns"):format(limits.picture_side)

---A level with every field that those of a pack have.
---@param rows string[]
---@param name? string
---@param line? integer
---@return gridpuzzle.Level
function level.new(rows, name, line)
  return { rows = rows, name = name, line = line, comments = {}, properties = {}, under = {} }
end

---Cuts a board that is written on one line into its rows.
---@param cells string
---@param width integer
---@return string[]
function level.cut(cells, width)
  local rows = {}
  for first = 1, #cells, width do
    rows[#rows + 1] = cells:sub(first, first + width - 1)
  end
  return rows
end

---Cuts a square board that is written on one line into its rows.
---@param cells string
---@param smallest_side integer
---@return string[]? rows Nil if that many cells make no such board.
function level.square(cells, smallest_side)
  local side = math.tointeger(math.sqrt(#cells))
  if not side or side < smallest_side then return nil end
  return level.cut(cells, side)
end

---The size in a text such as "3 4" or "3x4".
---@param text string
---@return integer? height
---@return integer? width
function level.size_in(text)
  local height, width = text:match "^%s*([1-9]%d?%d?%d?)[%s,xX]+([1-9]%d?%d?%d?)%s*$"
  if height then return math.tointeger(tonumber(height)), math.tointeger(tonumber(width)) end
end

---The size that a level states for a board that is written on one line.
---@param of gridpuzzle.Level
---@return integer? height
---@return integer? width
function level.stated_size(of) return level.size_in(of.properties.size or "") end

---Gives a property to each level that has none of that name.
---@param levels gridpuzzle.Level[] Those of a pack.
---@param key string
---@param value string
---@param line? integer Where it stands in their file.
function level.give_default(levels, key, value, line)
  for _, each in ipairs(levels) do
    if not each.properties[key] then
      each.properties[key] = value
      each.lines = each.lines or {}
      each.lines[key] = line
    end
  end
end

---Tells levels apart by all that their rules read. Pages keep its hash, so it must not change.
---@param of gridpuzzle.Level
---@return string
function level.key(of)
  local lines = { table.concat(of.rows, "\n") }
  for _, entry in ipairs(of.under or {}) do
    table.insert(lines, table.concat(entry, " "))
  end
  for _, name in ipairs(options.sorted_keys(of.properties or {})) do
    if name ~= "solution" then table.insert(lines, ("%s: %s"):format(name, of.properties[name])) end
  end
  return table.concat(lines, "\n")
end

---A refusal that names the level, and the place in its file or table.
---@param of gridpuzzle.Level
---@param cause string
---@param row? integer
---@param col? integer
---@return nil
---@return string
function level.refuse(of, cause, row, col)
  if
    row and (of --[[@as gridpuzzle.LoadedLevel]]).is_reshaped
  then
    cause = ("row %d%s of the board: %s"):format(row, col and ", column " .. col or "", cause)
    row, col = nil, nil
  end
  local parts = { type(of.name) == "string" and "level " .. quote(of.name) or nil }
  if math.type(of.line) == "integer" then
    parts[#parts + 1] = "line " .. of.line + (row or 1) - 1
  elseif row then
    parts[#parts + 1] = ("rows[%d]"):format(row)
  end
  if row and col then
    parts[#parts + 1] = "column " .. col + (math.tointeger(of.column) or 1) - 1
  end
  return nil, (parts[1] and table.concat(parts, ", ") .. ": " or "") .. cause
end

---@param list any
---@param fits fun(item: any): boolean
---@return boolean
local function is_list_of(list, fits)
  if type(list) ~= "table" then return false end
  local count = 0
  for _, item in pairs(list) do
    count = count + 1
    if list[count] == nil or not fits(item) then return false end
  end
  return true
end

local function is_string(value) return type(value) == "string" end

local function is_under(entry)
  return type(entry) == "table"
    and math.type(entry[1]) == "integer"
    and math.type(entry[2]) == "integer"
    and is_character(entry[3])
end

---@param properties any
---@return boolean
local function are_properties(properties)
  if type(properties) ~= "table" then return false end
  for key, value in pairs(properties) do
    if not is_string(key) or not (is_string(value) or math.type(value)) then return false end
  end
  return true
end

---What is wrong with the fields of a level table, if anything.
---@param given table
---@return string?
function level.flaw(given)
  if not is_list_of(given.rows, is_string) then return "rows must be a list of strings" end
  if given.name ~= nil and not is_string(given.name) then return "name must be a string" end
  for _, name in ipairs { "comments", "above", "below" } do
    if given[name] and not is_list_of(given[name], is_string) then
      return name .. " must be a list of strings"
    end
  end
  if not is_list_of(given.under or {}, is_under) then
    return "under must be a list of { row, col, character }"
  end
  if not are_properties(given.properties or {}) then
    return "properties must map names to strings"
  end
end

---@param given gridpuzzle.Level
---@return gridpuzzle.LoadedLevel?
---@return string? message
local function copy_of(given)
  local copy = { name = given.name, line = given.line, column = given.column, width = 0 }
  copy.rows, copy.grid, copy.under, copy.properties, copy.height = {}, {}, {}, {}, #given.rows
  for row, text in ipairs(given.rows) do
    local width, bad_byte = utf8.len(text)
    if not width then
      return level.refuse(given, "this is not UTF-8", row, utf8.len(text, 1, bad_byte - 1) + 1)
    elseif math.max(width, copy.height) > limits.picture_side then
      return level.refuse(given, level.TOO_LARGE, row)
    end
    copy.rows[row], copy.grid[row], copy.width = text, characters(text), math.max(copy.width, width)
  end
  for index, entry in ipairs(given.under or {}) do
    copy.under[index] = { entry[1], entry[2], entry[3], line = entry.line }
  end
  for key, value in pairs(given.properties or {}) do
    copy.properties[key] = tostring(value)
  end
  if type(given.lines) == "table" then copy.lines = given.lines end
  return (setmetatable(copy, Level))
end

---Checks a level's table, and copies it for rules to read.
---@param given gridpuzzle.Level
---@return gridpuzzle.LoadedLevel?
---@return string? message
function level.load(given)
  if is_string(given.message) then return nil, given.message end
  local flaw = level.flaw(given)
  if flaw then return level.refuse(given, flaw) end
  return copy_of(given)
end

---A copy of a level, as a reader or a check would have it.
---@param of gridpuzzle.LoadedLevel
---@param changes gridpuzzle.LevelChanges
---@return gridpuzzle.LoadedLevel? copy Nil only if the new picture is too large.
---@return string? message
function level.changed(of, changes)
  local copy, message = copy_of(setmetatable({ rows = changes.rows }, { __index = of }))
  if not copy then return nil, message end
  for key, value in pairs(changes.properties or {}) do
    copy.properties[key] = value
  end
  copy.is_reshaped = of.is_reshaped or copy.height ~= of.height or copy.width ~= of.width or nil
  return copy
end

return level
