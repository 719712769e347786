-- Avoiding with a kind. Without one, the specs of puzzles and of random rules cover it.
local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local seeds = require "spec.support.seeds"
local skating = require "spec.support.skating"

local function losing_for(kind, otherwise)
  return function(piece) return piece.kind == kind and "lose" or otherwise end
end

describe("avoiding a cell keeps from passing over it", function()
  local function moves(rules, level, ...)
    local puzzle = assert(rules:load(level))
    local plain = puzzle:solve()
    local result = puzzle:avoiding(...):solve()
    assert.same(plain, puzzle:solve())
    return table.concat(result.moves or { result.status }, " ")
  end

  local function sliding(slide)
    return gp.grid {
      pieces = "@",
      floors = "E~",
      move = function(board) slide(board:find "@", board:choose { "L", "R", "U", "D" }) end,
      win = function(board) return board:find("@").floor == "E" end,
    }
  end

  for name, slide in pairs {
    ["a slide by last_free"] = function(from, heading) from:move_to(from:last_free(heading)) end,
    ["a slide by single steps"] = function(at, heading)
      while at:next(heading):is "." do
        at:move_to(at:next(heading))
        at = at:next(heading)
      end
    end,
    ["a slide that sets its piece anew"] = function(from, heading)
      local to = from
      while to:next(heading):get() == "." do
        to = to:next(heading)
      end
      from:set "."
      to:set "@"
    end,
  } do
    it(name, function()
      assert.equal("D R U", moves(sliding(slide), "@~E\n...", "~"))
      assert.equal("unsolvable", moves(sliding(slide), "@~E", { "~", kind = "@" }))
      assert.equal("R", moves(sliding(slide), "@.E\n.~.", "~"))
    end)
  end

  it("a car, but not one that is on it already", function()
    local rush_hour = gp.rules "rush_hour"
    assert.equal("unsolvable", moves(rush_hour, "AA....\n......", { 1, 3 }))
    assert.equal("1,1:R4", moves(rush_hour, "AA....\n......", { 1, 2 }))
  end)

  it("a block, which goes round", function()
    local blocks = gp.rules "blocks"
    assert.equal("unsolvable", moves(blocks, "A-.\ngoal: 1 3", "-"))
    assert.equal("1,1:DRRU", moves(blocks, "A-.\n...\ngoal: 1 3", "-"))
    assert.equal("1,1:R", moves(blocks, "AA.\ngoal: 1 2", { 1, 2 }))
  end)

  it("a block under rules that never ask what is avoided", function()
    local function move(board)
      local block = board:choose_block()
      block:lift()
      while block:next("R"):fits() do
        block = block:next "R"
      end
      block:put()
    end
    local blocks = gp.rules("blocks"):with { move = move }
    assert.equal("unsolvable", moves(blocks, "AA.-..\ngoal: 1 5", "-"))
    assert.equal("1,1", moves(blocks, "AA....\n.-....\ngoal: 1 5", "-"))
  end)

  it("a bird that falls", function()
    local level = "R.\n#.\n#.\n#.\n#E\n##"
    assert.equal("R:R", moves(gp.rules "snakebird", level, { 6, 1 }))
    assert.equal("unsolvable", moves(gp.rules "snakebird", level, { 3, 2 }))
  end)

  it("no piece that jumps", function()
    local jumper = sliding(function(from, heading)
      local to = from:next(heading):next(heading)
      if to:is "." then from:move_to(to) end
    end)
    assert.equal("R", moves(jumper, "@~E", "~"))
    assert.equal("1,1:R", moves(gp.rules "peg", "oo.", { 1, 2 }))
  end)
end)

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

  it("takes a piece's character for the cell on which it starts", function()
    local puzzle = assert(gp.rules("marbles"):load "RB.O\n#.##")
    assert.same(puzzle:avoiding({ 1, 2 }):solve(), puzzle:avoiding("B"):solve())
    assert.are_not.same(puzzle:solve(), puzzle:avoiding("B"):solve())
  end)

  it("is refused by rules of gp.define that draw nothing", function()
    local puzzle = assert(skating.rules.define:with({ draw = false }):load "@.t")
    assert.error_matches(function() puzzle:avoiding { 1, 2 } end, "need `draw`")
  end)

  it("raises on a kind that the rules lack", function()
    local puzzle = assert(gp.rules("marbles"):load "RO#B")
    assert.error_matches(
      function() puzzle:avoiding { "O", kind = "rde" } end,
      'the kind must be one of "blue", "red", not "rde"'
    )
  end)
end)
