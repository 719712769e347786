local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"
local skating = require "spec.support.skating"
local untidy = require "spec.support.untidy"

local marbles = gp.rules "marbles"

local function tidied(rules, level, options)
  local pack, reports = assert(gp.tidy(rules, { level }, options))
  return table.concat(pack[1].rows, "\n"), reports[1], pack[1]
end

local function confirm(rules, make, model_of, floor)
  local tally = seeds(30, function(note)
    local level = note(make())
    local picture, report, new = tidied(rules, level)
    local before, moves, count = table.concat(level.rows, "\n"), search.solve(model_of(level))
    if not moves then return assert.equal(before, picture) and nil end
    local new_moves, new_count = search.solve(model_of(new))
    assert.same({ #moves, count, #moves }, { #new_moves, new_count, report.length })
    assert.is_nil(untidy(new, model_of, floor))
    local removed = 0
    for at, char in picture:gmatch "()(.)" do
      if char ~= before:sub(at, at) then
        assert.same({ "#", floor or "." }, { before:sub(at, at), char })
        removed = removed + 1
      end
    end
    assert.equal(removed, report.removed)
    return removed < report.walls and "kept" or removed > 0 and "removed"
  end)
  assert.is_true(tally.kept > 0 and tally.removed > 0)
end

describe("tidy", function()
  it("keeps a ragged outline closed, and takes a wall beside an open edge", function()
    local sokoban = gp.rules "sokoban"
    local ragged = "  ####\n###  #\n#@ $.#\n######"
    assert.equal("  ####\n##   #\n#@ $.#\n######", (tidied(sokoban, ragged)))
    assert.equal("@$.\n-  -\n- -", (tidied(sokoban, "@$.\n-# -\n- -")))
  end)

  for kind, rules in pairs(skating.rules) do
    it(
      "leaves only walls that matter, under " .. kind,
      function() confirm(rules, skating.level, skating.model) end
    )
  end

  it(
    "leaves only walls that matter, among gadgets",
    function() confirm(gp.rules "gadgets", levels.gadgets, references.gadgets) end
  )

  it("knows the floor of Sokoban, and thin walls", function()
    assert.equal(
      "#####\n#@$.#\n#   #\n#####",
      (tidied(gp.rules "sokoban", "#####\n#@$.#\n# ###\n#####"))
    )
    local ricochet = "+#+#+#+\n#R r#.#\n+ +#+ +\n#. .#.#\n+#+#+#+"
    assert.equal(
      "+#+#+#+\n#R r#.#\n+ + + +\n#. . .#\n+#+#+#+",
      (tidied(gp.rules "ricochet", ricochet))
    )
  end)

  it("takes another wall and floor", function()
    local level = "@..t\n.x#.\n...."
    assert.equal(
      "@..t\n.##.\n....",
      (tidied(skating.rules.define, level, { wall = "x", floor = "#" }))
    )
  end)

  it("keeps all else of a level, and does not change the one given", function()
    local text = "; A\n; note\n#####\n#R.O#\n#B###\n#####\nunder: 2 2 ~\nauthor: me\n"
    local pack = gp.parse_pack(text)
    local new = gp.tidy(gp.rules "gadgets", pack)
    assert.same({ (text:gsub("B##", "B..")), text }, { gp.format_pack(new), gp.format_pack(pack) })
  end)

  it("keeps a wall that the intended solution leans on", function()
    local level = "@.t#.\n.....\n...#.\n#...."
    assert.equal("@.t#.\n.....\n.....\n#....", (tidied(skating.rules.pieces, level)))
    assert.equal(level, (tidied(skating.rules.pieces, level .. "\nsolution: DRU")))
  end)

  it("keeps a wall whose going would open a cheaper way", function()
    local priced = skating.rules.define:with {
      cost = function(at, move) return at[1] == 1 and move == "R" and 9 or 1 end,
    }
    local level = "@..t\n..#.\n#..#"
    assert.equal("@..t\n....\n#..#", (tidied(skating.rules.define, level)))
    assert.equal(level, (tidied(priced, level)))
  end)

  it("knows the rules' own walls, and the characters that are read as them", function()
    local rules = require "spec.support.walker" 'walls = "X", legend = { ["="] = "X" }'
    assert.equal("XXXXX\n#@E.X\nX...X\nXXXXX", (tidied(rules, "XXXXX\n#@E.X\nXX=#X\nXXXXX")))
  end)

  it("removes only the wall that is named, and refuses a floor that the rules lack", function()
    local rules = require "spec.support.walker" 'walls = "X", thin_walls = true'
    local level = "+-+-+-+-+\n|@ E|X .|\n+-+-+-+-+"
    assert.equal("+-+-+-+-+\n|@ E|. .|\n+-+-+-+-+", (tidied(rules, level, { wall = "X" })))
    local pack, message = gp.tidy(rules, { level }, { floor = "?" })
    assert.is_nil(pack)
    assert.matches('^"%?" cannot be the floor', message)
  end)

  it("leaves what a limit keeps it from testing, and says so", function()
    local level = "#######\n#R....#\n#.###.#\n#B##O.#\n#######"
    local picture, report = tidied(marbles, level, { max_states = 2 })
    assert.same({ level, "states", 0 }, { picture, report.limit, report.removed })
    assert.equal("seconds", select(2, tidied(marbles, level, { max_seconds = 0 })).limit)
  end)

  it("returns what is wrong with a level", function()
    local pack, message = gp.tidy(marbles, gp.parse_pack "RBO\n\n; bad\nRB")
    assert.is_nil(pack)
    assert.matches('level "bad", line 4', message)
  end)
end)
