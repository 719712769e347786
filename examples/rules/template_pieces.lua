-- Copy this to write rules for pieces on a grid. docs/pieces.md explains every field.
-- As it stands, @ slides until it rests on the x.
local gp = require "gridpuzzle"

return gp.pieces {
  move = "player", -- or "tilt" (all together), or "piece" (one of choice)
  -- motion = "step",
  -- push = 1,
  -- edge = "wrap",

  pieces = { ["@"] = "player" },
  -- kinds = { player = { motion = "step" } },

  -- What each cell does to a piece that enters. Functions must be pure.
  cells = {
    ["#"] = "block",
    x = "pass",
    -- k = { set = "key" },
    -- D = function(piece, flags, cell) return flags.key and "pass" or "block" end,
  },
  -- leave = { x = { mark = "left" } },
  -- counters = { coins = 3 },

  win = { on = { player = "x" } }, -- or gone, cover, shape, flags, marked, when

  -- count = { player = 1 },
  -- drawn = { D = function(flags, cell) return flags.key and "." end },
  looks = { x = { name = "exit", color = "green" } },
  -- goal = "What a page tells the player to do.",
  -- random_level = { size = { 8, 8 }, border = "#", place = { x = 1 } },
}
