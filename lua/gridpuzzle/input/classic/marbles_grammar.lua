-- The careful reading of a marble board: every accepted form, and the reason for every refusal.
local fields = require "gridpuzzle.input.fields"
local limits = require "gridpuzzle.base.limits"
local quote = require("gridpuzzle.base.text").quote
local refusal = require "gridpuzzle.input.refusal"
local scanner = require "gridpuzzle.input.scanner"

local SINGLES = { O = "hole", R = "red marble", B = "blue marble" }
local LOOKALIKES = {
  ["0"] = 'the hole is the letter "O", not the digit zero',
  ["…"] = 'an editor has joined three dots; write "..."',
}

---Names the place of a byte of a row.
---@alias gridpuzzle.RowPlace fun(row: integer, at: integer): string

---@param row string
---@param index integer
---@param place gridpuzzle.RowPlace
local function check_characters(row, index, place)
  local at = row:find "[^#.ORBorb]"
  if not at then return end
  local found = row:match("^.[\128-\191]*", at)
  local advice = LOOKALIKES[found] or "a cell is one of # . O R B"
  refusal.raise("%s: unknown cell %s; %s", place(index, at), quote(found), advice)
end

---@param rows string[] Of one length, and of known characters.
---@param place gridpuzzle.RowPlace
---@return string cells
---@return integer rows
---@return integer cols
local function join(rows, place)
  local cells = table.concat(rows):upper()
  local cols = #rows[1]
  local function place_of(cell) return place((cell - 1) // cols + 1, (cell - 1) % cols + 1) end
  local first = {}
  for cell, letter in cells:gmatch "()([ORB])" do
    if first[letter] then
      local format = '%s: a second %s "%s"; there must be one, and the first is at %s'
      refusal.raise(format, place_of(cell), SINGLES[letter], letter, place_of(first[letter]))
    end
    first[letter] = cell
  end
  for letter in ("ORB"):gmatch "." do
    if not first[letter] then
      refusal.raise('%s: the board has no %s "%s"', place_of(1), SINGLES[letter], letter)
    end
  end
  return cells, #rows, cols
end

---Reads a row that has a space between its cells, as `# . R #`.
---@param scan gridpuzzle.Scanner
---@param cols integer
---@return string? row
local function spaced_row(scan, cols)
  local written = scan.text:sub(scan.at, scan.at + 2 * cols - 1)
  local row, cells = (written .. " "):gsub("(%S)[ \t]", "%1", cols - 1)
  if cells == cols - 1 and row:find "^%S+%s+$" and #row:match "^%S+" == cols then
    return row:sub(1, cols)
  end
end

---@param scan gridpuzzle.Scanner
---@param cols integer
---@param unbroken boolean Whether the rows follow each other with nothing between.
---@return string row
---@return integer stride Bytes from one cell to the next.
local function next_row(scan, cols, unbroken)
  if unbroken then return scan.text:sub(scan.at, scan.at + cols - 1), 1 end
  local word = scan.text:match("^%S*", scan.at)
  local spaced = #word == 1 and cols > 1 and spaced_row(scan, cols)
  if spaced then return spaced, 2 end
  return word, 1
end

---@param scan gridpuzzle.Scanner
local function from_text(scan)
  local text = scan.text
  local header = scan.at
  local function size_first() return "the input begins with the numbers of rows and columns" end
  local count = scan:number("the number of rows", 1, limits.picture_side, size_first)
  local cols = scan:number("the number of columns", 1, limits.picture_side, size_first)
  local function stated_size()
    return ("line %d gives the size as %d by %d"):format(scan:line(header), count, cols)
  end
  local unbroken = #text:match("^%S*", scan.at) == count * cols
    and scan:line(header) == scan:line(scan.at)
  local rows = {}
  local starts = {}
  local strides = {}
  local function place(row, at) return scan:place(starts[row] + (at - 1) * strides[row]) end
  for index = 1, count do
    if scan:is_done() then scan:expected("row " .. index, stated_size()) end
    local row, stride = next_row(scan, cols, unbroken)
    if row:find "^%-?%d+$" and #row ~= cols then scan:expected("row " .. index, stated_size()) end
    rows[index] = row
    starts[index] = scan.at
    strides[index] = stride
    check_characters(row, index, place)
    if #row ~= cols then
      local at = scan.at + math.min(#row, cols)
      scan:refuse(at, "row %d has length %d, but %s", index, #row, stated_size())
    end
    scan.at = text:match("^%s*()", scan.at + (cols - 1) * stride + 1)
  end
  scan:finish("row " .. count, function() return text:find("^[#.]", scan.at) and stated_size() end)
  return join(rows, place)
end

---@param level table
local function from_table(level)
  fields.only(level, { "rows" })
  local function place(row, at) return ("rows[%d], column %d"):format(row, at) end
  local rows = {}
  for index = 1, math.max(fields.list("rows", level.rows, limits.picture_side), 1) do
    local row = level.rows[index]
    local field = ("rows[%d]"):format(index)
    if type(row) ~= "string" or row == "" then fields.expected(field, "a row of cells", row) end
    if #row > limits.picture_side then
      refusal.raise("%s: %d cells; the most is %d", field, #row, limits.picture_side)
    end
    rows[index] = row
    check_characters(row, index, place)
    if #row ~= #rows[1] then
      refusal.raise("%s: length %d, but rows[1] has %d", field, #row, #rows[1])
    end
  end
  return join(rows, place)
end

---@param caller string
---@param input any
---@return string? cells
---@return integer|string rows_or_message
---@return integer? cols
return function(caller, input) return scanner.parse(caller, input, from_text, from_table) end
