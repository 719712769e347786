-- Compiles the students' programs in spec/planted/, and lists the bugs that they can be given.
local command = require "spec.support.command"

local planted = {}

planted.LISTED = {
  snake = {
    "tail-moves-first",
    "times-as-delays",
    "apple-stays",
    "row-and-column-swapped",
    "turn-before-move",
    "left-and-down",
    "left-and-right-swapped",
    "one-second-short",
    "stops-at-last-turn",
    "start-not-marked",
    "apples-not-shifted",
  },
  marbles = {
    "eleven-tilts",
    "nine-tilts",
    "depth-per-position",
    "blue-never-follows",
    "blue-ends-search",
    "visited-red-only",
    "separate-visited-sets",
    "wrong-marble-steps-back",
    "no-tilt-limit",
    "marbles-overlap",
    "start-cells-are-walls",
    "depth-first",
  },
  tiles = {
    "same-offsets",
    "never-up",
    "wrong-goal",
    "half-tiles",
    "not-shortest",
    "counts-steps",
    "path-reversed",
    "numbered-from-zero",
  },
}

-- Returns a function that gives the command line of a problem's solution with a bug, or "none".
function planted.compile(folder)
  for _, puzzle in ipairs { "snake", "marbles", "tiles" } do
    local line = ("cc -O1 -o %s/%s spec/planted/%s.c"):format(folder.path, puzzle, puzzle)
    local status, _, err = command.shell(line)
    assert(status == 0, err)
  end
  return function(problem, bug)
    if problem == "3190" then return folder.path .. "/snake", bug end
    if problem == "5213" then return folder.path .. "/tiles", bug end
    return folder.path .. "/marbles", bug, problem
  end
end

return planted
