-- Records marbles for its replay on a page. Each step is the earlier one whose position it begins
-- in; its action plus one, or 0; and 1 if it is rejected.
local Actions = require "gridpuzzle.engine.scene.actions"
local Survey = require "gridpuzzle.classic.marbles.survey"
local digits = require "gridpuzzle.engine.scene.digits"
local parse = require "gridpuzzle.input.classic.marbles"
local puzzles = require "gridpuzzle.engine.puzzle"

---@param text string
---@return gridpuzzle.Recorder
return function(text)
  local rules = require "gridpuzzle.rules.marbles"
  local game = puzzles.open("trace", assert(rules:load { rows = assert(parse.level(text)).rows }))
  local actions = Actions.new(game)
  local steps = {}
  local first_seen = {}
  local is_won = false
  return {
    script = "page/assets/trace/marbles.js",
    add = function(step)
      local from = first_seen[Survey.key(step.from or step)] or { index = 0, state = game.start }
      local action = -1
      local state = from.state
      if step.move then
        action, state = actions:attempt(game, state, step.move)
      end
      first_seen[Survey.key(step)] = first_seen[Survey.key(step)]
        or { index = #steps, state = state }
      steps[#steps + 1] = digits.list { from.index, action + 1, step.event == "reject" and 1 or 0 }
      is_won = step.result and step.result.status == "solved"
    end,
    finish = function()
      return { level = actions:level(), steps = table.concat(steps), isWon = is_won }
    end,
  }
end
