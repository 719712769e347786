local agree = require "spec.support.agree"
local canvas = require "spec.reference.canvas"
local gp = require "gridpuzzle"
local inputs = require "spec.support.inputs"
local judge_text = require "spec.support.judge_text"
local levels = require "spec.reference.levels"
local reference = require("spec.reference.rules").marbles
local search = require "spec.reference.search"
local board = require "spec.support.picture"
local seeds = require "spec.support.seeds"
local steps = require "spec.support.steps"

local NO_LIMIT = { max_moves = math.huge }

local function tilts(result) return result.moves and table.concat(result.moves) end

-- Red goes down a staircase, one step to a tilt, and blue is walled in.
local function staircase(length)
  local stairs, row, col = canvas(length // 2 + 3, length // 2 + 5, nil, "#"), 2, 2
  stairs[2][#stairs[2]], stairs[row][col] = "B", "R"
  for step = 1, length do
    row, col = row + (step + 1) % 2, col + step % 2
    stairs[row][col] = step == length and "O" or "."
  end
  return stairs:level()
end

describe("solve_marbles", function()
  it("gives the tilts, their number and the positions seen", function()
    local result = gp.solve_marbles(inputs.two_tilts)
    assert.is_true(result.states >= 3)
    assert.same(
      { status = "solved", length = 2, moves = { "R", "D" }, states = result.states },
      result
    )
  end)

  -- Each board has another answer under the mistake that it is named for.
  for _, case in ipairs {
    { "allows no eleventh tilt", staircase(11), nil },
    { "allows a tenth tilt", staircase(10), ("RD"):rep(5) },
    { "counts tilts, not positions taken", board "##### #R.B# #.O.# #####", "RD" },
    { "lets blue follow red into the hole", board "##### #...# #ORB# #####", "ULD" },
    { "searches on after blue drops", board "##### #R..# #OB.# #####", "D" },
    { "remembers where blue was, too", board "##### #B.O# #.R.# #####", "DRU" },
    {
      "remembers pairs, where either marble has been before",
      board "##### #.R## #O#B# #####",
      "LD",
    },
    { "remembers pairs, where both have", board "###### #...O# #B#R## ######", "ULDR" },
    { "keeps the rear marble behind", board "##### #R#O# #..B# #####", nil },
    { "takes the first of L, R, U, D", inputs.two_ways, "RD" },
    { "takes a missing wall for a wall", board "R.. B#O", "RD" },
  } do
    it(case[1], function() assert.equal(case[3], tilts(assert(gp.solve_marbles(case[2])))) end)
  end

  it("tells a board that needs more tilts from one that cannot be won", function()
    local result = gp.solve_marbles(inputs.eleven_tilts)
    assert.same({ "limit", "moves" }, { result.status, result.limit })
    assert.equal(11, gp.solve_marbles(inputs.eleven_tilts, { max_moves = 11 }).length)
    assert.equal("limit", gp.solve_marbles(inputs.eleven_tilts, { max_states = 1000 }).status)
    assert.equal("unsolvable", gp.solve_marbles(inputs.hopeless).status)
  end)

  it("gives the reference's very tilts, from text, messy text and tables", function()
    local tally = seeds(600, function(note)
      local level = note(levels.marbles())
      local moves, text = search.solve(reference(level)), judge_text.marbles(level)
      local expected = moves and table.concat(moves)
      local messy = "\u{FEFF}Sample Input 1\r\n" .. text:lower():gsub("\n", " \r\n\r\n")
      for form, input in pairs { text = text, messy = messy, table = level } do
        local result, limited = gp.solve_marbles(input, NO_LIMIT), gp.solve_marbles(input)
        agree.equal(expected, tilts(result), "the tilts from %s", form)
        agree.equal(moves and "solved" or "unsolvable", result.status, "the status from %s", form)
        agree.equal(moves and #moves <= 10 and expected or nil, tilts(limited), "ten tilts at most")
        if moves and #moves > 10 then agree.equal("moves", limited.limit, "the limit") end
      end
      return not moves and "unsolvable" or #moves > 10 and "long" or "short"
    end)
    assert.is_true(tally.unsolvable > 0 and tally.long > 0 and tally.short > 0)
  end)

  it("gives the reference's very tilts on large and narrow boards", function()
    local sizes = { { 16, 16 }, { 17, 15 }, { 1, 40 }, { 300, 2 }, { 3, 1024 }, { 24, 24 } }
    local tally = seeds(24, function(note)
      local size = sizes[math.random(#sizes)]
      local level = note(canvas(size[1], size[2]):scatter("RBO"):sprinkle("#", 0.25):level())
      local moves = search.solve(reference(level))
      local result = gp.solve_marbles(judge_text.marbles(level), NO_LIMIT)
      agree.equal(moves and table.concat(moves), tilts(result), "the tilts")
      return result.status
    end)
    assert.is_true(tally.solved > 0 and tally.unsolvable > 0)
  end)

  it("solves a board of more than 250 by 250", function()
    local result = gp.solve_marbles(judge_text.marbles(staircase(520)), NO_LIMIT)
    assert.equal(("RD"):rep(260), tilts(result))
  end)

  it("returns what is wrong with a board, and raises on misuse", function()
    local result, message = gp.solve_marbles "1 3\nR.O"
    assert.is_nil(result)
    assert.matches("no blue marble", message)
    assert.error_matches(function() gp.solve_marbles(7) end, "solve_marbles: .*not 7")
    assert.error_matches(
      function() gp.solve_marbles(inputs.two_tilts, { max_tilts = 3 }) end,
      'unknown option "max_tilts" %(known: .*max_moves'
    )
  end)
end)

describe("marbles_steps", function()
  it("tells what it visits and why it rejects, with where the marbles are", function()
    local told = {}
    for step in gp.marbles_steps(board "##### #R.B# #.O.# #####") do
      local red = step.red and table.concat(step.red, ",") or "gone"
      told[#told + 1] = ("%s %s %s %s"):format(
        step.event,
        step.move or "-",
        red,
        step.reason or "-"
      )
    end
    assert.same({
      "visit - 2,2 -",
      "visit L 2,2 -",
      "visit R 2,3 -",
      "reject U 2,2 nothing moves",
      "visit D 3,2 -",
      "reject L 2,2 nothing moves",
      "reject R 2,3 seen",
      "reject U 2,2 nothing moves",
      "reject D 2,2 blue fell",
      "reject L 2,2 seen",
      "reject R 2,3 nothing moves",
      "reject U 2,3 nothing moves",
      "visit D gone -",
      "end - gone -",
    }, told)
  end)

  it("visits the reference's positions in its order, and ends with what solve returns", function()
    seeds(60, function(note)
      local level = note(levels.marbles())
      local positions, visited = search.explore(reference(level), nil, true), 0
      for step in gp.marbles_steps(level, NO_LIMIT) do
        if step.event == "visit" then
          visited = visited + 1
          local expected = positions[visited]
          agree.equal(expected.depth, step.depth, "the depth of visit %d", visited)
          agree.equal(expected.by, step.move, "the tilt of visit %d", visited)
          for _, marble in ipairs(expected.state.marbles) do
            local cell = step[marble.kind == "R" and "red" or "blue"] or {}
            agree.equal(true, cell[1] == marble.row and cell[2] == marble.col, "visit %d", visited)
          end
        elseif step.event == "end" then
          local result = gp.solve_marbles(level, NO_LIMIT)
          assert.same({ result.status, result.moves }, { step.result.status, step.result.moves })
        end
      end
      agree.equal(
        search.first_win(positions) or positions[#positions],
        positions[visited],
        "the last"
      )
    end)
  end)

  it("stops at ten tilts, too", function()
    assert.equal("moves", steps.result(gp.marbles_steps(inputs.eleven_tilts)).limit)
    assert.equal(11, steps.result(gp.marbles_steps(inputs.eleven_tilts, NO_LIMIT)).length)
  end)

  it("gives steps that stay valid after the loop", function()
    local second = steps.collect(gp.marbles_steps(inputs.two_tilts))[3]
    collectgarbage()
    assert.same({ red = { 2, 2 }, blue = { 4, 2 } }, second.from)
    assert.equal("######\n#...R#\n####.#\n#.B#O#\n######", second:draw())
  end)

  it("can be interleaved", function()
    local first, second = gp.marbles_steps(inputs.two_ways), gp.marbles_steps(inputs.two_ways)
    for _, expected in ipairs(steps.collect(gp.marbles_steps(inputs.two_ways))) do
      assert.same(expected, first())
      assert.same(expected, second())
    end
    assert.is_nil(first())
  end)

  it("frees its search when the loop is left", function()
    local next_step, _, _, closer = gp.marbles_steps(inputs.eleven_tilts)
    for _ in next_step, nil, nil, closer do -- luacheck: ignore 512
      break
    end
    assert.error_matches(next_step, "this search is closed")
  end)

  it("raises on a bad board", function()
    assert.error_matches(function() gp.marbles_steps "1 3\nR.O" end, "marbles_steps: .*no blue")
  end)
end)

describe("marbles_replay", function()
  it("goes through a solution, given as a list or a string", function()
    for _, moves in ipairs { { "R", "D" }, "RD", "R D" } do
      local all = steps.collect(gp.marbles_replay(inputs.two_tilts, moves))
      assert.same(
        { "move", "R", 1, { 2, 5 } },
        { all[1].event, all[1].move, all[1].depth, all[1].red }
      )
      assert.is_nil(all[2].red)
      assert.same({ status = "solved", length = 2 }, all[3].result)
    end
  end)

  for _, case in ipairs {
    { "R", { status = "unfinished", length = 1 } },
    { "RU", { status = "illegal", length = 1, at = 2, reason = "nothing moves" } },
    { "LD", { status = "illegal", length = 1, at = 2, reason = "blue fell" } },
    { "RDL", { status = "illegal", length = 2, at = 3, reason = "the puzzle is already won" } },
    { "left", { status = "illegal", length = 0, at = 1, reason = "a move is L, R, U or D" } },
  } do
    it(
      "judges " .. case[1],
      function() assert.same(case[2], steps.result(gp.marbles_replay(board "R.B .O.", case[1]))) end
    )
  end

  it("raises on moves that are no strings", function()
    assert.error_matches(
      function() gp.marbles_replay(inputs.two_tilts, { "R", 2 }) end,
      "moves%[2%]"
    )
  end)
end)
