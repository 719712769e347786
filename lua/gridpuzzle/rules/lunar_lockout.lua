-- Slide robots into one another until the red one rests on the centre. Nothing else stops them.
local gp = require "gridpuzzle"

local function centre(row, col, level)
  return 2 * row == level.height + 1 and 2 * col == level.width + 1
end

return gp.pieces {
  move = "piece",
  pieces = { X = "red", h = "helper" },
  edge = { "refuse", reason = "no robot would stop it" },
  count = { red = 1 },
  win = { on = { red = centre } },
  looks = {
    red = { name = "red robot", shape = "robot", help = "Only another robot can stop a slide." },
    helper = { name = "helper", shape = "robot", color = "gray" },
  },
  random_level = { size = { 5, 5 }, place = { h = { 3, 5 } } },
}
