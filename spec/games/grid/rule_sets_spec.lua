-- What the bundled rule sets owe beyond the suite in spec/rules/.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"
local judge_text = require "spec.support.judge_text"
local levels = require "spec.reference.levels"
local map = require "gridpuzzle.engine.map"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"

local equal, random = agree.equal, math.random

describe("the rules snake", function()
  local rules = gp.rules "snake"
  local TURNED = {
    L = { R = "U", U = "L", L = "D", D = "R" },
    D = { R = "D", D = "L", L = "U", U = "R" },
  }

  -- Runs of one turn make the snake curl up, and so meet its own body.
  local function random_game()
    local game, time, side = { size = random(2, 7), apples = {}, turns = {} }, 0, "D"
    local share = random()
    for cell = 1, game.size * game.size - 1 do
      if random() < share then
        table.insert(game.apples, { cell // game.size + 1, cell % game.size + 1 })
      end
    end
    for index = 1, random(12) do
      time = time + random(math.max(game.size - index, 1))
      game.turns[index], side = { time, side }, random(5) == 1 and "L" or "D"
    end
    return game
  end

  it("die in the same second as solve_snake, when given its headings", function()
    local tally = seeds(150, function(note)
      local game = random_game()
      local text = note(judge_text.snake(game))
      local expected, puzzle = assert(gp.solve_snake(text)), assert(rules:load(text))
      local state, heading, turns = puzzle.start, "R", {}
      for _, turn in ipairs(game.turns) do
        turns[turn[1]] = TURNED[turn[2]]
      end
      -- A replay would stop at the last apple, where the judge's game goes on.
      for time = 1, expected.time - 1 do
        state = assert(puzzle:apply(state, heading))
        heading = turns[time] and turns[time][heading] or heading
      end
      local cause = expected.cause == "wall" and "the snake hits a wall" or "the snake hits itself"
      equal(cause, select(2, puzzle:apply(state, heading)), "the fatal second")
      equal(expected.length, #puzzle:position(state):pieces "@", "the length")
      equal(expected.eaten == #game.apples, puzzle:won(state), "won")
      return expected.cause
    end)
    assert.is_true(tally.wall > 10 and tally.body > 10)
  end)
end)

describe("the rules tiles", function()
  local rules = gp.rules "tiles"

  it("take the path of solve_tiles, and cannot win where that is partial", function()
    local tally = seeds(80, function(note)
      local size, highest, halves = random(7), random(2, 3), {}
      for index = 1, 2 * (size * size - size // 2) do
        halves[index] = random(highest)
      end
      local text = note(judge_text.tiles { size = size, halves = halves })
      local expected, puzzle = assert(gp.solve_tiles(text)), assert(rules:load(text))
      local result = puzzle:solve()
      agree.on_result(
        puzzle,
        result,
        expected.status == "solved" and expected.length - 1 or nil,
        "solve"
      )
      for step in puzzle:replay(result.moves or {}) do
        local row, col = puzzle:position(step.state):find "@"
        local tile = (row - 1) * size - (row - 1) // 2 + (col + 1) // 2
        if step.move then equal(expected.path[step.depth + 1], tile, "step %d", step.depth) end
      end
      return expected.status
    end)
    assert.is_true(tally.solved > 10 and tally.partial > 10)
  end)
end)

describe("the rules snakebird", function()
  local rules = gp.rules "snakebird"

  it("push, fall, sink, teleport and leave as the reference does", function()
    local seen = {}
    seeds(40, function(note)
      local level = note(levels.snakebird())
      local model = references.snakebird(level)
      agree.on_moves(assert(rules:load(level)), (search.explore(model, 25)))
      for event in pairs(model.events) do
        seen[event] = true
      end
    end)
    for event in
      ("push,push several,fall,death,sink,teleport,blocked teleport,leave"):gmatch "[^,]+"
    do
      assert.is_true(seen[event], event)
    end
  end)

  it("refuse a fall through the teleporters that never ends", function()
    local level = { rows = { ".TE", "...", "R..", "#T#", "###" } }
    local puzzle, model = assert(rules:load(level)), references.snakebird(level)
    assert.matches("for ever", select(2, puzzle:apply(puzzle.start, "R:R")))
    agree.on_moves(puzzle, (search.explore(model)))
    assert.is_true(model.events["endless fall"] > 0)
  end)
end)

for _, name in ipairs { "rush_hour", "sliding" } do
  describe("the rules " .. name .. ", with and without their grid", function()
    local fast = gp.rules(name)
    local slow = fast:with { grid = false }

    local function for_puzzles(count, ask)
      return seeds(count, function(note)
        local level, seed = note(levels[name]()), random(1 << 30)
        local answers = {}
        for index, rules in ipairs { slow, fast } do
          math.randomseed(seed)
          answers[index] = { ask(assert(rules:load(level)), rules) }
        end
        assert.same(answers[1], answers[2])
      end)
    end

    local function wander(puzzle)
      local state = puzzle.start
      for _ = 1, random(0, 8) do
        local moves = puzzle:moves(state)
        state = moves[1] and puzzle:apply(state, moves[random(#moves)]) or state
      end
      return state
    end

    it("search on the grid only with it", function()
      for _, rules in ipairs { fast, slow } do
        local puzzle = assert(rules:load(name == "sliding" and "041\n532" or "AA.B\n...B\n...."))
        puzzle:solve()
        assert.equal(rules == fast, not not puzzle.game.grid_game)
      end
    end)

    it("give the same results and hints, from any position", function()
      for_puzzles(15, function(puzzle)
        local from = wander(puzzle)
        return puzzle:solve(), puzzle:solve { from = from }, puzzle:hint(from)
      end)
    end)

    it("meet the same limits", function()
      for_puzzles(
        10,
        function(puzzle)
          return puzzle:solve { max_moves = random(0, 4) }, puzzle:solve { max_states = random(20) }
        end
      )
    end)

    it("store the same positions in the same order", function()
      for_puzzles(8, function(puzzle)
        local graph <close> = map.new(puzzle.game, wander(puzzle), {})
        local rows = {}
        for id = 1, graph.count do
          local state = graph:state(id)
          rows[id] = ("%s %s %s"):format(state, graph:find(state), graph:distance(id))
        end
        return table.concat(rows, "\n"), graph:moves_to(graph.count)
      end)
    end)

    it("give the tools the same answers", function()
      for_puzzles(4, function(puzzle, rules)
        local pack = { { rows = puzzle.level.rows }, { rows = puzzle.level.rows } }
        return gp.analyze(puzzle),
          gp.analyze(puzzle, { from = wander(puzzle), max_moves = 3 }),
          gp.dot(puzzle, { max_states = 40 }),
          gp.compare(rules, slow, pack),
          gp.merge(rules, pack),
          gp.html(rules, { pack[1] })
      end)
    end)

    it("generate the same levels", function()
      local order = { size = name == "sliding" and { 2, 3 } or { 4, 4 }, length = 4, count = 2 }
      local made = assert(gp.generate(fast, order))
      assert.equal(2, #made.levels)
      assert.same(gp.generate(slow, order), made)
    end)
  end)
end

describe("the largest sliding puzzle, whose keys take several words", function()
  it("has the same positions in the same order with and without its grid", function()
    local graphs = {}
    for index, rules in ipairs { gp.rules "sliding", gp.rules("sliding"):with { grid = false } } do
      local puzzle = assert(rules:load "123456\n789ABC\nDE0FGH\nIJKLMN\nOPQRST\nUVWXYZ")
      graphs[index] = map.new(puzzle.game, puzzle.start, { max_moves = 7 })
    end
    local fast <close>, count = graphs[1], graphs[2].count
    local slow <close> = graphs[2]
    assert.is_true(count > 1000 and fast.count == count)
    for id = 1, count do
      equal(slow:state(id), fast:state(id), "position %d", id)
    end
  end)
end)
