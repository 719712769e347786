-- Each search has layers of tens of thousands of positions, which is where threads are started.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"

local function level(picture, properties)
  local rows = {}
  for row in picture:gmatch "[^|]+" do
    rows[#rows + 1] = row
  end
  return { rows = rows, properties = properties }
end

local TILT = level(
  "....B..###|....##....|#...B#...#|....G...##|...#O#.##.|"
    .. "##..#.G#..|.......##.|.#.#..GB.#|.B##......|.......#.."
)
local GADGETS =
  level("k....#.#1|.R..#....|.1......~|..D.#.#/.|....##...|........#|#O#.B#..B|.#.R.#..B|x......~B")
local ATOMIX = level(
  "....#...|#3....#2|.#.#.#.#|....#...|..#.....|.#...4..|.###.#..|1..5..#.",
  { molecule = "12/34" }
)
local SOKOBAN = level "--$.@---|--------|-.$.----|-$---.-#|--------|-$------|--------"

local CASES = {
  { "tilts", gp.rules "tilt", TILT, length = 36 },
  { "tilts over gadgets", gp.rules("gadgets"):with { count = false }, GADGETS, length = 15 },
  { "chosen pieces", gp.rules "atomix", ATOMIX, length = 26 },
  { "pushes", gp.rules "sokoban", SOKOBAN, length = 25 },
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

  it("count the same positions", function()
    local puzzle = assert(gp.rules("atomix"):load(ATOMIX))
    local alone = gp.analyze(puzzle, { threads = 1, max_moves = 15 })
    assert.is_true(alone.reachable > 100000)
    assert.same(alone, gp.analyze(puzzle, { threads = 4, max_moves = 15 }))
  end)

  local puzzle = assert(CASES[2][2]:load(GADGETS))

  it("stop and start again between slices", function()
    local search <close> = puzzle:search { threads = 4 }
    repeat
    until search:run(0.001)
    assert.same(puzzle:solve({ threads = 1 }).moves, search.result.moves)
  end)

  it("stop at a limit", function()
    local result = puzzle:solve { threads = 4, max_states = 150000 }
    assert.same({ "limit", "states" }, { result.status, result.limit })
    assert.is_true(result.states <= 150000)
  end)

  it("leave a rule's error to the calling thread", function()
    local broken = CASES[2][2]:with {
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
