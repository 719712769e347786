-- The judge's input for snake, as a picture of its start. The turns are left out, since under rules
-- the player chooses them.
local level = require "gridpuzzle.input.level"
local limits = require "gridpuzzle.base.limits"
local packed = require "gridpuzzle.input.classic.packed"
local parse_snake = require "gridpuzzle.input.classic.snake"

---@type gridpuzzle.Reader
return {
  text = function(text)
    if text:find("@", 1, true) or not text:find "%d%s+%d+%s+%d" then return end
    local board, place = parse_snake("load", text)
    if not board then
      return nil, place --[[@as string]]
    end
    local side = board.rows
    if side > limits.picture_side then return nil, level.TOO_LARGE end
    local grid = {}
    local rows = {}
    for row = 1, side do
      grid[row] = { ("."):rep(side):byte(1, side) }
    end
    grid[1][1] = ("@"):byte()
    for index = 1, packed.count(board.apples) do
      local row, col = packed.get(board.apples, index)
      if grid[row][col] ~= ("."):byte() then
        local format = "%s: the snake or another apple is already on (%d, %d)"
        return nil, format:format(place("apples", index), row, col)
      end
      grid[row][col] = ("*"):byte()
    end
    for row, cells in ipairs(grid) do
      rows[row] = string.char(table.unpack(cells))
    end
    return { level.new(rows) }
  end,
}
