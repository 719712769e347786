-- The marbles' solution and search, in words and pictures.
local Survey = require "gridpuzzle.classic.marbles.survey"
local count = require("gridpuzzle.base.text").count
local frames = require "gridpuzzle.classic.common.frames"
local headings = require "gridpuzzle.base.headings"
local lists = require "gridpuzzle.base.lists"
local merged = require("gridpuzzle.base.options").merged
local solver = require "gridpuzzle.classic.marbles.solver"

-- A position's tilts are spelt out up to this many.
local LONGEST_SPELT = 12
-- The search for why a board is hopeless gives up after this many steps.
local MOST_STEPS = 200000
local OUTCOMES = { seen = "seen", ["blue fell"] = "lost", ["nothing moves"] = "stuck" }

---@param step table
---@return string
local function marbles_at(step)
  local function at(name) return step[name] and "is on " .. frames.cell(step[name]) or "drops" end
  local marbles = ("red %s, blue %s"):format(at "red", at "blue")
  return (step.red or step.blue) and marbles or "red drops, and so does blue"
end

---@param step table
---@return string
local function tilt_of(step) return ("%d, %s"):format(step.depth, headings.WORDS[step.move]) end

---@param step table
---@return string
local function move_caption(step)
  return ("Tilt %s: %s."):format(tilt_of(step), marbles_at(step.fall or step))
end

---@param result table one that is not solved
---@param survey? gridpuzzle.MarblesSurvey of the whole search
---@return string
local function hopeless(result, survey)
  if result.limit == "moves" then return "No win within the limit on tilts." end
  if result.status == "limit" then return "No win was found. " .. frames.stopped(result) end
  if not survey then return "No tilts win." end
  if survey:both_drop() then return "No tilts win: red cannot drop unless blue does." end
  if survey:is_walled_off() then return "No tilts win: walls cut red off from the hole." end
  local why = survey.first_fall and " before blue has dropped" or ""
  return ("No tilts win: red never rolls onto the hole%s."):format(why)
end

---The tilts that lead to blue's fall, if it can fall, and then the reason that none win.
---@param text string
---@param result table
---@param limits table
---@return gridpuzzle.Frame[]
local function losing_run(text, result, limits)
  if result.status == "limit" then return { frames.first(hopeless(result), solver.steps(text)) } end
  local survey, taken, is_settled = Survey.new(text), 0, false
  for step in solver.steps(text, limits) do
    survey:add(step)
    taken, is_settled = taken + 1, survey:both_drop() or (step.result or {}).status == "unsolvable"
    if is_settled or taken == MOST_STEPS then break end
  end
  local ending = hopeless(result, is_settled and survey or nil)
  local fall = survey.first_fall
  if not fall then return { frames.first(ending, solver.steps(text)) } end
  local run = { frames.first("The start.", solver.steps(text)) }
  for step in solver.replay(text, survey:tilts_to(fall.from)) do
    run[#run + 1] = step.move and { step = step, caption = move_caption(step) } or nil
  end
  run[#run + 1] =
    { step = fall, caption = ("%s That loses. %s"):format(move_caption(fall), ending) }
  return run
end

---@type gridpuzzle.Frames
local function run(text, limits, problem)
  -- A win that takes too many tilts explains the judge's "impossible" better than nothing does.
  local unbounded = merged({ max_moves = math.huge }, limits)
  local result = assert(solver.solve(text, unbounded))
  if result.status ~= "solved" then return lists.values(losing_run(text, result, unbounded)) end
  local function caption(step)
    if step.event == "move" then return move_caption(step) end
    local too_many = result.length > problem.max_moves and ", but the judge allows only 10" or ""
    return ("Won in %s, the fewest possible%s."):format(count(result.length, "tilt"), too_many)
  end
  local start = frames.first("The start.", solver.steps(text))
  return frames.narrate(caption, start, solver.replay(text, result.moves))
end

---@param step table
---@param survey gridpuzzle.MarblesSurvey
---@return string
local function search_caption(step, survey)
  local result = step.result
  if result and result.status ~= "solved" then return hopeless(result, survey) end
  if result then
    return ("Won in %s: %s."):format(count(result.length, "tilt"), table.concat(result.moves))
  end
  local number = survey:find(step).number
  if step.event == "visit" then
    local how = step.move and "by tilt " .. tilt_of(step) or "the start"
    return ("Visit %s: %s. This is position %d."):format(how, marbles_at(step), number)
  end
  local why = step.reason == "seen" and "seen before, as position " .. number or step.reason
  return ("Reject tilt %s: %s."):format(tilt_of(step), why)
end

---The frame in which the search turns to another position.
---@param from table
---@param survey gridpuzzle.MarblesSurvey
---@return gridpuzzle.Frame
local function taking(from, survey)
  local position = survey:find(from)
  local way = position.depth <= LONGEST_SPELT and table.concat(survey:tilts_to(from))
    or count(position.depth, "tilt")
  local format = "Go on from position %d, reached by %s: %s."
  return {
    step = { event = "take", red = from.red, blue = from.blue, picture = survey:draw(from) },
    caption = format:format(position.number, way, marbles_at(from)),
  }
end

---@type gridpuzzle.Frames
local function search(text, limits)
  local next_step, _, _, closing = solver.steps(text, limits)
  local survey, current, waiting = Survey.new(text), 1, nil
  local function next_frame()
    local step = waiting or next_step()
    if not step then return nil end
    local from = step.from and survey:find(step.from).number or current
    waiting, current = from ~= current and step or nil, from
    if waiting then return taking(step.from, survey) end
    ---@cast step table
    survey:add(step)
    if step.result and step.result.status == "solved" then
      step.picture = survey:draw_route(step)
    end
    return { step = step, caption = search_caption(step, survey) }
  end
  return next_frame, nil, nil, closing
end

---@param step table
---@param is_search boolean
---@return string?
local function line(step, is_search)
  if step.result or step.event == "take" then return nil end
  local marbles = step.fall or step
  local function at(cell) return cell and table.concat(cell, " ") or "- -" end
  local outcome = is_search and (OUTCOMES[step.reason] or "visit") .. " " or ""
  local format = "%s%d %s %s %s"
  return format:format(outcome, step.depth, step.move or "-", at(marbles.red), at(marbles.blue))
end

---@type gridpuzzle.Trace
return {
  run = run,
  search = search,
  draw = function(step) return frames.ruled(step.picture or step:draw()) end,
  line = line,
  key = "R red, B blue, O hole, # wall, > < ^ v the way that red wins",
  pattern = "[RBO]",
  styles = { R = "red", B = "blue", O = "yellow" },
}
