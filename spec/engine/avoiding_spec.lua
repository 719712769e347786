-- Avoiding with a kind. Without one, the specs of puzzles and of random rules cover it.
local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local seeds = require "spec.support.seeds"
local skating = require "spec.support.skating"

local function losing_for(kind, otherwise)
  return function(piece) return piece.kind == kind and "lose" or otherwise end
end

describe("avoiding, for one kind of piece,", function()
  it("is the same as a rule by which that kind loses there", function()
    local gadgets = gp.rules "gadgets"
    local changed = {}
    for _, kind in ipairs { "red", "blue" } do
      changed[kind] = gadgets:with { cells = { ["~"] = losing_for(kind, "stop") } }
    end
    local tally = seeds(80, function(note)
      local level, kind = note(levels.gadgets()), math.random(2) == 1 and "red" or "blue"
      local puzzle = assert(gadgets:load(level))
      local got = gp.analyze(puzzle:avoiding { "~", kind = note(kind) })
      assert.same(gp.analyze(changed[kind]:load(level)), got)
      assert.equal(got.length, puzzle:avoiding({ "~", kind = kind }):solve().length)
      local all = gp.analyze(puzzle:avoiding "~").reachable
      return all < got.reachable and got.reachable < gp.analyze(puzzle).reachable and "between"
    end)
    assert.is_true(tally.between > 0)
  end)

  it("tells apart kinds that the search would otherwise swap", function()
    local puzzle =
      assert(gp.rules("ricochet"):load "+#+#+#+#+\n#R G r .#\n+ + + + +\n#. . . B#\n+#+#+#+#+")
    local function length(...) return puzzle:avoiding(...):solve().length end
    local changed = gp.rules("ricochet"):with { cells = { ["."] = losing_for("green", "pass") } }
    assert.equal(changed:solve(puzzle.level).length, length { ".", kind = "green" })
    assert.equal(2, length { 1, 4, kind = "blue" })
    assert.is_true((length { 1, 4, kind = "green" } or math.huge) > 2)
    assert.equal(length { 1, 4 }, length({ 1, 4, kind = "green" }, { 1, 4, kind = "blue" }))
  end)

  it("goes by the character that is drawn, under gp.define", function()
    local puzzle = assert(require("spec.support.sorting"):load "CBA")
    assert.same({ "2", "1", "2" }, puzzle:avoiding({ 1, 1, kind = "B" }):solve().moves)
    assert.same({ "1", "2", "1" }, puzzle:avoiding({ 1, 3, kind = "B" }):solve().moves)
  end)

  it("goes by a piece's character, under gp.grid", function()
    local puzzle = assert(skating.rules.grid:with({ pieces = "@o" }):load "@.\n.t")
    assert.same({ "D", "R" }, puzzle:avoiding({ 1, 2, kind = "@" }):solve().moves)
    assert.same({ "R", "D" }, puzzle:avoiding({ 1, 2, kind = "o" }):solve().moves)
    assert.error_matches(function() puzzle:avoiding { 1, 2, kind = "t" } end, 'one of "@", "o"')
  end)

  it("raises on a kind that the rules lack", function()
    local puzzle = assert(gp.rules("marbles"):load "RO#B")
    assert.error_matches(
      function() puzzle:avoiding { "O", kind = "rde" } end,
      'the kind must be one of "blue", "red", not "rde"'
    )
  end)
end)
