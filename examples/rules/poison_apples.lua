-- Snake with poison apples, %. Each takes a cell off the snake, and kills one that has no body.
local gp = require "gridpuzzle"

return gp.rules("snake"):with {
  pieces = "%",
  steps = {
    enter = function(board, cell, head)
      if not cell:is "%" then return board:super(cell, head) end
      if board:count(head) == 1 then return nil, "the snake is poisoned" end
      board:chain(head):shrink()
    end,
  },
  looks = {
    ["*"] = { name = "apple", shape = "apple", help = "Eating it makes the snake one cell longer." },
    ["%"] = {
      name = "poison apple",
      shape = "apple",
      color = "purple",
      help = "Eating it makes the snake one cell shorter, and kills one that has no body.",
    },
  },
  goal = "Eat every red apple, and hit neither a wall nor yourself.",
}
