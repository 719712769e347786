-- Tiles as a landscape: halves are heights, a step may climb by up to 2, and climbing is tiring.
local gp = require "gridpuzzle"

local HILLS = [[
4
1 1  3 4  6 6  5 3
  1 2  4 5  5 2
1 1  1 2  2 2  2 1
  1 1  1 1  2 1
]]

local options = { goal = 4, match = function(from, to) return to - from <= 2 end }

---@param title string
local function hike(title)
  for step in gp.tiles_steps(HILLS, options) do
    if step.result then
      print(("%s: %s"):format(title, table.concat(step.result.path, " ")))
      print(step:draw())
    end
  end
end

hike "fewest tiles"
function options.cost(from, to) return 1 + 5 * math.max(to - from, 0) end
hike "least effort"
