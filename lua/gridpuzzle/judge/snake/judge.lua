-- Says why an output for the snake is wrong.
local words = require "gridpuzzle.judge.words"

local judge = {}

---@param case gridpuzzle.Case
---@param printed string[]
---@return string? reason
function judge.explain(case, printed)
  local time, reason = words.number(printed[1])
  if not time then return reason end
  if time == case.result.time then return words.surplus(printed, 1) end
  local obstacle = case.result.cause == "wall" and "the wall" or "its own body"
  return ("the snake hits %s in second %d, not %d"):format(obstacle, case.result.time, time)
end

return judge
