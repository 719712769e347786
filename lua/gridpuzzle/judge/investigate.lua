-- The whole of a stress test: find a failure, shrink it, and name its cause.
local diagnose = require "gridpuzzle.judge.diagnose"
local hunt = require "gridpuzzle.judge.hunt"
local shrink = require "gridpuzzle.judge.shrink"

---@class gridpuzzle.Verdict
---@field passed integer Inputs that came out right before any that did not.
---@field slowest number The seconds that the slowest of them took.
---@field fault? gridpuzzle.Fault The smallest failure.
---@field shrunk? boolean Whether that is smaller than the first.
---@field mistake? gridpuzzle.Mistake

---@param runner gridpuzzle.Runner
---@param suite gridpuzzle.Suite
---@param count? integer how many random inputs to try
---@param tell fun(news: string) hears how it is going
---@return gridpuzzle.Verdict
return function(runner, suite, count, tell)
  local found, passed, slowest = hunt(runner, suite, count, tell)
  local verdict = { passed = passed, slowest = slowest }
  if not found then return verdict end
  verdict.fault = shrink(runner, found, tell)
  verdict.shrunk = verdict.fault ~= found
  tell "comparing with the known mistakes"
  verdict.mistake = diagnose(runner, suite, verdict.fault)
  return verdict
end
