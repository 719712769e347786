-- Slide atoms until they form the level's molecule, anywhere on the board.
local gp = require "gridpuzzle"

return gp.pieces {
  move = "piece",
  cells = { ["#"] = "block" },
  other_pieces = true,
  win = { shape = "molecule" },
  looks = {
    H = { name = "hydrogen", color = "gainsboro" },
    C = { name = "carbon", color = "dimgray" },
    N = { name = "nitrogen", color = "blue" },
    O = { name = "oxygen", color = "red" },
  },
  random_level = { border = "#", place = { H = 2, O = 1 }, properties = { molecule = "HOH" } },
}
