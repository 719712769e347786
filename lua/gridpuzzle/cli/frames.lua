-- Turns a run of a judge's problem into frames: a plain sentence and a picture for each step.
local gp = require "gridpuzzle"
local captions = require "gridpuzzle.cli.captions"
local lists = require "gridpuzzle.judge.lists"
local problems = require "gridpuzzle.judge.problems"

local frames = {}

---@class gridpuzzle.Frame
---@field caption string
---@field picture fun(): string Draws on demand, so a frame that is skipped costs little.
---@field step table The library's step.

---@param step table
---@param caption string
---@return gridpuzzle.Frame
local function frame(step, caption)
  return { caption = caption, picture = function() return step:draw() end, step = step }
end

---Makes an iterator of frames from one of steps, and passes on the value that a `for` closes.
---@param caption fun(step: table): string
---@param opening? gridpuzzle.Frame comes first
---@param next_step fun(state: any): table?
---@param state? any
---@param closing? any
local function narrate(caption, opening, next_step, state, _, closing)
  local function next_frame()
    local first = opening
    opening = nil
    local step = not first and next_step(state)
    return first or step and frame(step, caption(step)) or nil
  end
  return next_frame, nil, nil, closing
end

---@param next_step fun(state: any): table?
---@param state? any
---@param closing? any
---@return table step
local function first_step(next_step, state, _, closing)
  local _ <close> = closing
  return (assert(next_step(state)))
end

---@param text string
---@param limits table
local function game(text, limits)
  local start = first_step(gp.snake_steps(text, { max_moves = 0 }))
  return narrate(captions.snake, frame(start, captions.SNAKE_START), gp.snake_steps(text, limits))
end

---@param problem gridpuzzle.Problem
---@param text string
---@param limits gridpuzzle.Limits
local function tilts(problem, text, limits)
  -- A win that takes too many tilts explains the judge's "impossible" better than nothing does.
  local result = assert(gp.solve_marbles(text, problems.options({ max_moves = math.huge }, limits)))
  local start = first_step(gp.marbles_steps(text))
  if result.status ~= "solved" then
    return lists.values { frame(start, captions.marbles_hopeless(result)) }
  end
  local function caption(step) return captions.marbles_move(step, problem, result) end
  return narrate(caption, frame(start, "The start."), gp.marbles_replay(text, result.moves))
end

---@param text string
---@param limits table
local function path(text, limits)
  local result = assert(gp.solve_tiles(text, limits))
  local function caption(step) return captions.tiles_move(step, result) end
  return narrate(caption, nil, gp.tiles_replay(text, result.path or {}))
end

---Iterates over the snake's game, or over the moves of a solution.
---@param problem gridpuzzle.Problem
---@param text string a valid input
---@param limits gridpuzzle.Limits
---@return fun(): gridpuzzle.Frame?
---@return any ...
function frames.of_run(problem, text, limits)
  if problem.puzzle == "snake" then return game(text, limits) end
  if problem.puzzle == "marbles" then return tilts(problem, text, limits) end
  return path(text, limits)
end

---Iterates over all that the search of marbles or tiles visits and rejects.
---@param problem gridpuzzle.Problem
---@param text string a valid input
---@param limits gridpuzzle.Limits
---@return fun(): gridpuzzle.Frame?
---@return any ...
function frames.of_search(problem, text, limits)
  local steps, caption = gp[problem.puzzle .. "_steps"], captions[problem.puzzle .. "_search"]
  return narrate(caption, nil, steps(text, problems.options(problem, limits)))
end

return frames
