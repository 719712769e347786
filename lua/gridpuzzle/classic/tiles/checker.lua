-- Says why an output for the tiles is wrong.
local replay = require "gridpuzzle.classic.tiles.replay"
local text = require "gridpuzzle.base.text"
local words = require "gridpuzzle.classic.common.words"

local checker = {}

---@param printed string[]
---@return integer[]? path
---@return string? reason
local function read_path(printed)
  local count, reason = words.number(printed[1])
  if not count then return nil, reason end
  local path = {}
  for index = 2, #printed do
    path[index - 1], reason = words.number(printed[index])
    if reason then return nil, reason end
  end
  if #path == 0 then return nil, "the path is missing: it has at least tile 1" end
  if #path == count then return path end
  return nil, ("the count is %d, but the path has %s"):format(count, text.count(#path, "tile"))
end

---The printed path, if it is well formed and can be walked from tile 1, wherever it ends.
---@param case gridpuzzle.Case
---@param printed string[]
---@return integer[]? path
---@return string? reason
function checker.walk(case, printed)
  local path, reason = read_path(printed)
  if not path then return nil, reason end
  for step in replay(case.text, path) do
    if step.result and step.result.status == "illegal" then return nil, step.result.reason end
  end
  return path
end

---@param case gridpuzzle.Case
---@param printed string[]
---@return string? reason
function checker.explain(case, printed)
  local path, reason = checker.walk(case, printed)
  if not path then return reason end
  local best = case.result.length
  local goal = case.result.path[best]
  if path[#path] ~= goal then
    local which = case.result.status == "solved" and "the last" or "the highest within reach"
    return ("the path ends on tile %d, but the goal is tile %d, %s"):format(
      path[#path],
      goal,
      which
    )
  end
  if #path > best then
    return ("this reaches tile %d, but over %d tiles, and %d is possible"):format(goal, #path, best)
  end
end

return checker
