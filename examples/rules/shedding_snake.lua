-- Snake that sheds its skin, s, under its whole length as it eats. Its head cannot cross that.
local gp = require "gridpuzzle"

return gp.rules("snake"):with {
  layers = { "s" },
  steps = {
    enter = function(board, cell, head)
      local grows = board:super(cell, head)
      if cell:is "s" then return nil, "the snake hits its old skin" end
      if grows then board:each(head, "shed") end
      return grows
    end,
    shed = function(_, cell) cell:set "s" end,
  },
  looks = {
    ["*"] = { name = "apple", shape = "apple", help = "Eating it makes the snake grow, and shed." },
    s = {
      name = "old skin",
      shape = "sticky",
      color = "brown",
      help = "It is left wherever the snake lay as it ate, and blocks the way.",
    },
  },
  goal = "Eat every apple, and hit neither a wall, nor yourself, nor your old skin.",
}
