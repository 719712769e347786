-- Two birds must help each other to two fruit and the exit, which takes about 400,000 states.
local grids = require "bench.grids"
local rules = require("gridpuzzle").rules "snakebird"

local LEVEL = [[
............
............
..........E.
............
...F...#....
............
.>>>R>>>G.F.
..####..#...
............
~~~~~~~~~~~~
]]

-- With a third bird, and no exit.
local VAST = LEVEL:gsub("E", "."):gsub("%.+\n%.>", "..>>B.......\n.>")

return grids.workload(rules, VAST, 200000, {
  state_bytes = 64,
  input = function() return LEVEL end,
  check = function(_, ours) assert(ours == "18", "the shortest solution has 18 moves") end,
})
