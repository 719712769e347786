-- A bot that takes the shortest way to the nearest apple, and stays alive when there is none.
local gp = require "gridpuzzle"

local HEADINGS = { "L", "R", "U", "D" }

---The first heading of a shortest way to an apple, or else of a way to the farthest free cell.
---@param view gridpuzzle.SnakeView
---@return gridpuzzle.Heading?
local function steer(view)
  local queue, seen = { { row = view.head[1], col = view.head[2] } }, {}
  for _, from in ipairs(queue) do
    for _, heading in ipairs(HEADINGS) do
      local row, col = view:next(heading, from.row, from.col)
      local found, key = view:at(row, col), row * view.cols + col
      if found == "apple" then return from.first or heading end
      if found == "empty" and not seen[key] then
        seen[key] = true
        queue[#queue + 1] = { row = row, col = col, first = from.first or heading }
      end
    end
  end
  return queue[#queue].first
end

local level = {
  size = { 6, 12 },
  walls = { { 1, 6 }, { 2, 6 }, { 3, 6 }, { 4, 6 } },
  apples = { { 2, 3 }, { 5, 2 }, { 1, 8 }, { 3, 11 }, { 6, 9 } },
}

for step in gp.snake_steps(level, { steer = steer, max_moves = 200 }) do
  if step.length > #level.apples then
    print(("every apple eaten by second %d"):format(step.time))
    print(step:draw())
    break
  end
  if step.result then print(("the bot ate only %d"):format(step.result.eaten)) end
end
