-- A plain sentence for each step of a run.
local count = require("gridpuzzle.judge.words").count

local captions = {}

local WAYS = { L = "left", R = "right", U = "up", D = "down" }

---@param cell integer[]
---@return string
local function place(cell) return ("(%d,%d)"):format(cell[1], cell[2]) end

---@param result table
---@return string
local function stopped(result) return ("Stopped at the limit on %s."):format(result.limit) end

captions.SNAKE_START = "The start: the snake is on (1,1), heading right."

---@param step table
---@return string
function captions.snake(step)
  local result = step.result
  if result and result.status ~= "crashed" then return stopped(result) end
  if result then
    local obstacle = result.cause == "wall" and "the wall" or "its own body on " .. place(result.at)
    local format = "Second %d: it moves %s, into %s. The game ends."
    return format:format(step.time, WAYS[step.heading], obstacle)
  end
  local meal = step.ate and (" and eats an apple (length %d)"):format(step.length) or ""
  local turn = step.turned
    and (", then turns %s to head %s"):format(step.turned, WAYS[step.heading])
  return ("Second %d: it moves to %s%s%s."):format(step.time, place(step.head), meal, turn or "")
end

---@param step table
---@return string
local function marbles_at(step)
  local red = step.red and "red is on " .. place(step.red) or "red drops"
  return ("%s, blue is on %s"):format(red, place(step.blue))
end

---@param result table one that is not solved
---@return string
function captions.marbles_hopeless(result)
  if result.limit == "moves" then return "No win within the limit on tilts." end
  if result.status == "limit" then return "No win was found. " .. stopped(result) end
  return "No tilts win: red cannot drop unless blue does."
end

---@param step table of a replay
---@param problem gridpuzzle.Problem
---@param result table of the search
---@return string
function captions.marbles_move(step, problem, result)
  if step.event == "move" then
    return ("Tilt %d, %s: %s."):format(step.depth, WAYS[step.move], marbles_at(step))
  end
  local too_many = result.length > problem.max_moves and ", but the judge allows only 10" or ""
  return ("Won in %s, the fewest possible%s."):format(count(result.length, "tilt"), too_many)
end

---@param step table
---@return string
function captions.marbles_search(step)
  local result = step.result
  if result and result.status ~= "solved" then return captions.marbles_hopeless(result) end
  if result then
    return ("Won in %s: %s."):format(count(result.length, "tilt"), table.concat(result.moves))
  end
  if not step.move then return ("Visit the start: %s."):format(marbles_at(step)) end
  local tilt = ("tilt %d, %s"):format(step.depth, WAYS[step.move])
  if step.event == "visit" then return ("Visit by %s: %s."):format(tilt, marbles_at(step)) end
  return ("Reject %s: %s."):format(tilt, step.reason == "seen" and "seen before" or step.reason)
end

---@param result table
---@return string
local function tiles_goal(result)
  if result.status == "limit" then return stopped(result) end
  local which = result.status == "solved" and "the last" or "the highest within reach"
  local format = "Tile %d is %s. A shortest path to it has %s."
  return format:format(result.path[result.length], which, count(result.length, "tile"))
end

---@param step table of a replay
---@param result table of the search
---@return string
function captions.tiles_move(step, result)
  if step.result then return tiles_goal(result) end
  if not step.from then return ("Start on tile %d."):format(step.tile) end
  return ("Step %d: from tile %d to tile %d."):format(step.depth, step.from, step.tile)
end

---@param step table
---@return string
function captions.tiles_search(step)
  if step.result then return tiles_goal(step.result) end
  if not step.from then return ("Visit tile %d, the start."):format(step.tile) end
  if step.event == "visit" then
    local format = "Visit tile %d from tile %d, %s from the start."
    return format:format(step.tile, step.from, count(step.depth, "step"))
  end
  local why = step.reason == "seen" and "it was reached before" or "the halves that touch differ"
  return ("Reject tile %d from tile %d: %s."):format(step.tile, step.from, why)
end

return captions
