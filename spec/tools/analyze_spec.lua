-- The counts on random levels are in the specs of bundled and of random rules.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"
local skating = require "spec.support.skating"
local solutions_of = require "spec.reference.solutions"

-- Right first is a trap; down first wins.
local TRAP = "; Trap\nR>.\n.##\n.O#\n##B"

local function load(rules, text) return assert(gp.rules(rules):load(text)) end

-- Each of so many steps can be taken in two ways.
local function ladder(length)
  return gp.define({
    start = function() return 0 end,
    moves = function() return { "a", "b" } end,
    apply = function(step) return step + 1 end,
    won = function(step) return step == length end,
  }):load()
end

describe("analyze", function()
  it(
    "counts positions, dead ends and solutions, and finds the first trap",
    function()
      assert.same({
        status = "solved",
        length = 2,
        moves = { "D", "R" },
        complete = true,
        states = 4,
        reachable = 4,
        dead_ends = 1,
        shortest_solutions = 1,
        first_trap = 1,
        trap_moves = { "R" },
        difficulty = 2,
      }, gp.analyze(load("gadgets", TRAP)))
    end
  )

  it("counts from another position", function()
    local puzzle = load("gadgets", TRAP)
    local analysis = gp.analyze(puzzle, { from = puzzle:apply(puzzle.start, "R") })
    assert.same(
      { "unsolvable", 0, 0 },
      { analysis.status, analysis.first_trap, analysis.shortest_solutions }
    )
  end)

  it("gives a start that is won one solution of no moves", function()
    local analysis = gp.analyze(load("sokoban", "@*-"))
    assert.same({ 0, 1, 1 }, { analysis.length, analysis.shortest_solutions, analysis.reachable })
  end)

  it("finds the 181,440 positions of the 8-puzzle, and tells of its progress", function()
    local told = {}
    local function progress(states) told[#told + 1] = states end
    local analysis = gp.analyze(load("sliding", "867\n254\n301"), { progress = progress })
    assert.same({ 181440, 0, 31 }, { analysis.reachable, analysis.dead_ends, analysis.length })
    assert.equal(181440, told[#told])
  end)

  it("keeps a huge count exact while it can, and then rounds it", function()
    local exact, huge = gp.analyze(ladder(52)), gp.analyze(ladder(200))
    assert.same(
      { 1 << 52, "integer" },
      { exact.shortest_solutions, math.type(exact.shortest_solutions) }
    )
    assert.same(
      { 2.0 ^ 200, "float" },
      { huge.shortest_solutions, math.type(huge.shortest_solutions) }
    )
    assert.equal(math.huge, gp.analyze(ladder(2000)).shortest_solutions)
  end)

  for kind, rules in pairs(skating.rules) do
    it("has the reference's difficulty and solutions, under " .. kind, function()
      local tally = seeds(60, function(note)
        local level, most = note(skating.level()), math.random(0, 3)
        local positions = search.explore(skating.model(level))
        search.measure(positions)
        local solutions, chance = solutions_of(positions[1])
        local analysis = gp.analyze(rules:load(level), { solutions = most })
        for index, moves in ipairs(analysis.solutions) do
          analysis.solutions[index] = table.concat(moves, " ")
        end
        assert.same({ table.unpack(solutions, 1, most) }, analysis.solutions)
        if chance == 0 then return assert.is_nil(analysis.difficulty) and nil end
        assert.near(-math.log(chance, 2), analysis.difficulty, 1e-9)
        return #solutions > 1 and "several"
      end)
      assert.is_true(tally.several > 0)
    end)

    it("tells whether the intended solution is the shortest, under " .. kind, function()
      local function intended(solution)
        local analysis = gp.analyze(rules:load("@.t\n...\nsolution: " .. solution))
        return { analysis.intended, analysis.intended_length, analysis.intended_fault }
      end
      assert.same({ "shortest", 1 }, intended "R")
      assert.same({ "longer", 3 }, intended "D R U")
      assert.same({ "longer", 3 }, intended "drU")
      assert.same({ "broken", nil, "it ends without a win" }, intended "DR")
      assert.same({ "broken", nil, "move 2 is illegal: nothing moves" }, intended "DD")
      assert.same({ "broken", nil, "move 2 is illegal: the puzzle is already won" }, intended "RD")
      assert.is_nil(gp.analyze(rules:load "@.t").intended)
    end)
  end

  it("has a difficulty for a solution whose chance no float can hold", function()
    local corridor = "@" .. ("-"):rep(1000) .. "$.\n" .. ("-"):rep(1001) .. "##"
    local analysis = gp.analyze(load("sokoban", corridor))
    assert.near(1 + 1000 * math.log(3, 2), analysis.difficulty, 1e-6)
  end)

  it("says at once why a level is hopeless, and counts a part of it", function()
    local analysis = gp.analyze(load("sliding", "2134\n5678\n9ABC\nDEF0"), { max_states = 50 })
    assert.same({ "unsolvable", false }, { analysis.status, analysis.complete })
    assert.is_string(analysis.reason)
  end)

  it("passes on the warnings about its rules", function()
    local rules = skating.rules.define:with { unsolvable = function() return "never" end }
    local puzzle = rules:load "@.t"
    local warnings = gp.analyze(puzzle).warnings
    assert.matches("unsolvable", warnings[1])
    assert.same(warnings, select(3, gp.dot(puzzle)))
    assert.same(warnings, gp.map(puzzle).warnings)
    assert.same(warnings, select(3, gp.merge(rules, { "@.t" })))
    assert.same(warnings, gp.generate(rules, { max_tries = 1 }).warnings)
    assert.same(warnings, select(2, gp.tidy(rules, { "@.t" }))[1].warnings)
    assert.same(warnings, select(2, gp.export(rules, { "@.t" }))[1].warnings)
    assert.same(warnings, gp.compare(rules, rules, { "@.t" })[1].after.warnings)
  end)

  it("gives no first trap while a nearer one may be hidden", function()
    local puzzle = load("marbles", "R....\n###..\n.#..#\n.B.#.\n#O...")
    assert.equal(2, gp.analyze(puzzle).first_trap)
    local cut = gp.analyze(puzzle, { max_moves = 7 })
    assert.same({ true }, { cut.dead_ends > 0, cut.first_trap, cut.trap_moves })
  end)

  for _, name in ipairs { "gadgets", "sokoban", "rush_hour" } do
    it("marks counts that a limit cut short, and never overstates them, under " .. name, function()
      local tally = seeds(40, function(note)
        local level = note(levels[name]())
        local model, puzzle = references[name](level), load(name, level)
        local counts = search.count(search.explore(model))
        local by_states = { max_states = math.random(counts.reachable) }
        local analysis =
          gp.analyze(puzzle, math.random(2) == 1 and by_states or { max_moves = math.random(0, 6) })
        agree.equal(analysis.limit == nil, analysis.complete, "complete")
        for count in ("reachable dead_ends shortest_solutions"):gmatch "%S+" do
          agree.equal(true, analysis[count] <= counts[count], "%s is a lower bound", count)
          if analysis.complete then agree.equal(counts[count], analysis[count], count) end
        end
        if analysis.status ~= "limit" then
          agree.on_result(puzzle, analysis, counts.length, "analyze")
        end
        if analysis.trap_moves then
          agree.equal(counts.first_trap, analysis.first_trap, "the first trap")
          model.start = assert(search.play(model, analysis.trap_moves))
          agree.equal(nil, search.solve(model), "a solution from the trap")
        end
        return analysis.complete and "whole" or "cut"
      end)
      assert.is_true(tally.whole > 0 and tally.cut > 0)
    end)
  end
end)

describe("dot", function()
  it(
    "draws each position and move, with the best moves bold",
    function()
      assert.equal(
        table.concat({
          "digraph positions {",
          '  label="";',
          '  node [shape=box, style=filled, fontname="monospace"];',
          '  1 [label="OR>#B\\l1 to go\\l", fillcolor=white, peripheries=2];',
          '  1 -> 2 [label="L", style=bold];',
          '  1 -> 3 [label="R"];',
          '  2 [label="O.>#B\\lwon\\l", fillcolor=palegreen];',
          '  3 [label="O.R#B\\l1 to go\\l", fillcolor=white];',
          '  3 -> 2 [label="L", style=bold];',
          "}\n",
        }, "\n"),
        gp.dot(load("gadgets", "OR>#B"))
      )
    end
  )

  for _, name in ipairs { "gadgets", "atomix", "rush_hour" } do
    it("has the reference's positions, moves and dead ends, under " .. name, function()
      seeds(5, function(note)
        local level = note(levels[name]())
        local positions, moves = search.explore(references[name](level)), 0
        for _, position in ipairs(positions) do
          moves = moves + #position.moves
        end
        local dot = gp.dot(load(name, level))
        local function occurrences(pattern) return select(2, dot:gsub(pattern, "")) end
        assert.same(
          { #positions, moves, search.count(positions).dead_ends },
          { occurrences "fillcolor", occurrences "%d %-> %d", occurrences "dead end" }
        )
      end)
    end)
  end

  it("says when it is cut short", function()
    local dot, limit = gp.dot(load("gadgets", TRAP), { max_states = 2 })
    assert.equal("states", limit)
    assert.matches('label="Trap (cut short by the limit on states)"', dot, 1, true)
    assert.matches("undecided", dot)
    assert.not_matches("dead end", dot)
  end)

  it("draws no more positions once its time is up, and no move to one", function()
    local dot, limit = gp.dot(load("gadgets", TRAP), { max_seconds = 0 })
    assert.same({ "seconds", 1 }, { limit, (select(2, dot:gsub("fillcolor", ""))) })
    assert.not_matches("->", dot, 1, true)
  end)

  it("spells out control characters and bad UTF-8", function()
    local dot = gp.dot(load("marbles", { name = "a\27\255\u{9B}", rows = { "RO#B" } }))
    assert.matches([[label="a\\x1B\\xFF\\xC2\\x9B";]], dot, 1, true)
  end)

  it("keeps titles and pictures text", function()
    local dot = gp.dot(load("gadgets", '; "a" &lt; \\N\nR\\\n.O\n#B'))
    assert.matches([[label="\"a\" &amp;lt; \\N";]], dot, 1, true)
    assert.matches([[label="R\\\l.O]], dot, 1, true)
  end)
end)
