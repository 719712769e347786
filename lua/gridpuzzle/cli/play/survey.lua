-- Judges levels behind the play, under one version of the rules. Every level gets a moment before
-- any gets longer, so that a hard one holds up no other.
local Worker = require "gridpuzzle.cli.play.worker"
local resume = require("gridpuzzle.cli.play.http").resume

---@alias gridpuzzle.Subject { key: string, level: gridpuzzle.Level }

---@class gridpuzzle.Survey
---@field verdicts table<string, gridpuzzle.Verdict> By a level's key.
---@field package worker gridpuzzle.Worker
---@field package budgets number[] The seconds that a level gets in each round.
---@field package rounds table<string, integer> How many each has had.
---@field package wanted gridpuzzle.Subject[]
---@field package at_work_on? gridpuzzle.Subject
---@field package on_verdict fun(key: string)
local Survey = {}
Survey.__index = Survey

---@param version gridpuzzle.Version
---@param on_verdict fun(key: string)
---@return gridpuzzle.Survey
function Survey.new(version, on_verdict)
  local most = version.limits.max_seconds or 30
  return setmetatable({
    verdicts = {},
    worker = Worker.new(version, true),
    budgets = { math.min(0.2, most), math.min(3, most), most },
    rounds = {},
    wanted = {},
    on_verdict = on_verdict,
  }, Survey)
end

---@package
---@return gridpuzzle.Subject?
---@return integer round
function Survey:most_urgent()
  local best
  local lowest = #self.budgets + 1
  for _, subject in ipairs(self.wanted) do
    local round = (self.rounds[subject.key] or 0) + 1
    if round < lowest then
      best = subject
      lowest = round
    end
  end
  return best, lowest
end

---@package
function Survey:work()
  local subject, round = self:most_urgent()
  self.at_work_on = subject
  if not subject then return end
  local request = { kind = "judge", level = subject.level, seconds = self.budgets[round] }
  local verdict = self.worker:ask(request)
  if not verdict.is_cancelled then
    if verdict.error then
      -- In a short round, a rule that is only slow may be taken for endless.
      local is_hurried = verdict.error:find "max_seconds" ~= nil
      verdict = { status = "error", message = verdict.error, is_hurried = is_hurried }
    end
    verdict.is_hurried = verdict.is_hurried and round < #self.budgets
    self.rounds[subject.key] = verdict.is_hurried and round or #self.budgets
    self.verdicts[subject.key] = verdict
    self.on_verdict(subject.key)
  end
  return self:work()
end

---Long work is broken off for what is now more urgent.
---@param wanted gridpuzzle.Subject[] In order; none to stop.
function Survey:want(wanted)
  self.wanted = wanted
  local busy = self.at_work_on
  local urgent = self:most_urgent()
  if not wanted[1] then return self.worker:stop() end
  if not busy then return resume(coroutine.create(self.work), self) end
  local is_long = self.rounds[busy.key] ~= nil
  if is_long and not (urgent and urgent.key == busy.key) then self.worker:stop() end
end

return Survey
