-- Records marbles for its replay on a page. Each step is the earlier one whose position it begins
-- in, and its action plus one, or 0.
local Actions = require "gridpuzzle.engine.scene.actions"
local digits = require "gridpuzzle.engine.scene.digits"
local parse = require "gridpuzzle.classic.marbles.parse"
local puzzles = require "gridpuzzle.engine.puzzle"

---@param marbles { red: integer[]?, blue: integer[] }
---@return string
local function key_of(marbles)
  return table.concat(marbles.red or {}, ",") .. " " .. table.concat(marbles.blue, ",")
end

---@param text string
---@return gridpuzzle.Recorder
return function(text)
  local rules = require "gridpuzzle.rules.marbles"
  local game = puzzles.open("trace", assert(rules:load { rows = assert(parse.level(text)).rows }))
  local actions, steps, first_seen = Actions.new(game), {}, {}
  return {
    script = "page/assets/trace/marbles.js",
    add = function(step)
      local from = first_seen[key_of(step.from or step)] or { index = 0, state = game.start }
      local action, state = -1, from.state
      if step.move then
        action, state = actions:attempt(game, state, step.move)
      end
      first_seen[key_of(step)] = first_seen[key_of(step)] or { index = #steps, state = state }
      steps[#steps + 1] = digits.list { from.index, action + 1 }
    end,
    finish = function() return { level = actions:level(), steps = table.concat(steps) } end,
  }
end
