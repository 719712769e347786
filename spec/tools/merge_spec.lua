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

  it("keeps levels that differ only in which cell is which", function()
    assert.equal(2, kept_of(gp.rules "gadgets", "~R.O#B\n\n*R.O#B"))
    assert.equal(2, kept_of(gp.rules "gadgets", ".RO#B\n\n.RO#B\nunder: 1 2 x"))
  end)

  it("returns what is wrong with a level", function()
    local kept, message = gp.merge(gp.rules "marbles", gp.parse_pack "RBO\n\n; bad\nRB")
    assert.is_nil(kept)
    assert.matches('level "bad", line 4', message)
  end)
end)
