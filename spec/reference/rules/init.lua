-- For each bundled rule set, a function that makes a model of a level for `spec.reference.search`.
local sliders = require "spec.reference.rules.sliders"
local tilting = require "spec.reference.rules.tilting"

return {
  atomix = sliders.atomix,
  blocks = require "spec.reference.rules.blocks",
  gadgets = tilting,
  lunar_lockout = sliders.lunar_lockout,
  marbles = tilting,
  peg = require "spec.reference.rules.peg",
  ricochet = sliders.ricochet,
  rush_hour = require "spec.reference.rules.rush_hour",
  sliding = require "spec.reference.rules.sliding",
  snake = require "spec.reference.rules.snake",
  snakebird = require "spec.reference.rules.snakebird",
  sokoban = require "spec.reference.rules.sokoban",
  tiles = require "spec.reference.rules.tiles",
  tilt = tilting,
}
