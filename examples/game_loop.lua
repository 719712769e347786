-- Runs a search a few milliseconds a frame, so that a game never stalls while it thinks.
local gp = require "gridpuzzle"

local SECONDS_A_FRAME = 0.004

local puzzle = assert(gp.rules("sliding"):load "867\n254\n301")
local search <close> = puzzle:search()

local frames = 0
repeat
  frames = frames + 1 -- A game would read its input and draw here.
  local result = search:run(SECONDS_A_FRAME)
until result

print(puzzle:draw(puzzle.start))
print(
  ("%d moves, after %d positions in %d frames"):format(search.result.length, search.states, frames)
)
