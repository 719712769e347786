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

-- A variant's step is learned, so it runs far less often than the search meets a position.
local function assert_searched_in_c(variant_of, level)
  -- A counter in a variable would have the checks of purity make many more calls.
  local tally <close> = io.tmpfile()
  local rules = variant_of(function(board, ...)
    tally:write "x"
    return board:super(...)
  end)
  local states = gp.analyze(assert(rules:load(level)), { max_states = 20000 }).states
  local calls = tally:seek()
  assert.is_true(calls > 0 and calls * 10 < states, calls .. " calls for " .. states)
end

describe("the rules rush_hour", function()
  local rules = gp.rules "rush_hour"
  local muddy = rules:with {
    floors = "~",
    steps = {
      slide = function(board, first, length, is_across)
        if first.floor == "~" then return nil, "the car is stuck in the mud" end
        board:super(first, length, is_across)
      end,
    },
  }

  it("let a variant refuse a slide", function()
    local puzzle = assert(muddy:load "AAB\n..B\n..~\n...\n...")
    assert.same({ "1,3:D1", "1,1:R1" }, puzzle:solve().moves)
    assert.same({ "1,1:R1" }, puzzle:moves(puzzle:apply(puzzle.start, "1,3:D2")))
    assert.equal("unsolvable", muddy:solve("AAB\n..B\n...\nunder: 1 3 ~").status)
  end)

  it("let a variant put a cost on a car", function()
    local heavy_lorries = rules:with {
      cost = 1,
      steps = {
        slide = function(board, first, length, is_across)
          board:super(first, length, is_across)
          if length == 3 then board:add_cost(5) end
        end,
      },
    }
    assert.equal(2, heavy_lorries:solve("AAB\n..B\n...\n...").cost)
    assert.equal(7, heavy_lorries:solve("AAB\n..B\n..B\n...").cost)
  end)

  it("are searched in C, in a variant too", function()
    assert_searched_in_c(
      function(step) return muddy:with { steps = { slide = step } } end,
      "BB....\nCC....\nAA...#\nDD....\nEE....\nFF...."
    )
  end)
end)

describe("the rules sliding", function()
  it("solve a level after a bad one of the same size", function()
    local rules = gp.rules("sliding"):with {}
    assert.is_nil((rules:load "129\n045"))
    assert.equal(2, rules:solve("123\n045").length)
  end)

  local rules = gp.rules "sliding"
  local pinned = rules:with {
    steps = {
      slide = function(board, tile, heading)
        if tile:is "1" then return nil, "tile 1 is pinned" end
        board:super(tile, heading)
      end,
    },
  }

  it("let a variant refuse a slide", function()
    local puzzle = assert(pinned:load "01\n32")
    assert.same({ nil, "tile 1 is pinned" }, { puzzle:apply(puzzle.start, "1,2:L") })
    assert.equal("unsolvable", puzzle:solve().status)
    assert.same({ "2,2:U" }, pinned:solve("10\n32").moves)
  end)

  it("are searched in C, in a variant too", function()
    assert_searched_in_c(
      function(step) return pinned:with { steps = { slide = step } } end,
      "123\n456\n708"
    )
  end)

  it(
    "have the reference's positions on the largest board, whose keys take several words",
    function()
      local level = { rows = { "123456", "789ABC", "DE0FGH", "IJKLMN", "OPQRST", "UVWXYZ" } }
      local puzzle, positions =
        assert(rules:load(level)), search.explore(references.sliding(level), 300)
      agree.on_moves(puzzle, positions)
      local graph <close> = map.new(puzzle.game, puzzle.start, { max_moves = 7 })
      for id, position in ipairs(positions) do
        equal(true, graph:find(position.state) ~= nil, "position %d is stored", id)
      end
    end
  )
end)

describe("the rules blocks", function()
  it("take a tray of 90 blocks", function()
    local signs = {}
    for code = 33, 126 do
      signs[#signs + 1] = string.char(code):match "[^A#.;-]"
    end
    local level = ("A.\n%s\ngoal: 1 2"):format(table.concat(signs):gsub(".", "%0#\n") .. "##")
    assert.equal(89, #signs)
    assert.same({ "1,1:R" }, assert(gp.rules("blocks"):solve(level)).moves)
  end)
end)
