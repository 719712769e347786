-- The variants and games in examples/rules/ do what they say.
local gp = require "gridpuzzle"

-- The picture after some moves, with "/" between its rows, or why the last is refused.
local function play(name, level, moves)
  local puzzle =
    assert(gp.rules(("examples/rules/%s.lua"):format(name)):load((level:gsub("/", "\n"))))
  local state, reason = puzzle.start, nil
  for move in moves:gmatch "%S+" do
    state, reason = puzzle:apply(assert(state), move)
  end
  return state and puzzle:draw(state):gsub("\n", "/") .. (puzzle:won(state) and " won" or "")
    or reason
end

describe("the example", function()
  for _, case in ipairs {
    { "poison_apples", ">>@%*", "R", "..>@*" },
    { "poison_apples", ">@%%*", "R R", "the snake is poisoned" },
    { "two_snakes", ">@.*/.>&.", "&:R &:U", ">@.&/..>^ won" },
    { "two_snakes", ">@.*/.>&.", "@:D", "the snake hits the other one" },
    { "two_snakes", ">@.*/.>&.", "&:L", "the snake hits itself" },
    { "snake_portals", ">@O#O.*", "R", ".>O#O@*" },
    { "snake_portals", ">@O#O#*", "R", "the snake hits a wall" },
    { "jokers", "1?2334", "R R", "1?23@4 won" },
    { "jokers", "1?2344", "R R", "the numbers differ" },
    { "waypoints", "1110/.11./1111", "DR DR", "111!/.11./11@1" },
    { "waypoints", "1110/.11./1111", "R DL DR", "1110/.11./11@1 won" },
    { "shedding_snake", ">@*../....*", "R R R", "ss>>@/....*" },
    { "shedding_snake", ">@*./...*", "R D L U", "the snake hits its old skin" },
    { "crumbling_tiles", "111111", "R L", "that tile has crumbled" },
    { "crumbling_tiles", "111111", "R R", "xxxx@% won" },
    { "crumbling_tiles", "1111/.11./1111", "DR DR", "xx11/.xx./11@%" },
    { "marble_bridges", "sR-O#B", "R", "nothing moves" },
    { "marble_bridges", "sR-O#B", "L R", "s.=O#B won" },
    { "marble_bridges", "Rs=O#B", "R", ".R-O#B" },
    { "marble_bridges", "R~O#B", "R", "a marble sinks" },
    { "jelly", "r../#../#.r", "1,1:R 3,2:R", "it is stuck" },
    { "jelly", "rb./.b./#../#.r", "1,1:R", ".../..b/#.b/#rr won" },
    { "jelly", "r.r/###/anchors: 1,1,D", "1,1:R", "it is stuck" },
    { "climber", "PCA.E", "R R", "..PCE" },
    { "climber", "./././E/P", "U U U U", "the worm can rear no higher" },
    { "flipping_tile", "111123/flips: 1 5", "R", "11@132" },
    { "flipping_tile", "111332/flips: 1 5", "R R", "the numbers differ" },
    { "flipping_tile", "111323/flips: 1 5", "R R", "1113@3 won" },
  } do
    local name, level, moves, outcome = table.unpack(case)
    it(
      ("%s takes %s by %s to %s"):format(name, level, moves, outcome),
      function() assert.equal(outcome, play(name, level, moves)) end
    )
  end
end)
