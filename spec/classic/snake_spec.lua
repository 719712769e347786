local gp = require "gridpuzzle"
local judge_text = require "spec.support.judge_text"
local reference = require "spec.reference.snake"
local steps = require "spec.support.steps"

local random = math.random

local function chance(share) return random() < share end

-- Items lie on the snake's path, since a large board has few elsewhere that matter.
local function random_game(side)
  local rows, cols = random(side), random(side)
  local level = { size = { rows, cols }, apples = {}, walls = {}, turns = {} }
  local options = {
    start = { random(rows), random(cols) },
    heading = ({ "L", "R", "U", "D" })[random(4)],
    wrap = chance(0.7),
    tail_first = chance(0.5),
    grow = chance(0.2) and "always" or "apples",
  }
  local time = 0
  for index = 1, random(0, 12) do
    time = time + random(chance(0.3) and 2 * side or 6)
    table.insert(level.turns, random(index), { time, ({ "L", "R", "D" })[random(3)] })
  end
  local taken = { [(options.start[1] - 1) * cols + options.start[2]] = true }
  local apple_share = random() ^ 3
  options.max_moves = time + 3 * side + 3
  reference.solve(level, options, function(_, _, cell)
    local list = chance(apple_share) and level.apples or chance(0.05 / side) and level.walls
    if list and not taken[cell] then
      list[#list + 1] = { (cell - 1) // cols + 1, (cell - 1) % cols + 1 }
    end
    taken[cell] = true
  end)
  return level, options
end

describe("solve_snake", function()
  it(
    "says why and where the snake died",
    function()
      assert.same({
        status = "crashed",
        cause = "wall",
        time = 6,
        at = { 5, 3 },
        head = { 4, 3 },
        heading = "D",
        length = 2,
        eaten = 1,
      }, gp.solve_snake "4  2 1 2 4 4  1 2 D")
    end
  )

  -- Each game has another answer under the mistake that it is named for.
  for _, case in ipairs {
    { "tests for a collision before the tail moves", "5  3 1 2 1 3 2 3  3 2 D 3 D 4 D", 5 },
    { "counts turn times from the start", "9  0  2 2 D 3 L", 10 },
    { "takes turn times as no delays", "9  0  3 2 D 3 D 4 D", 6 },
    { "removes an eaten apple", "5  2 1 2 2 2  7 1 D 2 D 3 D 4 D 5 D 6 D 7 D", 9 },
    { "reads an apple's row first", "5  3 1 2 1 3 1 4  3 3 D 4 D 5 D", 6 },
    { "turns after the second's move", "4  0  1 1 L", 2 },
    { "turns relative to the heading", "6  0  2 3 D 4 D", 8 },
  } do
    it(case[1], function() assert.equal(case[3], gp.solve_snake(case[2]).time) end)
  end

  it("equals the reference under every option, by leaps and by steps", function()
    math.randomseed(1)
    local seen = {}
    for round = 1, 1500 do
      local level, options = random_game(round % 5 == 0 and 200 or 7)
      local cut_short = chance(0.2)
      if cut_short then options.max_moves = random(0, options.max_moves) end
      local result, expected =
        assert(gp.solve_snake(level, options)), reference.solve(level, options)
      if result.status == "endless" then
        assert.equal("limit", expected.status)
        options.max_moves = result.time
        expected = reference.solve(level, options)
        expected.status, expected.limit = "endless", nil
      end
      assert(cut_short or result.status ~= "limit")
      assert.same(expected, result)
      assert.same(result, steps.result(gp.snake_steps(level, options)))
      seen[result.cause or result.status] = true
    end
    assert.same({ wall = true, body = true, endless = true, limit = true }, seen)
  end)

  it("gives the reference's tail and body at every step, also after the loop", function()
    math.randomseed(2)
    for _ = 1, 200 do
      local level, options = random_game(7)
      local cols = level.size[2]
      local trail = { options.start }
      reference.solve(
        level,
        options,
        function(time, _, cell) trail[time + 1] = { (cell - 1) // cols + 1, (cell - 1) % cols + 1 } end
      )
      for _, step in ipairs(steps.collect(gp.snake_steps(level, options))) do
        local last, body = math.min(step.time + 1, #trail), {}
        for index = 1, step.length do
          body[index] = trail[last + 1 - index]
        end
        assert.same({ body, body[#body] }, { step:body(), step.tail })
      end
    end
  end)

  it("stops at a limit on moves that 32 bits cannot hold", function()
    local level = { size = 10, turns = { { 1 << 40, "R" } } }
    for _, moves in ipairs { 1 << 31, (1 << 32) + 3, (1 << 40) - 1 } do
      local result = gp.solve_snake(level, { wrap = true, max_moves = moves, max_seconds = 5 })
      assert.same(
        { "moves", moves, { 1, moves % 10 + 1 } },
        { result.limit, result.time, result.head }
      )
    end
  end)

  it("proves a wrapped game endless, however late its last turn", function()
    local level = { size = 10000, apples = { { 1, 5 }, { 7, 1 } }, turns = { { 10 ^ 14, "R" } } }
    local result = gp.solve_snake(level, { wrap = true })
    assert.same({ "endless", 3, 10 ^ 14 + 10001 }, { result.status, result.length, result.time })
  end)

  it("lets a snake that fills its lap live only if the tail moves first", function()
    local level = { size = 3, apples = { { 1, 2 }, { 1, 3 } } }
    assert.equal("body", gp.solve_snake(level, { wrap = true }).cause)
    assert.equal("endless", gp.solve_snake(level, { wrap = true, tail_first = true }).status)
  end)

  it("plays a billion seconds on a side of 10,000, with the turns in any order", function()
    local level, count = { size = 10000, apples = { { 1, 2 } }, turns = {} }, 100001
    for index = 1, count do
      level.turns[index] = { (count + 1 - index) * 9999, "D" }
    end
    assert.equal((count + 1) * 9999 + 1, gp.solve_snake(judge_text.snake(level)).time)
  end)

  it("grows over a large board", function()
    local side, turns = 2000, {}
    for row = 1, side - 1 do
      local side_taken = row % 2 == 1 and "R" or "L"
      table.move(
        { { row * side - 1, side_taken }, { row * side, side_taken } },
        1,
        2,
        #turns + 1,
        turns
      )
    end
    local level = { size = side, turns = turns }
    assert.equal(side * side, gp.solve_snake(level, { grow = "always" }).length)
    assert.equal("memory", gp.solve_snake(level, { grow = "always", max_memory = 1e6 }).limit)
  end)

  it("stops at a limit without claiming an answer", function()
    for limit, options in pairs {
      moves = { max_moves = 0 },
      memory = { max_memory = 0 },
      seconds = { max_seconds = 0 },
    } do
      local result = gp.solve_snake("5 0 0", options)
      assert.same({ "limit", limit, 0 }, { result.status, result.limit, result.time })
      assert.same(result, steps.result(gp.snake_steps("5 0 0", options)))
    end
    assert.equal("crashed", gp.solve_snake("5 0 0", { max_moves = 5 }).status)
  end)

  it("judges apples against the start that is given", function()
    assert.equal(1, gp.solve_snake("3 1 1 1 0", { start = { 1, 2 }, heading = "L" }).eaten)
    assert.matches(
      "line 1, column 5: .* under the snake's start",
      select(2, gp.solve_snake("3 1 2 2 0", { start = { 2, 2 } }))
    )
    assert.same(
      { nil, "start: (4, 1) is off the 3 by 3 board" },
      { gp.solve_snake("3 0 0", { start = { 4, 1 } }) }
    )
  end)

  it("raises on misuse", function()
    assert.error_matches(function() gp.solve_snake(7) end, "input must be a string or a table")
    assert.error_matches(function() gp.solve_snake("3 0 0", { warp = true }) end, "known: .*wrap")
    assert.error_matches(
      function() gp.solve_snake("3 0 0", { start = { 1, 0 / 0 } }) end,
      "start must"
    )
  end)
end)

describe("a snake's bot", function()
  it("plays as the same turns would, and sees the reference's board", function()
    math.randomseed(2)
    for _ = 1, 200 do
      local level, options = random_game(6)
      local script, boards = steps.collect(gp.snake_steps(level, options)), {}
      local expected = reference.solve(
        level,
        options,
        function(time, board) boards[time] = table.move(board, 1, 36, 1, {}) end
      )
      function options.steer(view)
        for cell = 1, view.time > 0 and view.rows * view.cols or 0 do
          local found = view:at((cell - 1) // view.cols + 1, (cell - 1) % view.cols + 1)
          assert(found == (boards[view.time][cell] or "empty"))
        end
        return script[view.time] and script[view.time].heading
      end
      assert.same(expected, gp.solve_snake(level, options))
    end
  end)

  it("is shown its neighbours, the edge, its tail and the apples that are left", function()
    local seen
    gp.solve_snake("3  2 1 2 3 3  0", {
      max_moves = 2,
      steer = function(view)
        seen = { view.tail, view:apples(), view:at(view:next "U"), { view:next("D", 2, 2) } }
      end,
    })
    assert.same({ { 1, 1 }, { { 3, 3 } }, "wall", { 3, 2 } }, seen)
  end)

  it("needs a limit, and plays long in little memory", function()
    local function circle(view) return ({ "R", "D", "L", "U" })[view.time % 4 + 1] end
    assert.error_matches(
      function() gp.solve_snake("2 0 0", { steer = circle }) end,
      "needs max_moves"
    )
    local options = { steer = circle, max_moves = 20000, max_memory = 8000 }
    assert.equal("moves", gp.solve_snake("2 0 0", options).limit)
  end)

  local function play(steer) return gp.solve_snake("4 0 0", { steer = steer, max_moves = 9 }) end

  it("has its errors passed on, and its nonsense named", function()
    assert.error_matches(function()
      play(function() error "lost" end)
    end, "^lost$")
    assert.error_matches(function()
      play(function() return "up" end)
    end, 'heading must be .*"up"')
    assert.error_matches(function()
      play(function(view) view:at(0.5, 1) end)
    end, "row must be")
  end)

  it("cannot use an old view, or harm the game through a new one", function()
    local kept
    local result = play(function(view)
      kept, view.head[2], view.rows = view, 99, nil
      play(function() end)
    end)
    assert.equal(4, result.time)
    assert.error_matches(function() kept:at(1, 1) end, "the view that steer has just been given")
  end)

  it("may yield", function()
    local resume = coroutine.wrap(play)
    assert.equal(0, resume(coroutine.yield).time)
    assert.same({ 0, 1 }, resume("U").at)
  end)
end)

describe("snake_steps", function()
  local GAME = {
    size = { 3, 4 },
    apples = { { 1, 2 }, { 3, 4 } },
    walls = { { 3, 2 } },
    turns = { { 1, "R" } },
  }

  it("tells each second, and draws it after the loop", function()
    local all = steps.collect(gp.snake_steps(GAME))
    assert.same({
      event = "move",
      time = 1,
      head = { 1, 2 },
      tail = { 1, 1 },
      heading = "D",
      length = 2,
      ate = true,
      turned = "right",
    }, all[1])
    assert.same({ 3, "end", 3 }, { #all, all[3].event, all[3].time })
    assert.equal(".o..\n.X..\n.#.*", all[3]:draw())
    assert.equal("ov..\n....\n.#.*", all[1]:draw())
  end)

  it("draws the reference's board at every second", function()
    math.randomseed(3)
    local glyphs = { apple = "*", wall = "#", body = "o" }
    for _ = 1, 150 do
      local level, options = random_game(7)
      local all = steps.collect(gp.snake_steps(level, options))
      options.max_moves = #all - 1
      reference.solve(level, options, function(time, board, head)
        local cells = {}
        for cell = 1, level.size[1] * level.size[2] do
          cells[cell] = cell == head and "@" or glyphs[board[cell]] or "."
        end
        assert.equal(table.concat(cells), (all[time]:draw():gsub("\n", ""):gsub("[<>^v]", "@")))
      end)
    end
  end)

  it("draws a bot's turns", function()
    local function steer(view) return ({ "R", "D", "L", "R" })[view.time + 1] end
    local all = steps.collect(gp.snake_steps("3 0 0", { steer = steer, grow = "always" }))
    assert.same({ "right", "oo.\n<o.\n..." }, { all[3].turned, all[3]:draw() })
    assert.equal("body", all[4].result.cause)
  end)

  it("draws a window round the head on a huge board", function()
    local step = gp.snake_steps({ size = 10000 }, { start = { 500, 9998 }, grow = "always" })()
    local caption = "rows 499-501 of 10000, columns 9997-10000 of 10000\n"
    assert.equal(caption .. "....\n.o>.\n....", step:draw { rows = 3, cols = 4 })
    assert.is_true(#step:draw() < 4000)
  end)

  it("is lazy, and is closed by a break", function()
    local calls = 0
    local next_step, _, _, closer =
      gp.snake_steps("50 0 0", { steer = function() calls = calls + 1 end })
    for step in next_step, nil, nil, closer do
      if step.time == 3 then break end
    end
    assert.error_matches(next_step, "closed snake game")
    assert.equal(3, calls)
  end)

  it("can be interleaved, and ends once", function()
    local first, second = gp.snake_steps(GAME), gp.snake_steps(GAME)
    for _ = 1, 3 do
      assert.same(first(), second())
    end
    assert.is_nil(first())
  end)

  it("refuses a bot that steps or closes its own game", function()
    local next_step, closer, _
    next_step = gp.snake_steps(GAME, { steer = function() next_step() end })
    assert.error_matches(next_step, "not yet made")
    next_step, _, _, closer = gp.snake_steps(GAME, { steer = function() closer:close() end })
    assert.error_matches(next_step, "closed snake game")
  end)

  it("raises on bad input", function()
    assert.error_matches(function() gp.snake_steps "3 x" end, "^snake_steps: line 1, column 3")
  end)
end)
