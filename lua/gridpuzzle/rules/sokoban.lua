-- Push every box onto a goal, one at a time. The legend is that of XSB files.
local gp = require "gridpuzzle"

return gp.pieces {
  readers = { "sok" },
  move = "player",
  motion = "step",
  push = 1,
  floor = " ",
  pieces = {
    ["@"] = "player",
    ["+"] = { "player", on = "." },
    ["$"] = "box",
    ["*"] = { "box", on = "." },
  },
  cells = { ["#"] = "block", ["."] = "pass", ["-"] = "pass", ["_"] = "pass" },
  count = { player = 1 },
  win = { on = { box = "." } },
  looks = {
    box = { help = "It can be pushed, but never pulled." },
    ["-"] = { shape = "floor" },
    ["_"] = { shape = "floor" },
  },
  random_level = { border = "#", place = { ["$"] = 2, ["."] = 2, ["-"] = 0, ["_"] = 0 } },
}
