-- `check` gives a verdict on any output, and accepts none that begins with the wrong number.
local case = require "gridpuzzle.judge.case"
local decode = require "gridpuzzle.input.decode"
local fault = require "gridpuzzle.judge.fault"
local inputs = require "spec.support.inputs"
local mutate = require "spec.fuzz.mutate"
local problems = require "gridpuzzle.classic.problems"

local CASES = {}
for _, pair in ipairs {
  { "3190", inputs.snake },
  { "13459", inputs.two_ways },
  { "13460", inputs.eleven_tilts },
  { "15644", inputs.two_ways },
  { "15644", inputs.hopeless },
  { "15653", inputs.eleven_tilts },
  { "5213", inputs.tiles },
} do
  local problem, text = problems.find(pair[1]), pair[2]
  CASES[#CASES + 1] = case.solved(problem, text, problems.solve(problem, text))
end

return function(random, note)
  local chosen = mutate.pick(random, CASES)
  note(chosen.problem.number)
  local bytes = note(mutate.text(random, chosen.expected, mutate.pick(random, CASES).expected))
  local output = decode(bytes) or bytes
  local reason = fault.in_output(chosen, output)
  if reason then return assert(type(reason) == "string", "no reason") end
  assert(output:match "%S+" == chosen.expected:match "%S+", "a wrong output was accepted")
end
