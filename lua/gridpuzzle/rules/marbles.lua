-- Tilt the board until the red marble drops through the hole. The blue one must not.
local gp = require "gridpuzzle"

return gp.pieces {
  move = "tilt",
  pieces = { R = "red", B = "blue" },
  cells = {
    ["#"] = "block",
    O = function(piece)
      if piece.kind == "blue" then return { "lose", reason = "blue fell" } end
      return "remove"
    end,
  },
  count = { red = 1, blue = 1, O = 1 },
  win = { gone = "red" },
  looks = { red = { name = "red marble" }, blue = { name = "blue marble" } },
  random_level = { border = "#" },
}
