local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local seeds = require "spec.support.seeds"
local turns = require "spec.reference.turns"

local function kept_of(rules, text) return #assert(gp.merge(rules, gp.parse_pack(text))) end

describe("merge", function()
  it("keeps the first of each, in order, and names those dropped", function()
    local pack = gp.parse_pack "; a\nR.O#B\n\n; b\nRO#B\n\n; c\nB#O.R\n\nRO#B"
    local kept, dropped = gp.merge(gp.rules "marbles", pack)
    assert.same({ pack[1], pack[2] }, kept)
    assert.same({ { name = "c", twin = "a" }, { name = "level 4", twin = "b" } }, dropped)
  end)

  for _, name in ipairs { "marbles", "tilt", "lunar_lockout", "ricochet", "sokoban" } do
    it("drops every rotation and mirror image, under " .. name, function()
      local rules = gp.rules(name)
      local tally = seeds(20, function(note)
        local pack = {}
        for index, rows in ipairs(turns(note(levels[name]()).rows)) do
          pack[index] = { rows = rows }
        end
        if not rules:solve(pack[1]).moves then return end
        assert.equal(1, #gp.merge(rules, pack))
        return "solved"
      end)
      assert.is_true(tally.solved > 0)
    end)
  end

  it("turns arrows and mirrors with the board", function()
    local pack = {}
    for index, rows in ipairs(turns { "R>\\#", "#.~B", "O<.#" }) do
      pack[index] = { rows = rows }
    end
    assert.equal(1, #gp.merge(gp.rules "gadgets", pack))
  end)

  it(
    "drops only exact copies of a level that cannot be won",
    function() assert.equal(2, kept_of(gp.rules "marbles", "R#OB\n\nBO#R\n\nR#OB")) end
  )

  it("keeps a mirror image where the rules have no such symmetry", function()
    local rush_hour = gp.rules "rush_hour"
    assert.equal(2, kept_of(rush_hour, "AA..\n....\n\n.AA.\n...."))
    assert.equal(2, kept_of(rush_hour, ".AA..\nBB...\n\n..AA.\n...BB"))
    assert.equal(1, kept_of(rush_hour, "AA..\nBB..\n\nCC..\nAA.."))
  end)

  it("finds a renamed mirror image among many levels of one skeleton #slow", function()
    local sliding = gp.rules "sliding"
    local pack =
      gp.generate(sliding, { size = { 3, 3 }, length = 8, count = 25, max_states = 99 }).levels
    local cells, transposed = table.concat(pack[25].rows), {}
    local RENAMED = { ["2"] = "4", ["3"] = "7", ["4"] = "2", ["6"] = "8", ["7"] = "3", ["8"] = "6" }
    for col = 1, 3 do
      local column = cells:sub(col, col)
        .. cells:sub(col + 3, col + 3)
        .. cells:sub(col + 6, col + 6)
      transposed[col] = column:gsub(".", RENAMED)
    end
    pack[26] = { name = "copy", rows = transposed }
    assert.same({ { name = "copy", twin = pack[25].name } }, (select(2, gp.merge(sliding, pack))))
  end)

  it("keeps levels that differ only in which cell is which", function()
    assert.equal(2, kept_of(gp.rules "gadgets", "~R.O#B\n\n*R.O#B"))
    assert.equal(2, kept_of(gp.rules "gadgets", ".RO#B\n\n.RO#B\nunder: 1 2 x"))
  end)

  it(
    "keeps levels that differ in a property, and drops one whose property is turned too",
    function()
      local board = "oooo\noooo\noooo\nooo.\noooo"
      local pack = { board, board .. "\nlattice: triangle", board .. "\ngoal: 5 4" }
      assert.equal(3, #gp.merge(gp.rules "peg", pack))
      assert.equal(1, kept_of(gp.rules "peg", "oo.o.\ngoal: 1 5\n\n.o.oo\ngoal: 1 1"))
    end
  )

  it("proves a large mirror image a duplicate, and keeps it if a limit forbids that", function()
    local pack = { "123\n456\n708", "123\n450\n786" }
    assert.equal(1, #gp.merge(gp.rules "sliding", pack))
    assert.equal(2, #gp.merge(gp.rules "sliding", pack, { max_states = 1000 }))
    assert.equal(2, #gp.merge(gp.rules "sliding", pack, { max_moves = 5 }))
  end)

  it("maps no more levels of a shape once one has proved too large", function()
    local map = require "gridpuzzle.engine.map"
    local pack = {
      "1234\n5678\n9ABC\nDE0F",
      "1234\n5678\n9AB0\nDEFC",
      "1234\n5678\n9ABC\nD0EF",
      "1234\n5670\n9AB8\nDEFC",
    }
    local audited = map.audited
    local maps = 0
    map.audited = function(...)
      maps = maps + 1
      return audited(...)
    end
    finally(function() map.audited = audited end)
    assert.equal(4, #gp.merge(gp.rules "sliding", pack, { max_states = 1000 }))
    assert.equal(1, maps)
  end)

  it("tells apart graphs that differ only among dead ends, or only in a cost", function()
    -- From 0, W wins and X enters a ring of six dead ends, in which J jumps ahead.
    local ring = gp.define {
      start = function() return 0 end,
      moves = function(at) return at == 0 and { "W", "X" } or { "N", "J" } end,
      apply = function(at, move, level)
        if move == "J" then return at == 6 and tonumber(level.properties.jump) or nil end
        return move == "W" and -1 or at % 6 + 1
      end,
      cost = function(_, move, level) return move == "J" and tonumber(level.properties.toll) or 1 end,
      won = function(at) return at == -1 end,
    }
    local function kept(line) return #gp.merge(ring, { "o\njump: 2\ntoll: 1", "o\n" .. line }) end
    assert.equal(1, kept "jump: 2\ntoll: 1\nauthor: me")
    assert.equal(2, kept "jump: 3\ntoll: 1")
    assert.equal(2, kept "jump: 2\ntoll: 2")
  end)

  it("does not compare each level with all others of one skeleton #slow", function()
    local played, sliding = 0, gp.rules "sliding"
    local levels_of_five =
      gp.generate(sliding, { size = { 3, 4 }, length = 5, count = 30, max_states = 99 }).levels
    local counting = sliding:with {
      draw = function() played = played + 1 end,
    }
    local function work(count)
      played = 0
      assert.equal(count, #gp.merge(counting, { table.unpack(levels_of_five, 1, count) }))
      return played
    end
    assert.is_true(work(30) - work(20) < work(10))
  end)

  it("keeps a level that it has no time to prove a duplicate", function()
    local pack = gp.parse_pack "R.O#B\n\nB#O.R"
    assert.same(pack, (gp.merge(gp.rules "marbles", pack, { max_seconds = 0 })))
  end)

  it("returns what is wrong with a level", function()
    local kept, message = gp.merge(gp.rules "marbles", gp.parse_pack "RBO\n\n; bad\nRB")
    assert.is_nil(kept)
    assert.matches('level "bad", line 4', message)
  end)
end)
