-- Slide to the exit. Each coin can be picked up once, and each pass through a toll costs one.
local gp = require "gridpuzzle"

return gp.pieces {
  move = "player",
  pieces = { ["@"] = "player" },
  counters = { coins = 7 },
  cells = {
    ["#"] = "block",
    c = function(_, _, cell)
      return cell.taken and "pass" or { mark = "taken", add = { coins = 1 } }
    end,
    T = function(_, flags) return flags.coins > 0 and { add = { coins = -1 } } or "block" end,
    E = "remove",
  },
  count = { player = 1, E = 1 },
  win = { gone = "player" },
  drawn = { c = function(_, cell) return cell.taken and "." end },
  looks = {
    c = {
      name = "coin",
      shape = "ball",
      color = "gold",
      glyph = "",
      help = "Slide over it to pick it up.",
    },
    T = {
      name = "toll",
      shape = "gate",
      help = "Passing it costs a coin. If you have none, it is a wall.",
      shut = function(position) return position.flags.coins == 0 end,
    },
    E = { name = "exit", shape = "flag" },
  },
  random_level = { border = "#", place = { c = 2, T = 3 } },
}
