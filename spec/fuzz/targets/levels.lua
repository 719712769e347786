-- Under every bundled rule set a level is refused, or else its solution wins and its map agrees.
local gp = require "gridpuzzle"
local levels = require "spec.support.faults.levels"
local mutate = require "spec.fuzz.mutate"
local rule_file = require "gridpuzzle.engine.rule_file"

local LIMITS = { max_states = 300 }

return function(random, note)
  local name = note(mutate.pick(random, rule_file.BUNDLED))
  local donor = levels[random(4) == 1 and mutate.pick(random, rule_file.BUNDLED) or name]
  local puzzle, message = gp.rules(name):load(note(mutate.text(random, levels[name], donor)))
  if not puzzle then return assert(type(message) == "string", "neither a puzzle nor a message") end
  local result, analysis = puzzle:solve(LIMITS), gp.analyze(puzzle, LIMITS)
  if result.status ~= "limit" and analysis.status ~= "limit" then
    assert(result.length == analysis.length, "solve and analyze disagree")
  end
  for step in puzzle:replay(result.moves or {}) do
    assert(type(step:draw()) == "string", "no drawing")
    if step.result then
      assert(
        (step.result.status == "solved") == (result.status == "solved"),
        "the replay disagrees"
      )
    end
  end
end
