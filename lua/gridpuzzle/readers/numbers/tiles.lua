-- Words as the tiles of a sliding puzzle, and where a board lies among other numbers.
local characters = require("gridpuzzle.base.text").characters
local matches = require("gridpuzzle.base.text").matches

---One way to find a board among the words of a line.
---@class gridpuzzle.Span
---@field first integer
---@field last integer
---@field tiles string
---@field form string The same for lines that are laid out alike.

local tiles = {}

tiles.ALL = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
tiles.SMALLEST_SIDE = 3

local GAPS = { _ = 0, __ = 0, ["."] = 0, ["-"] = 0, ["*"] = 0, x = 0, ["-1"] = 0 }
local BETWEEN = "%s,;|\"'()%[%]{}"
-- Korf's table has an estimate, the optimum, and a count with commas in it.
local MOST_NUMBERS_AFTER = 6

---Whether anything stands between the tiles of a line.
---@param line string
---@return boolean
function tiles.are_spaced(line) return line:find("[" .. BETWEEN .. "]") ~= nil end

---@param line string
---@return string[]
function tiles.words(line)
  if not tiles.are_spaced(line) then return characters(line) end
  return matches(line, "[^" .. BETWEEN .. "]+")
end

---@param word string
---@return integer?
local function number_of(word)
  if word:find "^%d%d?$" then return math.tointeger(tonumber(word)) end
  if word:find "^%u$" then return tiles.ALL:find(word, 1, true) - 1 end
  return GAPS[word]
end

---A character for each word. A word that is no tile becomes one that no board has. Where there is
---no other gap, it is the number of cells, as 16 is in a 15-puzzle.
---@param words string[]
---@return string characters
---@return boolean is_board Whether they are the gap and each tile once.
function tiles.of(words)
  local seen = {}
  for _, word in ipairs(words) do
    seen[number_of(word) or -1] = true
  end
  local gap = seen[0] and 0 or #words
  local is_board = #words > 1 and seen[gap] ~= nil
  local found = {}
  for index, word in ipairs(words) do
    local number = number_of(word)
    if number == gap then number = 0 end
    local tile = number and tiles.ALL:sub(number + 1, number + 1) or word
    found[index] = #tile == 1 and tile or "?"
    is_board = is_board and (index == #words or seen[index] ~= nil)
  end
  return table.concat(found), is_board
end

---Whether so many cells make a board of more than one row and column.
---@param count integer
---@return boolean
function tiles.fill_rows(count)
  for rows = 2, count // 2 do
    if count % rows == 0 then return true end
  end
  return false
end

---The boards that a line may hold: all its words, or those after its number or before its optimum.
---@param words string[]
---@param cells? integer The board's, if its size is stated.
---@return gridpuzzle.Span[]
function tiles.spans(words, cells)
  local spans = {}
  local function try(first, last)
    local found, is_board = tiles.of(table.move(words, first, last, 1, {}))
    -- A 0 after a board that has none is rather its gap than its optimum.
    if not is_board or words[last + 1] == "0" and words[first + found:find "0" - 1] ~= "0" then
      return
    end
    local form = table.concat({ first, last, #words }, " ")
    spans[#spans + 1] = { first = first, last = last, tiles = found, form = form }
  end
  if #words > 2 and (tonumber(words[1]) or 0) * (tonumber(words[2]) or 0) == #words - 2 then
    -- The first two numbers may be the size.
    try(3, #words)
    if spans[1] then return spans end
  end
  local side = math.floor(math.sqrt(#words))
  local count = cells or side * side
  local extra = #words - count
  -- More numbers after a small board would make it the start of a larger one.
  local most_after = side > tiles.SMALLEST_SIDE and MOST_NUMBERS_AFTER or 1
  if extra > 0 and (cells or side >= tiles.SMALLEST_SIDE) then
    if extra <= most_after then try(1, count) end
    if extra <= most_after + 1 then try(2, count + 1) end
  end
  if not spans[1] or not cells and tiles.fill_rows(#words) then try(1, #words) end
  return spans
end

return tiles
