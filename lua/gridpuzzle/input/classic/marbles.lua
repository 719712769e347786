-- Reads a marble board. A clean text takes the short way here; all else goes to `marbles_grammar`.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"

local count_bytes = core.count_bytes
local scan_number = core.scan_number
local scan_words = core.scan_words
local MOST_SIDE = limits.picture_side
local type = type

---@class gridpuzzle.MarblesLevel: gridpuzzle.Level
---@field rows string[] The picture: `#` wall, `.` floor, and one each of `O`, `R` and `B`.

local parse = {}

---The board as one string in reading order.
---@param input string|gridpuzzle.MarblesLevel
---@param caller? string The public function to blame for a wrong type.
---@return string? cells
---@return integer|string rows_or_message
---@return integer? cols
function parse.flat(input, caller)
  if type(input) == "string" then
    local rows, at = scan_number(input, 1)
    local cols, start = scan_number(input, at)
    if rows and cols and rows <= MOST_SIDE and cols <= MOST_SIDE and cols > 0 then
      local cells, after = scan_words(input, start, rows, cols)
      local holes, reds, blues, walls, floors = count_bytes(cells, "ORB#.")
      local complete = after > #input and walls + floors + 3 == rows * cols
      if complete and holes == 1 and reds == 1 and blues == 1 then return cells, rows, cols end
    end
  end
  return require "gridpuzzle.input.classic.marbles_grammar"(caller or "solve_marbles", input)
end

---@param input string|gridpuzzle.MarblesLevel
---@return gridpuzzle.MarblesLevel?
---@return string? message
function parse.level(input)
  local cells, count, cols = parse.flat(input, "parse_marbles")
  if not cells then
    return nil, count --[[@as string]]
  end
  local rows = {}
  for row = 1, count do
    rows[row] = cells:sub((row - 1) * cols + 1, row * cols)
  end
  return { rows = rows }
end

return parse
