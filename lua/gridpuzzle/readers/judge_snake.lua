-- The judge's input for snake, as a picture of its start. The turns are left out, since under rules
-- the player chooses them.
local level = require "gridpuzzle.input.level"
local limits = require "gridpuzzle.base.limits"
local parse_snake = require "gridpuzzle.classic.snake.level"

---@type gridpuzzle.Reader
return {
  text = function(text)
    if text:find("@", 1, true) or not text:find "%d%s+%d+%s+%d" then return end
    local game, message = parse_snake(text)
    if not game then return nil, message end
    local side = game.size --[[@as integer]]
    if side > limits.picture_side then return nil, level.TOO_LARGE end
    local grid, rows = {}, {}
    for row = 1, side do
      grid[row] = { ("."):rep(side):byte(1, side) }
    end
    grid[1][1] = ("@"):byte()
    for _, apple in ipairs(game.apples) do
      grid[apple[1]][apple[2]] = ("*"):byte()
    end
    for row, cells in ipairs(grid) do
      rows[row] = string.char(table.unpack(cells))
    end
    return { level.new(rows) }
  end,
}
