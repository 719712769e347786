-- Tiles with jokers: a half that shows ? matches any other.
local gp = require "gridpuzzle"

return gp.rules("tiles"):with {
  floors = "?",
  steps = {
    match = function(board, from, to)
      return from.floor == "?" or to.floor == "?" or board:super(from, to)
    end,
  },
}
