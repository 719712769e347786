-- Marbles with any number of pieces: every green one must drop, and no blue one.
local gp = require "gridpuzzle"

return gp.rules("marbles"):with {
  pieces = { R = false, G = "green" },
  count = false,
  win = { gone = "green" },
  looks = { green = { name = "green marble" } },
  random_level = { size = { 5, 5 }, place = { G = { 1, 2 }, B = { 1, 3 }, O = 1 } },
}
