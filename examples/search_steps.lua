-- Watches a breadth-first search: what it visits, what it rejects, and why.
local gp = require "gridpuzzle"

local BOARD = { rows = { "#####", "##O##", "##BR#", "#..##", "#####" } }

for step in gp.marbles_steps(BOARD) do
  if step.event == "visit" then
    print(("visit at depth %d, by %s\n%s"):format(step.depth, step.move or "no tilt", step:draw()))
  elseif step.event == "reject" then
    print(("  reject %s: %s"):format(step.move, step.reason))
  else
    print(step.result.status .. ": " .. table.concat(step.result.moves, " "))
  end
end
