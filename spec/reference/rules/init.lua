-- For each bundled rule set, a function that makes a model of a level for `spec.reference.search`.
local sliders = require "spec.reference.rules.sliders"
local tilting = require "spec.reference.rules.tilting"

return {
  atomix = sliders.atomix,
  gadgets = tilting,
  lunar_lockout = sliders.lunar_lockout,
  marbles = tilting,
  ricochet = sliders.ricochet,
  rush_hour = require "spec.reference.rules.rush_hour",
  sliding = require "spec.reference.rules.sliding",
  sokoban = require "spec.reference.rules.sokoban",
  tilt = tilting,
}
