local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local reference = require("spec.reference.rules").gadgets
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"

local gadgets = gp.rules "gadgets"
local unglued = gadgets:with { cells = { ["~"] = "pass" } }

local function compare(before, after, level, options)
  return gp.compare(before, after, { level }, options)[1]
end

describe("compare", function()
  local walled = gadgets:with { cells = { ["~"] = "block" } }
  for _, case in ipairs {
    { gadgets, unglued, "R.O#B", {} },
    { gadgets, unglued, "R~O#B", { "shorter" } },
    { unglued, gadgets, "R~O#B", { "longer", "broken" }, 2, "it ends without a win" },
    { gadgets, walled, "R~O#B", { "unsolvable", "broken" }, 1, "nothing moves" },
    { walled, gadgets, "R~O#B", { "solvable" } },
    { gadgets, unglued, "R..#B\n~#.##\n..O##", { "not unique" } },
    { unglued, gadgets, "R..#B\n~#.##\n..O##", { "unique" } },
    { gadgets, gp.rules "marbles", "R~O#B", { "invalid" } },
    { gp.rules "marbles", gadgets, "R~O#B", { "valid" } },
  } do
    it("finds a level " .. (case[4][1] or "unchanged"), function()
      local comparison = compare(case[1], case[2], case[3])
      assert.same(
        { case[4], case[5], case[6] },
        { comparison.changes, comparison.breaks_at, comparison.reason }
      )
    end)
  end

  it("names each level, and goes on past a bad one", function()
    local compared = gp.compare(gadgets, unglued, gp.parse_pack "; bad\nR?\n\nR~O#B")
    assert.same(
      { "bad", "invalid", {} },
      { compared[1].name, compared[1].after.status, compared[1].changes }
    )
    assert.matches("line 2, column 2", compared[1].before.message)
    assert.same(
      { "level 2", 2, 1 },
      { compared[2].name, compared[2].before.length, compared[2].after.length }
    )
  end)

  it("claims no change that a limit hides", function()
    local comparison = compare(gadgets, unglued, "R~O#B", { max_moves = 1 })
    assert.same(
      { "limit", "solved", {} },
      { comparison.before.status, comparison.after.status, comparison.changes }
    )
  end)

  it("sees no change in a sum that rounds otherwise, or in a tie that falls otherwise", function()
    local function tolled(tolls, moves)
      return gp.define {
        start = function() return 0 end,
        moves = function(at) return at == 0 and moves or { "on" } end,
        apply = function(at, move) return move == "leap" and 2 or at + 1 end,
        cost = function(_, move) return tolls[move] end,
        won = function(at) return at == 2 end,
      }
    end
    local steps = tolled({ step = 0.1, on = 0.2 }, { "step" })
    local both = tolled({ step = 0.1, on = 0.2, leap = 0.3 }, { "step", "leap" })
    local others = tolled({ step = 0.15, on = 0.15, leap = 0.1 + 0.2 }, { "leap", "step" })
    assert.same({}, compare(both, others, "o").changes)
    assert.same({ "shorter", "not unique" }, compare(steps, both, "o").changes)
  end)

  it("proves what it can from the best solution that a limit leaves", function()
    local level = "R~O#B\nsolution: R R"
    local glued = compare(gadgets, walled, level, { max_states = 1 })
    assert.same({ "limit", 2 }, { glued.before.status, glued.before.best.length })
    assert.same({ "unsolvable", "broken" }, glued.changes)
    assert.same({ "solvable" }, compare(walled, gadgets, level, { max_states = 1 }).changes)
    assert.same({}, compare(gadgets, gadgets, level, { max_states = 1 }).changes)
  end)

  it("calls a level longer or shorter only where the bounds do not overlap", function()
    local level = "R~~~O#B\nsolution: R R R R"
    local function changes(before, after, most)
      return compare(before, after, level, { max_moves = most }).changes
    end
    assert.same({ "shorter" }, changes(gadgets, unglued, 1))
    assert.same({ "longer", "broken" }, changes(unglued, gadgets, 1))
    assert.same({}, changes(gadgets, gadgets, 1))
  end)

  it("sees no change between two solutions that are not proved shortest", function()
    local sliding = gp.rules "sliding"
    local comparison =
      compare(sliding, sliding:with { heuristic = false }, "867\n254\n301", { any = true })
    assert.same({ false, {} }, { comparison.after.shortest, comparison.changes })
    assert.is_nil(comparison.after.shortest_solutions)
  end)

  it("sees a change of cost", function()
    local function costing(amount) return gp.rules("sliding"):with { cost = amount } end
    assert.same({ "dearer" }, compare(costing(1), costing(2), "01").changes)
    assert.same({ "cheaper" }, compare(costing(2), costing(1), "01").changes)
  end)

  it("agrees with the reference on random levels", function()
    local plain = gadgets:with { cells = { ["~"] = "pass", ["/"] = "pass", ["\\"] = "pass" } }
    local tally = seeds(200, function(note)
      local level, bare = note { rows = levels.gadgets().rows }, { rows = {} }
      for row, text in ipairs(level.rows) do
        bare.rows[row] = text:gsub("[~/\\]", ".")
      end
      local comparison, model = compare(gadgets, plain, level), reference(bare)
      for side, solved in pairs { before = reference(level), after = model } do
        local moves, count = search.solve(solved)
        assert.same(
          { moves and #moves, count },
          { comparison[side].length, comparison[side].shortest_solutions }
        )
      end
      local state, breaks_at = model.start, nil
      for index, move in ipairs(comparison.before.moves or {}) do
        state = model.won(state) and state or search.play(model, { move }, state)
        breaks_at = not state and index or not model.won(state) and index + 1 or nil
        if not state then break end
      end
      assert.equal(breaks_at, comparison.breaks_at)
      return breaks_at and "broken"
    end)
    assert.is_true(tally.broken > 0)
  end)

  it("raises on misuse", function()
    assert.error_matches(function() gp.compare("tilt", gadgets, {}) end, "before must be rules")
    assert.error_matches(function() gp.compare(gadgets, gadgets, "RBO") end, "a list of levels")
  end)
end)
