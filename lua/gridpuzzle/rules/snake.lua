-- Steer the snake to every apple. It grows as it eats, and must hit neither a wall nor itself.
local gp = require "gridpuzzle"

return gp.grid {
  readers = { "judge_snake" },
  pieces = "*",
  chains = "@",
  count = { ["@"] = 1 },
  steps = {
    -- A head is about to enter a cell. Says whether its snake grows.
    enter = function(_, cell, head)
      if cell:is "#" then return nil, "the snake hits a wall" end
      if cell:is ".*" then return cell:is "*" end
      return nil,
        cell:is(head or "@") and "the snake hits itself" or "something is in the snake's way"
    end,
    crawl = function(board, head)
      local snake = board:chain(head)
      local heading = board:choose { "L", "R", "U", "D" }
      if not board:run("enter", snake.head:next(heading), head) then snake:shrink() end
      snake:grow(heading)
    end,
  },
  move = function(board) board:run("crawl", "@") end,
  win = function(board) return not board:has "*" end,
  looks = {
    ["@"] = { name = "snake", help = "Its head takes one step, and its body follows." },
    ["*"] = { name = "apple", shape = "apple", help = "Eating it makes the snake one cell longer." },
  },
  random_level = { size = { 6, 6 }, place = { ["*"] = { 3, 6 } } },
  goal = "Eat every apple, and hit neither a wall nor yourself.",
}
