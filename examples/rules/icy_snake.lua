-- Snake on ice, ~. A head that enters ice cannot turn or stop until it has left it.
local gp = require "gridpuzzle"

return gp.rules("snake"):with {
  floors = "~",
  steps = {
    crawl = function(board, head)
      local heading = board:choose { "L", "R", "U", "D" }
      repeat
        local snake = board:chain(head)
        local ahead = snake.head:next(heading)
        if not board:run("enter", ahead, head) then snake:shrink() end
        snake:grow(heading)
      until ahead.floor ~= "~"
    end,
  },
  looks = {
    ["~"] = { name = "ice", shape = "floor", color = "#5fc4e3", help = "The snake slides over it." },
  },
  goal = "Eat every apple, and slide into nothing.",
}
