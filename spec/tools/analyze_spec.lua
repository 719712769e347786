-- The counts on random levels are in the specs of bundled and of random rules.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"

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
    local beyond = gp.analyze(ladder(2000)).shortest_solutions
    assert.is_true(beyond > 1e300 and beyond < math.huge)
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

  it("keeps titles and pictures text", function()
    local dot = gp.dot(load("gadgets", '; "a" &lt; \\N\nR\\\n.O\n#B'))
    assert.matches([[label="\"a\" &amp;lt; \\N";]], dot, 1, true)
    assert.matches([[label="R\\\l.O]], dot, 1, true)
  end)
end)
