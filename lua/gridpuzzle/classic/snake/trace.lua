-- A game of snake in words and pictures.
local frames = require "gridpuzzle.classic.common.frames"
local headings = require "gridpuzzle.base.headings"
local steps = require "gridpuzzle.classic.snake.steps"

local START = "The start: the snake is on (1,1), heading right."

---@param step gridpuzzle.SnakeStep
---@return string
local function caption(step)
  local result, way = step.result, headings.WORDS[step.heading]
  if result and result.status ~= "crashed" then return frames.stopped(result) end
  if result then
    local obstacle = result.cause == "wall" and "the wall"
      or "its own body on " .. frames.cell(result.at)
    return ("Second %d: it moves %s, into %s. The game ends."):format(step.time, way, obstacle)
  end
  local meal = step.ate and (" and eats an apple (length %d)"):format(step.length) or ""
  local turn = step.turned and (", then turns %s to head %s"):format(step.turned, way) or ""
  return ("Second %d: it moves to %s%s%s."):format(step.time, frames.cell(step.head), meal, turn)
end

---@param step gridpuzzle.SnakeStep
---@return string?
local function line(step)
  local result = step.result
  if result and result.cause then return ("%d crash %s"):format(step.time, result.cause) end
  if result and step.time > 0 then return nil end
  local head, tail = table.concat(step.head, " "), table.concat(step.tail, " ")
  return ("%d %s %s %d %s"):format(step.time, head, step.heading, step.length, tail)
end

local styles = { o = "green", ["*"] = "yellow", X = "red" }
for _, head in pairs(headings.ARROWS) do
  styles[head] = "cyan"
end

---@type gridpuzzle.Trace
return {
  run = function(text, limits)
    local start = frames.first(START, steps(text, { max_moves = 0 }))
    return frames.narrate(caption, start, steps(text, limits))
  end,
  draw = function(step) return frames.ruled(step:draw()) end,
  line = line,
  key = "> < ^ v head, o body, * apple, X crash",
  pattern = "[o*X<>^v]",
  styles = styles,
}
