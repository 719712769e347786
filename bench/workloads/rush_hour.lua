-- Forty crowded boards of 12 to 24 moves, and of 2,000 to 30,000 states.
local grids = require "bench.grids"
local rules = require("gridpuzzle").rules "rush_hour"

local CARS = { { 1, 2 }, { 2, 1 }, { 1, 2 }, { 2, 1 }, { 1, 3 }, { 3, 1 } }
local LOT = "......\n......\nAA....\n......\n......\n......\n"
local SEEDS = [[
  66 205 426 639 683 732 928 1018 1335 1496 1500 1538 1640 1646 1671 1786 2111 2351 2427 2451
  2496 2577 2594 2758 2762 3235 3382 3449 3484 4018 4075 4094 4152 4280 4547 4579 4722 4775 4841 4996
]]

-- The wall keeps the red car from its exit.
local VAST = ("........\n"):rep(3) .. "AA.....#\n" .. ("........\n"):rep(4)

return grids.workload(rules, grids.fill(1, VAST, CARS, 22), 400000, {
  target = 1.5,
  input = grids.pack(SEEDS, function(seed) return grids.fill(seed, LOT, CARS, 9) end),
  baseline = "rush_hour",
})
