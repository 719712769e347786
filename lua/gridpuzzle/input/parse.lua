-- Reads a level pack. It knows no rules: a picture is only cut into rows here.
local is_character = require("gridpuzzle.base.text").is_character
local level = require "gridpuzzle.input.level"
local limits = require "gridpuzzle.base.limits"
local quote = require("gridpuzzle.base.text").quote

local parse = {}

---Takes a line `ROWS COLUMNS` into the level below it, and says whether it has.
---@alias gridpuzzle.KeepSize fun(level: gridpuzzle.Level, height: string, width: string): boolean

---How a reader's text differs from a pack's.
---@class gridpuzzle.Dialect
---@field first_line? integer The number of its first line, if it is a part of a file.
---@field is_whole? fun(row: string): any Whether a row is a whole level by itself.
---@field keep_size? gridpuzzle.KeepSize

---@class gridpuzzle.PackParser
---@field levels gridpuzzle.Level[]
---@field current? table The level being read.
---@field notes string[] `;` lines that no level has claimed yet, as they were written.
---@field asides? string[] Blocks of `;` lines since the last level that belong to none.
---@field stale_notes boolean A blank line came after them.
---@field has_properties boolean Some came after the picture.
---@field size? { height: string, width: string, line: integer } The judge's `N M`.
---@field dialect gridpuzzle.Dialect
local Parser = {}
Parser.__index = Parser

---@param line integer
---@param cause string
function Parser:refuse(line, cause)
  local current = assert(self.current)
  if current.message then return end
  current.message = select(2, level.refuse({ name = current.name, line = line, rows = {} }, cause))
end

---@param text string
---@return string
function parse.trim_end(text) return text:sub(1, #text - #text:reverse():match "^%s*") end

---Removes the indentation that all rows share, and returns its length.
---@param rows string[]
---@return integer
local function outdent(rows)
  local shared = rows[1] and rows[1]:match "^%s*" or ""
  for _, row in ipairs(rows) do
    local length = 0
    while length < #shared and row:byte(length + 1) == shared:byte(length + 1) do
      length = length + 1
    end
    shared = shared:sub(1, length)
  end
  for index, row in ipairs(rows) do
    rows[index] = row:sub(#shared + 1)
  end
  return #shared
end

---@param of gridpuzzle.Level
function Parser:check_size(of)
  local size = self.size
  local keep_size = self.dialect.keep_size
  if not size or keep_size and keep_size(of, size.height, size.width) then return end
  local rows, cols = #of.rows, utf8.len(of.rows[1] or "") or 0
  if tonumber(size.height) ~= rows or tonumber(size.width) ~= cols then
    self:refuse(size.line, ("this size does not match the picture, of %d by %d"):format(rows, cols))
  end
end

function Parser:finish()
  local current = self.current
  if not current then return end
  current.column = outdent(current.rows) + 1
  self:check_size(current)
  self.current = nil
  self.size = nil
  self.has_properties = false
end

---@param line string
---@return string? note nil unless it is a `;` line.
local function note_in(line) return line:match "^%s*;+%s*(.*)$" end

---@param level_of_notes table
function Parser:claim_notes(level_of_notes)
  for _, line in ipairs(self.notes) do
    table.insert(level_of_notes.comments, note_in(line))
  end
  self.notes = {}
end

function Parser:set_notes_aside()
  if not self.notes[1] then return end
  self.asides = self.asides or {}
  table.insert(self.asides, table.concat(self.notes, "\n"))
  self.notes = {}
end

---@param line integer
---@return table
function Parser:open(line)
  if not self.current then
    local name = note_in(table.remove(self.notes, 1) or "")
    self.current = level.new({}, name ~= "" and name or nil, line)
    self.current.above = self.asides
    self.asides = nil
    self.levels[#self.levels + 1] = self.current
  end
  self:claim_notes(self.current)
  return self.current
end

---@param key string
---@param value string
---@param line integer
function Parser:property(key, value, line)
  local current = self:open(line)
  self.has_properties = current.rows[1] ~= nil
  if key == "under" then
    local row, col, char = value:match "^(%d+)[%s,]+(%d+)%s+(%S+)$"
    row, col = math.tointeger(tonumber(row or "")), math.tointeger(tonumber(col or ""))
    if not (row and col and is_character(char)) then
      return self:refuse(line, "expected under: ROW COLUMN CHARACTER, not " .. quote(value))
    end
    table.insert(current.under, { row, col, char, line = line })
  elseif current.properties[key] then
    self:refuse(line, quote(key) .. " is given twice")
  else
    level.give_default({ current }, key, value, line)
  end
end

---@param text string
---@param line integer
function Parser:row(text, line)
  -- A title straight after a picture begins the next level, blank line or not.
  local above = self.current and self.current.rows[#self.current.rows]
  local is_whole = self.dialect.is_whole
  local stands_alone = above and is_whole and (is_whole(above) or is_whole(text))
  if above and (self.notes[1] or stands_alone) then self:finish() end
  local current = self:open(line)
  local rows, cols = text:match "^%s*(%d+)%s+(%d+)$"
  if self.has_properties then
    self:refuse(line, "a picture row after a key: value line; is a blank line missing?")
  elseif rows and not current.rows[1] and not self.size then
    self.size = { height = rows, width = cols, line = line }
  elseif #current.rows == limits.picture_side then
    self:refuse(current.line, level.TOO_LARGE)
  else
    current.line = current.rows[1] and current.line or line
    table.insert(current.rows, text)
  end
end

---Without a space after it, a colon may be part of a picture: the row's width then decides.
---@param text string
---@return string? key
---@return string? value
function Parser:split_property(text)
  local key, space, value = text:match "^%s*(%a[%w_]*) ?:(%s*)(.*)$"
  local above = self.current and self.current.rows[1]
  if key and (space ~= "" or above and #above ~= #text) then return key:lower(), value end
end

---@param text string
---@param line integer
function Parser:take(text, line)
  if text == "" then
    if self.current then self:claim_notes(self.current) end
    self:finish()
    self.stale_notes = true
  elseif note_in(text) then
    -- A title may stand a blank line above its picture, but a later title replaces it.
    if self.stale_notes then self:set_notes_aside() end
    table.insert(self.notes, text)
    self.stale_notes = false
  else
    local key, value = self:split_property(text)
    if key and value then return self:property(key, value, line) end
    self:row(text, line)
  end
end

---Drops the fences of a code block that was pasted whole, and keeps the lines' numbers.
---@param text string
---@return string
function parse.unfenced(text)
  local above, first = text:match "^(%s*)```%a*()[ \t]*\n"
  if not first then return text end
  local inside = parse.trim_end(text:sub(first))
  if inside:sub(-4) ~= "\n```" then return text end
  return above .. inside:sub(1, -4)
end

---@param text string Decoded text.
---@param dialect? gridpuzzle.Dialect
---@return gridpuzzle.Level[]?
---@return string? message
function parse.text(text, dialect)
  local parser = setmetatable({ levels = {}, notes = {}, dialect = dialect or {} }, Parser)
  local stop = 0
  local line = (parser.dialect.first_line or 1) - 1
  while stop < #text do
    local first = stop + 1
    stop = text:find("\n", first, true) or #text + 1
    line = line + 1
    if stop - first <= limits.line_bytes then
      parser:take(parse.trim_end(text:sub(first, stop - 1)), line)
    else
      parser:open(line)
      parser:refuse(line, ("a line has at most %d bytes"):format(limits.line_bytes))
    end
  end
  parser:take("", line + 1)
  if not parser.levels[1] then return nil, "there is no level here" end
  parser:set_notes_aside()
  parser.levels[#parser.levels].below = parser.asides
  return parser.levels
end

---Whether a text lists levels of one line each. Two such lines on end show that it does.
---@param text string
---@param is_whole fun(line: string): any
---@return boolean
function parse.is_list(text, is_whole)
  local above = nil
  for line in text:gmatch "[^\n]*" do
    local here = #line <= limits.picture_side and is_whole(line)
    if above and here then return true end
    above = here
  end
  return false
end

return parse
