-- Tiles with jokers: a half that shows ? matches any other.
local gp = require "gridpuzzle"

return gp.rules("tiles"):with {
  floors = "?",
  steps = {
    match = function(board, from, to)
      return from.floor == "?" or to.floor == "?" or board:super(from, to)
    end,
  },
  looks = {
    ["?"] = { name = "joker", shape = "domino", help = "This half matches any other." },
    ["@"] = {
      name = "you",
      shape = "ring",
      help = "Step to a tile that touches yours with a matching half.",
    },
  },
  goal = "Walk to the last tile, crossing only between equal numbers or by a joker.",
}
