-- The marbles' solution and search, in words and pictures.
local count = require("gridpuzzle.base.text").count
local frames = require "gridpuzzle.classic.common.frames"
local headings = require "gridpuzzle.base.headings"
local lists = require "gridpuzzle.classic.common.lists"
local solver = require "gridpuzzle.classic.marbles.solver"

---@param step gridpuzzle.MarblesStep
---@return string
local function marbles_at(step)
  local red = step.red and "red is on " .. frames.cell(step.red) or "red drops"
  return ("%s, blue is on %s"):format(red, frames.cell(step.blue))
end

---@param result table one that is not solved
---@return string
local function hopeless(result)
  if result.limit == "moves" then return "No win within the limit on tilts." end
  if result.status == "limit" then return "No win was found. " .. frames.stopped(result) end
  return "No tilts win: red cannot drop unless blue does."
end

---@param step table
---@return string
local function search_caption(step)
  local result = step.result
  if result and result.status ~= "solved" then return hopeless(result) end
  if result then
    return ("Won in %s: %s."):format(count(result.length, "tilt"), table.concat(result.moves))
  end
  if not step.move then return ("Visit the start: %s."):format(marbles_at(step)) end
  local tilt = ("tilt %d, %s"):format(step.depth, headings.WORDS[step.move])
  if step.event == "visit" then return ("Visit by %s: %s."):format(tilt, marbles_at(step)) end
  return ("Reject %s: %s."):format(tilt, step.reason == "seen" and "seen before" or step.reason)
end

---@type gridpuzzle.Frames
local function run(text, limits, problem)
  -- A win that takes too many tilts explains the judge's "impossible" better than nothing does.
  local unbounded = { max_moves = math.huge }
  for name, value in pairs(limits) do
    unbounded[name] = value
  end
  local result = assert(solver.solve(text, unbounded))
  if result.status ~= "solved" then
    return lists.values { frames.first(hopeless(result), solver.steps(text)) }
  end
  local function caption(step)
    if step.event == "move" then
      return ("Tilt %d, %s: %s."):format(step.depth, headings.WORDS[step.move], marbles_at(step))
    end
    local too_many = result.length > problem.max_moves and ", but the judge allows only 10" or ""
    return ("Won in %s, the fewest possible%s."):format(count(result.length, "tilt"), too_many)
  end
  local start = frames.first("The start.", solver.steps(text))
  return frames.narrate(caption, start, solver.replay(text, result.moves))
end

---@type gridpuzzle.Trace
return {
  run = run,
  search = function(text, limits)
    return frames.narrate(search_caption, nil, solver.steps(text, limits))
  end,
  key = "R red, B blue, O hole, # wall",
  pattern = "[RBO]",
  styles = { R = "red", B = "blue", O = "yellow" },
}
