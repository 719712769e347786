-- Tiles that crumble: each step cracks the tile that the walker comes to, and a cracked tile, %,
-- turns to rubble, x, when it is left. Every tile must be walked on, and the last one last.
local gp = require "gridpuzzle"

local function mark(tile, piece)
  tile:set(piece)
  tile:next("R"):set(piece)
end

return gp.rules("tiles"):with {
  layers = { "%x" },
  setup = function(board)
    board:super()
    mark(board:find "@", "%")
  end,
  steps = {
    match = function(board, from, to)
      if to:is "x" then return nil, "that tile has crumbled" end
      return board:super(from, to)
    end,
    arrive = function(board, tile)
      board:each("%", "crumble")
      mark(tile, "%")
    end,
    crumble = function(_, half) half:set "x" end,
  },
  win = function(board) return board:super() and board:count "%x" == #board:cells "0123456789" end,
  looks = {
    ["@"] = {
      name = "you",
      shape = "ring",
      help = "Step to a tile that touches yours with an equal half.",
    },
    ["%"] = { name = "crack", shape = "crack", help = "The tile crumbles when you leave it." },
    x = { name = "rubble", shape = "rubble", help = "Nobody can step on it." },
  },
  goal = "Walk over every tile, and end on the last one.",
}
