-- Tiles with one that turns round after every step. The line "flips: ROW COL" names its left half.
local gp = require "gridpuzzle"

-- The cell whose number now lies on this one.
local function shown(board, cell)
  if board.flipped and cell == board.flips then return cell:next "R" end
  return board.flipped and cell:next "L" == board.flips and board.flips or cell
end

return gp.rules("tiles"):with {
  variables = { flipped = false },
  setup = function(board)
    board:super()
    board.flips = board:named_cell "flips"
  end,
  steps = {
    match = function(board, from, to) return board:super(shown(board, from), shown(board, to)) end,
    arrive = function(board) board.flipped = not board.flipped end,
  },
  draw = function(board, cell)
    local number = shown(board, cell).floor
    return cell:is "@" and "@" or number, number
  end,
  looks = {
    ["@"] = {
      name = "you",
      shape = "ring",
      help = "Step to a tile that touches yours with an equal half. After each step, one tile turns round.",
    },
  },
  goal = "Walk to the last tile, crossing only between equal numbers.",
}
