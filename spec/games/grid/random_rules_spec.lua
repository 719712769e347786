-- Whatever the rules, playing on the trees is the same as running the Lua every time.
local agree = require "spec.support.agree"
local canvas = require "spec.reference.canvas"
local dropping = require "spec.support.dropping"
local gp = require "gridpuzzle"
local interpret = require "spec.reference.grid_rules"
local random_rules = require "spec.reference.random_grid_rules"
local runs = require "gridpuzzle.games.grid.runs"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"
local steps = require "spec.support.steps"
local stored = require "spec.support.stored"

local equal = agree.equal

local THEMES =
  { "plain", "growing", "large", "full", "chains", "blocks", "layers", "bonds", "pushes" }

-- Runs `property(puzzle, model)` on levels that share a floor, and so share what has been learned.
local function for_puzzles(theme, count, levels, property)
  return seeds(count, function(note)
    local source, define, new_level = random_rules(theme or THEMES[math.random(#THEMES)])
    local definition, changes = define()
    local rules, outcome = gp.grid(definition):with(changes), nil
    note(source)
    for _ = 1, levels do
      local level = note(new_level())
      local puzzle, message = rules:load(level)
      local model, reason = interpret({ definition, changes }, level)
      equal(reason, message, "the refusal of the level")
      outcome = puzzle and property(puzzle, model) or nil
    end
    return outcome
  end)
end

local function agree_on_states(expected, states)
  for id = 1, math.max(#expected, #states) do
    equal(true, expected[id] == states[id], "position %d is the same", id)
  end
end

local function agree_on_order(puzzle, model, positions, horizon)
  local states = stored(puzzle, { max_moves = horizon })
  for id, state in ipairs(states) do
    local position = positions[id]
    position.contents = position.contents or model.contents(position.state)
    equal(position.contents, model.contents_of_position(puzzle:position(state)), "position %d", id)
  end
  local next = positions[#states + 1]
  equal(true, not next or next.depth > horizon, "no position is missing")
end

local function agree_with_own_moves(puzzle, most)
  local positions, horizon = search.explore(agree.model_of(puzzle), most)
  local expected = {}
  for id, position in ipairs(positions) do
    expected[id] = position.depth <= (horizon or math.huge) and position.state or nil
  end
  agree_on_states(expected, stored(puzzle, { max_moves = horizon }))
end

local function agree_on_refusals(puzzle, model)
  for _, outcome in ipairs(model.outcomes(model.start)) do
    local _, reason = puzzle:apply(puzzle.start, outcome.name)
    equal(outcome.reason, reason, "the refusal of %s", outcome.name)
  end
end

local function in_slices(puzzle, options)
  local running <close> = puzzle:search(options)
  repeat
  until running:run(0)
  return running.result
end

local function agree_on_solution(result, positions, horizon)
  local win = search.first_win(positions)
  local moves = win and win.depth <= (horizon or math.huge) and search.moves_to(win) or nil
  equal(
    moves and table.concat(moves, " "),
    result.moves and table.concat(result.moves, " "),
    "moves"
  )
  equal(nil, result.warnings and result.warnings[1], "a warning")
  return moves and "solved"
end

for _, theme in ipairs(THEMES) do
  describe("random rules: " .. theme, function()
    it("store the interpreter's positions in its order, cold and warm", function()
      for_puzzles(theme, 3, 2, function(puzzle, model)
        local positions, horizon = search.explore(model, 60)
        agree_on_order(puzzle, model, positions, horizon)
        agree_on_order(puzzle, model, positions, horizon)
        agree_on_refusals(puzzle, model)
        agree.on_moves(puzzle, positions)
      end)
    end)
  end)
end

-- Most calls of these steps do nothing, after several tests; and many ways lead to the same call.
local SETTLING = {
  pieces = "abc",
  variables = { is_wet = false },
  steps = {
    drop = function(board, cell)
      local is_stuck = cell:is "b" and (cell:next("L"):is "b" or cell:next("R"):is "c")
      if is_stuck and not board.is_wet or not cell:next("D"):is "." then return false end
      cell:move_to(cell:next "D")
      return true
    end,
    spread = function(_, cell)
      if cell:next("R"):get() == "a" and cell:next("U"):is "bc" then cell:next("R"):set "c" end
      if cell:next("R"):is "b" and cell:is "c" then cell:next("R"):set "a" end
      if cell:is "a" and cell:next("L"):is "c" then cell:set "." end
    end,
    paint = function(_, cell) cell:set "b" end,
    lift = function(board, cell)
      if not cell:next("U"):is "." then return nil, "there is no room" end
      cell:move_to(cell:next "U")
      if board:count "c" % 2 == 0 then board.is_wet = board:choose { true, false } end
    end,
  },
  move = function(board)
    local cell = board:choose_cell "abc"
    local heading = board:choose { "L", "R", "paint" }
    if heading == "paint" then
      local is_even = board:find("abc").col % 2 == 0
      board:run("paint", cell)
      if is_even then board.is_wet = true end
      return
    end
    local target = cell:next(heading)
    if not target:is "." then board:run("lift", cell) end
    if target:is "." then cell:move_to(target) end
    board:each(board:find("abc").col % 2 == 0 and "bc" or "ab", "spread")
    while board:each_reversed("abc", "drop") do
    end
    board:each("bc", "spread")
  end,
  win = function(board) return not board:has "a" and board:count "b" > 3 end,
}

describe("rules that settle", function()
  it("store the interpreter's positions in its order, on small boards and wide ones", function()
    local width = 20
    seeds(2, function(note)
      width = width == 20 and 6 or 20
      local board = canvas(4, width)
      local level = note(board:scatter("###"):scatter("aabbbc"):level())
      local puzzle = assert(gp.grid(SETTLING):load(level))
      local model = interpret({ SETTLING, {} }, level)
      local positions, horizon = search.explore(model, 500)
      agree_on_order(puzzle, model, positions, horizon)
      agree_on_order(puzzle, model, positions, horizon)
    end)
  end)
end)

-- Steps of one test, steps that only look like those, and more calls than a table has places for.
local TESTING = {
  pieces = "ab",
  variables = { answers = "" },
  steps = {
    meets = function(_, cell, heading, what) return cell:next(heading):is(what) end,
    names_row = function(_, cell) return cell:next("R"):is "ab" and cell.row end,
    asks_two_sets = function(_, cell) return cell:next("D"):is(cell.row % 2 == 0 and "a" or "b") end,
    writes = function(_, cell)
      if cell.row == 1 and cell:next("L"):is "b" then cell:set "b" end
      return cell:next("L"):is "b"
    end,
    carry = function(_, cell, target) cell:move_to(target) end,
    shift = function(board, cell, target)
      board:run("carry", cell, target)
      return board:has "b"
    end,
    numbered = function(_, cell, number) return cell:offset(number % 3 - 1, 1):is "#a" end,
  },
  move = function(board)
    local cell = board:choose_cell "ab"
    local heading = board:choose { "L", "R", "U", "D" }
    local target = cell:next(heading)
    if not target:is "." then return nil, "it is blocked" end
    local before = board:each("a", "meets", "D", "b")
    board:run("shift", cell, target)
    local answers = {
      before,
      board:each("a", "meets", "D", "b"),
      board:each_reversed("ab", "names_row"),
      board:each("ab", "asks_two_sets"),
      board:each("a", "writes"),
      board:each("a", "meets", heading, "#b"),
      0,
    }
    for number = 1, 41 do
      local is_met = board:each("b", "numbered", (cell.row * 20 + cell.col) * 41 + number)
      answers[7] = answers[7] + (is_met and 1 or 0)
    end
    local text = ""
    for index = 1, 7 do
      text = text .. (answers[index] == true and "+" or answers[index] or "-")
    end
    board.answers = text
  end,
  win = function(board) return not board:each("a", "meets", "U", "#.") end,
}

describe("rules whose steps only test", function()
  it("store what the puzzle's own moves reach, on small boards and wide ones", function()
    local width = 20
    seeds(2, function(note)
      width = width == 20 and 4 or 20
      local level = note(canvas(4, width):scatter("##"):scatter("aaabb"):level())
      local puzzle = assert(gp.grid(TESTING):load(level))
      agree_with_own_moves(puzzle, 2500)
      local expected = stored(puzzle, { max_states = 5000 })
      runs.forget(puzzle.game.world)
      dropping(puzzle, function(drops) return drops < 5 and math.random(100) == 1 end)
      agree_on_states(expected, stored(puzzle, { max_states = 5000 }))
    end)
  end)
end)

describe("random rules", function()
  it("find the interpreter's first solution, in slices and as steps", function()
    local tally = for_puzzles(nil, 15, 1, function(puzzle, model)
      local positions, horizon = search.explore(model, 40)
      local options = { max_moves = horizon }
      local is_sliced = math.random(2) == 1
      local result = is_sliced and in_slices(puzzle, options) or steps.result(puzzle:steps(options))
      agree_on_solution(puzzle:solve(options), positions, horizon)
      return agree_on_solution(result, positions, horizon)
    end)
    assert.is_true(tally.solved > 0)
  end)

  -- A search walks the trees for many positions at once, and `puzzle:moves` for one.
  it("store in wide layers what the puzzle's own moves reach", function()
    for_puzzles(nil, 6, 1, function(puzzle) agree_with_own_moves(puzzle, 400) end)
  end)

  for _, theme in ipairs { "layers", "bonds" } do
    it("store the same among many positions, with " .. theme, function()
      for_puzzles(theme, 3, 1, function(puzzle) agree_with_own_moves(puzzle, 400) end)
    end)
  end

  -- `capped(puzzle)` stores some positions with too little room for the trees.
  local function agree_though_dropped(theme, count, capped)
    local forget, drops = runs.forget, 0
    finally(function() runs.forget = forget end)
    function runs.forget(...)
      drops = drops + 1
      return forget(...)
    end
    local tally = for_puzzles(theme, count, 1, function(puzzle)
      drops = 0
      local states = capped(puzzle)
      local outcome = drops > 1 and "dropped" or nil
      agree_on_states(stored(puzzle, { max_states = #states }), states)
      return outcome
    end)
    assert.is_true(tally.dropped > 0)
  end

  it("store the same positions though max_memory has their trees dropped #slow", function()
    agree_though_dropped(
      "surveys",
      1,
      function(puzzle) return stored(puzzle, { max_states = 2500, max_memory = 2 << 20 }) end
    )
  end)

  -- No search fits in a max_memory that leaves the trees so little.
  it("store the same positions though their trees are dropped every few positions", function()
    agree_though_dropped(nil, 10, function(puzzle)
      local game = puzzle.game
      function game.drive(...)
        game.drive = nil
        local driver = game.drive(...)
        driver.tree_bytes = math.random(30, 60) << 10
        return driver
      end
      return stored(puzzle, { max_states = 150 })
    end)
  end)

  for _, theme in ipairs { "costs", "bounds", "swaps" } do
    it("find the least cost, with " .. theme, function()
      local tally = for_puzzles(theme, 5, 2, function(puzzle, model)
        local least, gave_up = search.least_cost(model, 40)
        if gave_up then return end
        for _, result in ipairs { in_slices(puzzle), steps.result(puzzle:steps()) } do
          equal(least, result.cost or result.length, "the cost")
          equal(nil, result.warnings and result.warnings[1], "a warning")
          if least then assert(model.won(search.play(model, result.moves))) end
        end
        return least and least > 1 and "solved" or nil
      end)
      assert.is_true(tally.solved > 0)
    end)
  end

  it("avoid cells: no piece comes to one, and a move that puts none there stays legal", function()
    local tally = for_puzzles("plain", 10, 1, function(whole, model)
      local row, col, refused = math.random(3), math.random(4), nil
      local puzzle = whole:avoiding { row, col }
      agree_with_own_moves(puzzle, 30)
      local positions = search.explore(model, 20)
      agree.on_moves(whole, positions)
      for _, here in ipairs(positions) do
        local before = whole:position(here.state):at(row, col)
        local state = search.play(model, search.moves_to(here))
        for _, outcome in ipairs(here.moves and model.outcomes(state) or {}) do
          local reached = whole:apply(here.state, outcome.name)
          local after = reached and whole:position(reached):at(row, col)
          if reached and after ~= nil and after ~= before then
            refused = "refused"
            equal(nil, puzzle:apply(here.state, outcome.name), "entering by %s", outcome.name)
          elseif reached and not outcome.written[row .. "," .. col] then
            local passed = assert(puzzle:apply(here.state, outcome.name))
            equal(reached, whole:key(passed), "passing by %s", outcome.name)
          end
        end
      end
      return refused
    end)
    assert.is_true(tally.refused > 0)
  end)
end)

-- The pool runs on layers of a thousand positions or more, once that many have needed no Lua.
describe("random rules on threads #threads", function()
  it("store the same positions in the same order at any count, cold and warm", function()
    local tally = for_puzzles("crowds", 2, 1, function(puzzle)
      local cold, limit = stored(puzzle, { threads = 4, max_states = 12000 })
      for _, threads in ipairs { 1, 2, 4 } do
        agree_on_states(cold, stored(puzzle, { threads = threads, max_states = 12000 }))
      end
      return limit
    end)
    assert.is_true(tally.states > 0)
  end)
end)
