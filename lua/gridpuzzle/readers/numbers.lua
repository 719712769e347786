-- Sliding puzzles whose tiles are written as numbers, in rows or all on one line.
local level = require "gridpuzzle.input.level"
local parse = require "gridpuzzle.input.parse"

local TILES = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
local GAPS = { ["_"] = "0", ["__"] = "0", ["."] = "0", ["-"] = "0", ["*"] = "0", x = "0" }
local BETWEEN, WORD = "[%s,|()%[%]{}]", "[^%s,|()%[%]{}]+"
local SMALLEST_SIDE = 3

---A character for each word of a line. A word that is no tile becomes one that no board has.
---@param line string
---@return string
local function tiles_in(line)
  if not line:find(BETWEEN) then return line end
  local tiles = {}
  for word in line:gmatch(WORD) do
    local number = word:find "^%d%d?$" and tonumber(word) --[[@as integer?]]
    local tile = number and TILES:sub(number + 1, number + 1) or GAPS[word] or word
    tiles[#tiles + 1] = #tile == 1 and tile or "?"
  end
  return table.concat(tiles)
end

---@param line string
---@return string[]? rows
local function board_in(line) return level.square(tiles_in(line), SMALLEST_SIDE) end

---Whether the first line gives the size, as `3` or `3 3`, and is not a row itself.
---@param rows string[]
---@return boolean
local function has_size(rows)
  local height = #rows[1] <= 2 and TILES:find(rows[1]:sub(1, 1), 1, true)
  local repeats = height and table.concat(rows, "", 2):find(rows[1]:sub(1, 1), 1, true)
  return repeats and (height == #rows or #rows == 2) or false
end

---@type gridpuzzle.Reader
return {
  text = function(text)
    -- To the pack reader, two numbers above a picture are its size. Above more numbers, they may
    -- as well be its first row, which a comma keeps them.
    local kept, count = text:gsub("(%d)[ \t](%d%d?[ \t]*\n[ \t]*[%d_.*x-]+[ \t,]+%S)", "%1,%2")
    local levels = parse.list(
      kept,
      function(line) return board_in(line) and tiles_in(line):find "0" end
    )
    if levels or count == 0 then return levels end
    return parse.text(kept)
  end,

  picture = function(written)
    local rows, is_spaced = {}, false
    for index, row in ipairs(written) do
      rows[index], is_spaced = tiles_in(row), is_spaced or row:find(BETWEEN) ~= nil
    end
    if is_spaced and has_size(rows) then table.remove(rows, 1) end
    local square = #rows == 1 and rows[1]:find "^%w+$" and level.square(rows[1], SMALLEST_SIDE)
      or nil
    if is_spaced then return square or rows end
    if not square then return end
    if rows[1]:gsub("0", "") == TILES:sub(2, #rows[1]) then
      return nil, "this was read as a single row; for a square board, write a line for each row"
    end
    return square, ("this line was read as a square board of %d rows"):format(#square)
  end,
}
