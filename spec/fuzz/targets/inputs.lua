-- A judge's input is refused with its place, or else read alike by the parser and the solver.
local gp = require "gridpuzzle"
local inputs = require "spec.support.inputs"
local mutate = require "spec.fuzz.mutate"
local same = require "spec.support.faults.same"

local SEEDS = {
  { "snake", inputs.snake },
  { "snake", "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n" },
  { "marbles", inputs.two_ways },
  { "marbles", inputs.eleven_tilts },
  { "tiles", inputs.tiles },
  { "tiles", "Input:\n2\n1 2\n2 3\n2 5\n" },
}

return function(random, note)
  local puzzle, seed = table.unpack(mutate.pick(random, SEEDS))
  local text =
    note(mutate.text(random, seed, random(4) == 1 and mutate.pick(random, SEEDS)[2] or seed))
  local solve = gp["solve_" .. puzzle]
  local level, message = gp["parse_" .. puzzle](text)
  local result, refusal = solve(text)
  assert(message == refusal, "the parser and the solver disagree")
  if not level then return assert(message:find "line %d+", "no place in: " .. message) end
  assert(same(result, solve(level)), "the text and its table give different results")
end
