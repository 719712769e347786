-- Peg solitaire: jump pegs over one another until one is left, on the level's goal if it has one.
local gp = require "gridpuzzle"

local LATTICES = { square = { "L", "R", "U", "D" }, triangle = { "L", "R", "U", "D", "UL", "DR" } }

return gp.grid {
  pieces = "o",
  setup = function(board, level)
    board.headings = LATTICES[level.properties.lattice or "square"]
    if not board.headings then return nil, "the lattice is square or triangle" end
    board.goal = board:named_cell "goal"
  end,
  steps = {
    jump = function(_, peg, heading)
      local over = peg:next(heading)
      local hole = over:next(heading)
      if not hole:is "." then return nil, "there is no hole to land in" end
      if not over:is "o" then return nil, "there is no peg to jump" end
      over:set "."
      peg:move_to(hole)
    end,
  },
  move = function(board)
    local headings = board.headings
    board:run("jump", board:choose_cell "o", board:choose(headings))
  end,
  win = function(board) return board:count "o" == 1 and (not board.goal or board.goal:is "o") end,
  looks = {
    o = {
      name = "peg",
      shape = "ball",
      color = "teal",
      glyph = "",
      help = "It jumps a neighbour into a hole, and the neighbour is removed.",
    },
    ["."] = { name = "hole", shape = "socket" },
    ["#"] = { shape = "void" },
  },
  goal = "Jump pegs over one another, until only one is left.",
}
