-- Fills in a report card: runs a program on the inputs of each rule, and says which rules it keeps.
local case = require "gridpuzzle.judge.case"
local fault = require "gridpuzzle.judge.fault"
local lists = require "gridpuzzle.base.lists"
local words = require "gridpuzzle.classic.common.words"

---@class gridpuzzle.Trial
---@field case gridpuzzle.Case
---@field run gridpuzzle.Run
---@field answer string[] Taken from the end of the output.

---@class gridpuzzle.Grade
---@field rule string
---@field mark "holds"|"broken"|"unknown" Unknown if it fails, and so does a rule that it needs.
---@field case? gridpuzzle.Case The smallest input that came out wrong.
---@field got? string
---@field reason? string
---@field is_allowed_for? boolean Broken in one steady way, which the other rules overlook.

---The mends that a program's answers need, in the card's order.
---@alias gridpuzzle.Reading { rule: gridpuzzle.StatementRule, mend: gridpuzzle.Repair }[]

---@param trial gridpuzzle.Trial
---@param reading gridpuzzle.Reading
---@return string? reason why the answer is wrong, when it is read so
---@return string[] answer
local function explain(trial, reading)
  local answer = trial.answer
  for _, step in ipairs(reading) do
    if #answer > 0 then answer = step.mend(answer, trial.case) end
  end
  return trial.case.problem.puzzle.explain(trial.case, answer), answer
end

---@param trials gridpuzzle.Trial[]
---@param reading gridpuzzle.Reading
---@return gridpuzzle.Trial?
local function first_wrong(trials, reading)
  for _, trial in ipairs(trials) do
    if explain(trial, reading) then return trial end
  end
end

---Every choice of one mend or none for each rule. A choice comes before those that add to it.
---@param rules gridpuzzle.StatementRule[]
---@return gridpuzzle.Reading[]
local function readings_of(rules)
  local readings = { {} }
  for _, rule in ipairs(rules) do
    for index = 1, #readings do
      for _, mend in ipairs(rule.mends or {}) do
        local longer = { table.unpack(readings[index]) }
        table.insert(longer, { rule = rule, mend = mend })
        table.insert(readings, longer)
      end
    end
  end
  return readings
end

---The reading that puts right the most rules which have mends.
---@param rules gridpuzzle.StatementRule[]
---@param trials table<gridpuzzle.StatementRule, gridpuzzle.Trial[]>
---@return gridpuzzle.Reading
local function best_reading(rules, trials)
  local best
  local most = -1
  for _, reading in ipairs(readings_of(rules)) do
    local function is_put_right(rule) return rule.mends and not first_wrong(trials[rule], reading) end
    local count = #lists.filter(rules, is_put_right)
    if count > most then
      best = reading
      most = count
    end
  end
  return best
end

---@param rules gridpuzzle.StatementRule[]
---@param trials table<gridpuzzle.StatementRule, gridpuzzle.Trial[]>
---@return gridpuzzle.Grade[]
local function grade_rules(rules, trials)
  local reading = best_reading(rules, trials)
  local stays_wrong = {}
  for _, rule in ipairs(rules) do
    stays_wrong[rule.name] = first_wrong(trials[rule], reading) ~= nil
  end
  return lists.map(rules, function(rule)
    local others = lists.filter(reading, function(step) return step.rule ~= rule end)
    local failure = first_wrong(trials[rule], others)
    if not failure then return { rule = rule.says, mark = "holds" } end
    local _, mishap = fault.mishap(failure.run)
    local reason, mended = explain(failure, others)
    local got = table.concat(failure.answer, " ")
    local read_as = table.concat(mended, " ")
    return {
      rule = rule.says,
      mark = stays_wrong[rule.name] and stays_wrong[rule.needs] and "unknown" or "broken",
      case = failure.case,
      got = read_as == got and got or ("%s, read as %s"):format(got, read_as),
      reason = mishap or reason,
      is_allowed_for = not stays_wrong[rule.name],
    }
  end)
end

---@param trials gridpuzzle.Trial[]
---@return gridpuzzle.Grade
local function grade_output(trials)
  local grade = { rule = "The output is the answer, and nothing else.", mark = "holds" }
  for _, trial in ipairs(trials) do
    local says_more = #words.of(trial.run.output) > #trial.answer
    if says_more and (not grade.case or case.is_smaller(trial.case, grade.case)) then
      grade.mark = "broken"
      grade.case = trial.case
      grade.got = trial.run.output
      grade.reason = "it printed more than an answer"
    end
  end
  return grade
end

---@param runner gridpuzzle.JobRunner
---@param problem gridpuzzle.Problem
---@param limits gridpuzzle.TimeLimits
---@return gridpuzzle.Grade[]
return function(runner, problem, limits)
  local card = problem.puzzle.card(problem)
  local trials = {}
  local all = {}
  for _, rule in ipairs(card.rules) do
    local cases = lists.map(rule.levels, function(level) return case.new(problem, level) end)
    table.sort(cases, case.is_smaller)
    trials[rule] = {}
    for tried, run in runner:each(lists.values(cases), limits) do
      -- A flood was cut off anywhere, so its end is no answer.
      local answer = run.stopped == "flood" and {} or card.answer_in(run.output)
      local trial = { case = tried, run = run, answer = answer }
      table.insert(trials[rule], trial)
      table.insert(all, trial)
      if run.stopped and explain(trial, {}) then break end
    end
  end
  local grades = grade_rules(card.rules, trials)
  table.insert(grades, grade_output(all))
  return grades
end
