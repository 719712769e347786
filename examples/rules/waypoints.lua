-- Tiles with waypoints: the walker must collect the flag of every tile whose right half is 0.
local gp = require "gridpuzzle"

return gp.rules("tiles"):with {
  pieces = "!",
  setup = function(board)
    board:super()
    for _, half in ipairs(board:cells "0") do
      if (half.row + half.col) % 2 == 1 then half:set "!" end
    end
  end,
  steps = { arrive = function(_, tile) tile:next("R"):set "." end },
  win = function(board) return not board:has "!" and board:super() end,
  looks = {
    ["!"] = {
      name = "flag",
      shape = "flag",
      help = "Step on its tile to collect it. Its half is a 0.",
    },
    ["@"] = {
      name = "you",
      shape = "ring",
      help = "Step to a tile that touches yours with an equal half.",
    },
  },
  goal = "Collect every flag and end on the last tile, crossing only between equal numbers.",
}
