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
  random_level = { border = "#", place = { c = 2, T = 3 } },
}
