-- The positions that the core stores for a puzzle, in its order, and the limit that it met.
local map = require "gridpuzzle.engine.map"

return function(puzzle, settings)
  local graph <close> = map.new(puzzle.game, puzzle.start, settings)
  local states = {}
  for id = 1, graph.count do
    states[id] = graph:state(id)
  end
  return states, graph.limit
end
