-- The snake, as the offline judge and the command know it.

---@param case gridpuzzle.Case
---@param printed string[]
---@return string? reason
local function explain(case, printed)
  local words = require "gridpuzzle.classic.common.words"
  local time, reason = words.number(printed[1])
  if not time then return reason end
  if time == case.result.time then return words.surplus(printed, 1) end
  local obstacle = case.result.cause == "wall" and "the wall" or "its own body"
  return ("the snake hits %s in second %d, not %d"):format(obstacle, case.result.time, time)
end

---@type gridpuzzle.Classic
return {
  name = "snake",
  problems = { { number = "3190", output = function(result) return result.time .. "\n" end } },
  solve = function(...) return require("gridpuzzle.classic.snake.game").solve(...) end,
  explain = explain,
  inputs = function() return (require "gridpuzzle.classic.snake.inputs") end,
  recipes = function() return (require "gridpuzzle.classic.snake.recipes") end,
  smaller = function(...) return require "gridpuzzle.classic.snake.smaller"(...) end,
  card = function() return (require "gridpuzzle.classic.snake.card") end,
  mistakes = function() return require "gridpuzzle.classic.snake.mistakes"() end,
  trace = function() return (require "gridpuzzle.classic.snake.trace") end,
  recorder = function(...) return require "gridpuzzle.classic.snake.recorder"(...) end,
}
