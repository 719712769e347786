-- Snake with two portals, O. A snake that heads into one comes out of the far side of the other.
local gp = require "gridpuzzle"

return gp.rules("snake"):with {
  floors = "O",
  count = { O = 2 },
  neighbour = function(board, cell, heading)
    local next, portals = board:super(cell, heading), board:cells "O"
    if next.floor ~= "O" then return next end
    return board:super(next == portals[1] and portals[2] or portals[1], heading)
  end,
  looks = {
    O = {
      name = "portal",
      shape = "portal",
      color = "purple",
      glyph = "",
      help = "The snake goes into it, and comes out of the far side of the other.",
    },
  },
  goal = "Eat every apple, and hit neither a wall nor yourself.",
}
