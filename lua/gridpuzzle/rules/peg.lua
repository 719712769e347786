-- Peg solitaire: jump pegs over one another until one is left, on the level's goal if it has one.
local gp = require "gridpuzzle"

local LATTICES = { square = { "L", "R", "U", "D" }, triangle = { "L", "R", "U", "D", "UL", "DR" } }

-- Few scatterings of pegs can be cleared, so begin with the last peg and jump backwards.
local function random_level(random, order)
  local rows, cols = table.unpack(order.size or { 5, 5 })
  local cells = { (("."):rep(cols) .. "\n"):rep(rows):byte(1, -1) }
  local PEG, HOLE = ("o."):byte(1, 2)
  local jumps =
    random(order.min_length, order.max_length or math.max(order.min_length, rows * cols // 2))
  cells[random(0, rows - 1) * (cols + 1) + random(cols)] = PEG
  for _ = 1, 20 * #cells do
    local at, step = random(#cells), (random(2) == 1 and 1 or cols + 1) * (2 * random(2) - 3)
    if
      jumps > 0
      and cells[at] == PEG
      and cells[at + step] == HOLE
      and cells[at + 2 * step] == HOLE
    then
      cells[at], cells[at + step], cells[at + 2 * step], jumps = HOLE, PEG, PEG, jumps - 1
    end
  end
  return string.char(table.unpack(cells))
end

return gp.grid {
  pieces = "o",
  setup = function(board, level)
    board.headings = LATTICES[level.properties.lattice or "square"]
    if not board.headings then return nil, "the lattice is square or triangle" end
    board.goal = board:named_cell "goal"
    if board.goal and board.goal:is "#" then return nil, "the goal is not a hole", board.goal end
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
  random_level = random_level,
  goal = "Jump pegs over one another, until only one is left.",
}
