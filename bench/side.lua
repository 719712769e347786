-- usage: lua5.4 bench/side.lua WORKLOAD SIDE < INPUT
-- Prints the answer, and then a line with the work, the seconds and the most states stored.
local now = require("gridpuzzle.core").now

local side, input = require("bench.workloads." .. arg[1])[arg[2]], io.read "a"
local began = now()
local answer, work, stored = side(arg[2] == "grown" and tonumber(input) or input)
print(("%s\n%d %.6f %s"):format(answer, work, now() - began, stored or ""))
