-- The tiles' path and search, in words and pictures.
local Solver = require "gridpuzzle.classic.tiles.solver"
local count = require("gridpuzzle.base.text").count
local frames = require "gridpuzzle.classic.common.frames"
local replay = require "gridpuzzle.classic.tiles.replay"
local steps = require "gridpuzzle.classic.tiles.steps"

---@param result table
---@return string
local function ending(result)
  if result.status == "limit" then return frames.stopped(result) end
  local which = result.status == "solved" and "the last" or "the highest within reach"
  local format = "Tile %d is %s. A shortest path to it has %s."
  return format:format(result.path[result.length], which, count(result.length, "tile"))
end

---@param step gridpuzzle.TilesStep
---@return string
local function search_caption(step)
  if step.result then return ending(step.result) end
  if not step.from then return ("Visit tile %d, the start."):format(step.tile) end
  if step.event == "visit" then
    local format = "Visit tile %d from tile %d, %s from the start."
    return format:format(step.tile, step.from, count(step.depth, "step"))
  end
  local why = step.reason == "seen" and "it was reached before" or "the halves that touch differ"
  return ("Reject tile %d from tile %d: %s."):format(step.tile, step.from, why)
end

---@type gridpuzzle.Frames
local function run(text, limits)
  local result = assert(Solver.solve(text, limits))
  local function caption(step)
    if step.result then return ending(result) end
    if not step.from then return ("Start on tile %d."):format(step.tile) end
    return ("Step %d: from tile %d to tile %d."):format(step.depth, step.from, step.tile)
  end
  return frames.narrate(caption, nil, replay(text, result.path or {}))
end

local OUTCOMES = { seen = "seen", ["no match"] = "mismatch" }

---@param step table
---@param is_search boolean
---@return string?
local function line(step, is_search)
  if step.result then return nil end
  local outcome = is_search and (OUTCOMES[step.reason] or "visit") .. " " or ""
  return ("%s%d %s %d"):format(outcome, step.depth, step.from or "-", step.tile)
end

---@type gridpuzzle.Trace
return {
  run = run,
  search = function(text, limits) return frames.narrate(search_caption, nil, steps(text, limits)) end,
  draw = function(step) return step:draw { numbers = true } end,
  line = line,
  key = "<1 2> here, {1 2} on the path, (1 2) visited, !1 2! rejected; tile numbers above",
  pattern = "%p[%d ]+%p",
  styles = { ["<"] = "yellow", ["{"] = "green", ["("] = "cyan", ["!"] = "red" },
}
