-- Slide robots to walls and to one another, until one rests on the target of its colour.
local gp = require "gridpuzzle"

local function robot(color) return { name = color .. " robot", shape = "robot" } end

return gp.pieces {
  move = "piece",
  thin_walls = true,
  pieces = { R = "red", G = "green", B = "blue", Y = "yellow" },
  cells = { r = "pass", g = "pass", b = "pass", y = "pass", ["#"] = "block" },
  win = { cover = { r = "red", g = "green", b = "blue", y = "yellow" } },
  looks = { red = robot "red", green = robot "green", blue = robot "blue", yellow = robot "yellow" },
  random_level = { size = { 13, 13 }, border = "#", place = { r = 1, g = 0, b = 0, y = 0, Y = 0 } },
}
