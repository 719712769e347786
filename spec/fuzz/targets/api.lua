-- A public function that is given other arguments works, or raises an error that names the cause.
local calls = require "spec.support.faults.public_calls"
local exercise = require "spec.support.faults.exercise"
local mutate = require "spec.fuzz.mutate"
local options = require "gridpuzzle.base.options"

local NAMES = options.sorted_keys(calls)

return function(random, note)
  local made = calls[note(mutate.pick(random, NAMES))]
  local stumble = exercise(made.callee, note(mutate.arguments(random, mutate.pick(random, made))))
  assert(not stumble, stumble)
end
