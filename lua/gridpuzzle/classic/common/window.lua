-- The part of a board that a drawing shows: all of it, or as much as fits round the action.
local options = require "gridpuzzle.base.options"

---@class gridpuzzle.DrawOptions
---@field rows? number The most rows to draw; `math.huge` for all.
---@field cols? number The most cells or tiles of a row.
---@field numbers? boolean For tiles: whether each has its number above it.

---@class gridpuzzle.Window
---@field top integer
---@field bottom integer
---@field left integer
---@field right integer
---@field numbers? boolean
---@field caption? string Says which part this is, unless it is the whole board.

local extent = options.expect(
  "a whole number, 1 or more, or math.huge",
  function(value) return options.count(value) and value >= 1 end
)

local SCHEMA = { rows = extent, cols = extent }
local WITH_NUMBERS = { rows = extent, cols = extent, numbers = options.typed "boolean" }

---@param centre integer
---@param most number
---@param size integer
---@return integer first
---@return integer last
local function span(centre, most, size)
  local count = math.floor(math.min(most, size))
  local first = math.max(1, math.min(centre - count // 2, size - count + 1))
  return first, first + count - 1
end

---@param board { rows: integer, cols: integer }
---@param row integer
---@param col integer
---@param given? gridpuzzle.DrawOptions
---@param default { rows: integer, cols: integer, numbers: boolean? } All that may be given.
---@return gridpuzzle.Window
return function(board, row, col, given, default)
  given = options.check("draw", given, default.numbers == nil and SCHEMA or WITH_NUMBERS)
  local top, bottom = span(row, given.rows or default.rows, board.rows)
  local left, right = span(col, given.cols or default.cols, board.cols)
  local window = { top = top, bottom = bottom, left = left, right = right, numbers = given.numbers }
  if bottom - top + 1 < board.rows or right - left + 1 < board.cols then
    local format = "rows %d-%d of %d, columns %d-%d of %d"
    window.caption = format:format(top, bottom, board.rows, left, right, board.cols)
  end
  return window
end
