-- Each search ends on a layer of some 25,000 positions: enough to start threads, and few enough for
-- ThreadSanitizer, which is hundreds of times slower.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"
local level = require "spec.support.picture"

local TILT = level [[
  .###.B..##.. ...G...#...# .#...#...... #..#####.... ..#....#...# ....#..B..#.
  #.G.##...B#. .........#.. ...#.#...#.# #.#.##...... .#.......... .##.B...#O#.]]
local GADGETS = level [[
  .#...RR#.. #~.......x .1..#D..#. .....B.... .1#.O#.../
  ....~#.... #k#.....#. ..B...~... .......... ...#.#.B..]]
local ROBOTS = level [[
  .......... .........# .#....#... .......... .#R..#....
  .........# ......r... ....#..... .......G.. ..Y.....B.]]
local SOKOBAN = level "-------- ---.$--- -.-$---- -----@-- ..-$---- -$------ --------"

local gadgets = gp.rules("gadgets"):with { count = false }

local CASES = {
  { "tilts", gp.rules "tilt", TILT, length = 19 },
  { "tilts over gadgets", gadgets, GADGETS, length = 13 },
  { "chosen pieces", gp.rules("ricochet"):with { thin_walls = false }, ROBOTS, length = 10 },
  { "pushes", gp.rules "sokoban", SOKOBAN, length = 17 },
}

describe("threads #threads", function()
  for _, case in ipairs(CASES) do
    it("find the same moves at any count, for " .. case[1], function()
      local puzzle = assert(case[2]:load(case[3]))
      local alone = puzzle:solve { threads = 1 }
      agree.on_result(puzzle, alone, case.length, "one thread")
      for _, threads in ipairs { 2, 4 } do
        assert.same(alone.moves, puzzle:solve({ threads = threads }).moves)
      end
    end)
  end

  local puzzle = assert(gadgets:load(GADGETS))

  it("count the same positions", function()
    local alone = gp.analyze(puzzle, { threads = 1, max_moves = 13 })
    assert.is_true(alone.reachable > 70000)
    assert.same(alone, gp.analyze(puzzle, { threads = 4, max_moves = 13 }))
  end)

  it("stop and start again between slices", function()
    local search <close> = puzzle:search { threads = 4 }
    repeat
    until search:run(0.001)
    agree.on_result(puzzle, search.result, 13, "the search in slices")
  end)

  it("stop at a limit", function()
    local result = puzzle:solve { threads = 4, max_states = 70000 }
    assert.same({ "limit", "states" }, { result.status, result.limit })
    assert.is_true(result.states <= 70000)
  end)

  it("leave a rule's error to the calling thread", function()
    local broken = gadgets:with {
      cells = {
        O = function(piece, flags)
          if piece.kind == "blue" then return "lose" end
          return flags.one_down and error "the second red" or { "remove", set = "one_down" }
        end,
      },
    }
    assert.error_matches(function() broken:solve(GADGETS, { threads = 4 }) end, "the second red")
  end)
end)
