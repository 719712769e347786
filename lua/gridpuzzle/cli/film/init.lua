-- Turns the frames of a trace into a page that replays them.
local document = require "gridpuzzle.page.document"

---Takes down the steps of one puzzle for its script in page/assets.
---@class gridpuzzle.Recorder
---@field add fun(step: table)
---@field finish fun(): table

local film = {}

film.MAX_STEPS = 20000

---@param problem gridpuzzle.Problem
---@param text string A valid input.
---@param answer string? The judge's output, if it is known.
---@param ... any An iterator of frames.
---@return string html
---@return boolean is_whole
function film.page(problem, text, answer, ...)
  ---@type gridpuzzle.Recorder
  local recorder = require("gridpuzzle.cli.film." .. problem.puzzle)(text)
  local captions, is_whole = {}, true
  for frame in ... do
    is_whole = #captions <= film.MAX_STEPS
    if not is_whole then break end
    captions[#captions + 1] = frame.caption
    recorder.add(frame.step)
  end
  local data = recorder.finish()
  data.title, data.puzzle = "Problem " .. problem.number, problem.puzzle
  data.captions, data.isWhole = captions, is_whole
  data.answer = answer and answer:match "^[^\n]*"
  return document("trace", data), is_whole
end

return film
