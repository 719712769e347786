-- Two full boards of peg solitaire.
local grids = require "bench.grids"
local rules = require("gridpuzzle").rules "peg"

local PACK = [[
oo.oo
ooooo
ooooo
ooooo
ooooo

oooooo
oo.ooo
oooooo
oooooo
]]

return grids.workload(rules, "oo.ooo" .. ("\noooooo"):rep(5), 1100000, {
  target = 4,
  state_bytes = 32,
  input = function() return PACK end,
  baseline = "peg",
})
