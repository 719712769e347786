local agree = require "spec.support.agree"
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"
local steps = require "spec.support.steps"

local random = math.random

-- Measure 4 litres with jugs of 3 and 5.
local jugs = gp.define {
  start = function() return { small = 0, large = 0 } end,
  moves = function() return { "fill", "pour", "empty" } end,
  apply = function(state, move)
    if move == "fill" then state.large = 5 end
    if move == "empty" then state.small = 0 end
    if move == "pour" then
      local amount = math.min(state.large, 3 - state.small)
      if amount == 0 then return nil, "nothing to pour" end
      state.small, state.large = state.small + amount, state.large - amount
    end
    return state
  end,
  won = function(state) return state.large == 4 end,
}

describe("gp.define", function()
  local puzzle = assert(jugs:load())

  it("solves rules over tables, which may change the state that they get", function()
    assert.same({ "fill", "pour", "empty", "pour", "fill", "pour" }, puzzle:solve().moves)
    assert.same({ small = 0, large = 5 }, puzzle:apply(puzzle.start, "fill"))
    assert.same({ small = 0, large = 0 }, puzzle.start)
    agree.on_ways_to_search(puzzle)
    agree.on_graph(puzzle, search.explore(agree.model_of(puzzle)), 20)
  end)

  it("lists only legal moves, and says why the others fail", function()
    assert.same({ "fill" }, puzzle:moves(puzzle.start))
    assert.same({ nil, "nothing to pour" }, { puzzle:apply(puzzle.start, "pour") })
    assert.same({ nil, "nothing moves" }, { puzzle:apply(puzzle.start, "empty") })
  end)

  it("draws a state by itself, unless told how", function()
    assert.equal("{ 1, { 2 }, large = 5 }", puzzle:draw { 1, { 2 }, large = 5 })
    local drawn = jugs
      :with({
        draw = function(state) return { "small " .. state.small, "large " .. state.large } end,
      })
      :load()
    assert.equal("small 0\nlarge 0", drawn:draw(drawn.start))
  end)

  it("is not harmed by a caller who changes a step's state", function()
    local last
    for step in puzzle:steps() do
      step.state.large, last = 4, step
    end
    assert.equal(6, last.result.length)
  end)

  it("gives the rules what parse made of the level, or its refusal", function()
    local rules = jugs:with {
      parse = function(level)
        return tonumber(level.properties.litres), "how many litres?", level:find "?"
      end,
      won = function(state, litres) return state.large == litres end,
    }
    assert.equal(2, rules:solve("litres: 2").length)
    assert.same(
      { nil, 'level "jugs", line 2, column 3: how many litres?' },
      { rules:load "; jugs\n..?" }
    )
    assert.same({ nil, "start returned nil" }, { jugs:with({ start = function() end }):load() })
  end)

  it("refuses a definition with a function missing or misspelt", function()
    assert.error_matches(
      function() jugs:with { won = false } end,
      "won must be a function, not nil"
    )
    assert.error_matches(function() jugs:with { costs = print } end, 'unknown option "costs"')
  end)
end)

describe("a state", function()
  local puzzle = assert(jugs:load())

  local SCALARS = {
    true,
    false,
    0,
    1,
    -1,
    247,
    248,
    1 << 40,
    math.mininteger,
    0.5,
    math.huge,
    "",
    "1",
    "a\0b",
    ("long"):rep(70),
  }

  local function random_value(depth)
    if depth == 0 or random(3) == 1 then return SCALARS[random(#SCALARS)] end
    local value = {}
    for _ = 1, random(0, 4) do
      value[random(2) == 1 and random(3) or random_value(0)] = random_value(depth - 1)
    end
    return value
  end

  -- An equal value, built in another order and with another history.
  local function rebuilt(value)
    if type(value) ~= "table" then return value end
    local keys, copy = {}, {}
    for key in pairs(value) do
      table.insert(keys, random(#keys + 1), key)
    end
    for index = 1, 20 do
      copy["spare" .. index], copy[index] = true, true
    end
    for key in pairs(copy) do
      copy[key] = nil
    end
    for _, key in ipairs(keys) do
      copy[key] = rebuilt(value[key])
    end
    return copy
  end

  it("has one key whatever the order of its fields, and comes back as it was", function()
    local by_key = {}
    seeds(400, function()
      local state = { random_value(3) }
      local key = puzzle:key(state)
      agree.equal(key, puzzle:key(rebuilt(state)), "the key")
      assert.same(state, puzzle:replay({}, state)().state)
      assert.same(by_key[key] or state, state)
      by_key[key] = state
    end)
  end)

  it("is the same for numbers that Lua holds equal, and differs for look-alikes", function()
    assert.equal(puzzle:key { 1, 0 }, puzzle:key { 1.0, -0.0 })
    local keys = {}
    for _, state in ipairs {
      1,
      "1",
      { 1 },
      { "1" },
      { { 1 } },
      { [2] = 1 },
      { "a", "b" },
      { "ab" },
      { a = "b" },
      {},
      "",
      { false },
    } do
      assert.is_nil(keys[puzzle:key(state)])
      keys[puzzle:key(state)] = true
    end
  end)

  it("keeps a whole float a float, in the search and out of it", function()
    local doubling = gp.define {
      start = function() return { count = 1, size = 1.0 } end,
      moves = function() return { "x" } end,
      apply = function(state) return { count = state.count + 1, size = state.size * 2 } end,
      won = function(state) return state.size >= 1e20 end,
    }
    for _, rules in ipairs { doubling, doubling:with { cost = function() return 1 end } } do
      local doubled = assert(rules:load())
      assert.same({ 67, 67 }, { doubled:solve().length, gp.analyze(doubled).length })
      for step in doubled:steps() do
        assert.same(
          { "integer", "float" },
          { math.type(step.state.count), math.type(step.state.size) }
        )
      end
    end
    assert.equal(-math.huge, 1 / puzzle:replay({}, { -0.0 })().state[1])
  end)

  it("is one position, whether a number came as an integer or as a float", function()
    local halving = gp.define {
      start = function() return 4 end,
      moves = function() return { "half", "double" } end,
      apply = function(n, move) return move == "half" and n > 1 and n / 2 or n < 8 and n * 2 end,
      won = function() return false end,
    }
    assert.equal(4, gp.analyze(halving:load()).reachable)
  end)

  local cycle = {}
  cycle.self = cycle
  for _, case in ipairs {
    { { print }, "a function" },
    { { coroutine.create(print) }, "a coroutine" },
    { { io.stdout }, "userdata" },
    { { 0 / 0 }, "NaN" },
    { { [{}] = 1 }, "a table as a key" },
    { setmetatable({}, {}), "a table with a metatable" },
    { cycle, "tables nested more than 100 deep, or in a cycle" },
    { ("x"):rep(1 << 20), "more than 1 MiB of data" },
  } do
    it("cannot hold " .. case[2], function()
      local function give() return case[1] end
      local named = "define_spec.lua:%d+: %a+ returned a state that holds " .. case[2]
      assert.matches(named, raised(function() jugs:with({ start = give }):load() end))
      assert.matches(named, raised(function() jugs:with({ apply = give }):solve() end))
      assert.matches(
        named,
        raised(function() steps.collect(jugs:with({ apply = give }):load():steps()) end)
      )
      assert.error_matches(function() puzzle:won(case[1]) end, "must be plain data.*" .. case[2])
    end)
  end
end)

describe("nonsense from a function of gp.define", function()
  local asked = 0
  local function impure(state)
    asked = asked + 1
    return { large = state.large + 1, asked = asked }
  end
  for _, case in ipairs {
    { { moves = function() end }, "moves returned nil, not a list" },
    { { moves = function() return { 1 } end }, "moves returned the move 1, not a string" },
    { { cost = function() return -1 end }, "cost returned %-1, not a finite number" },
    { { cost = function() return math.huge end }, "cost returned inf, not a finite number" },
    { { heuristic = function() return "far" end }, 'heuristic returned "far"' },
    { { apply = impure }, "apply returned another state when asked again; rules must be pure" },
    { { won = function(state) return state.missing.field end }, "attempt to index" },
  } do
    it("is named: " .. case[2]:gsub("%%", ""), function()
      assert.matches(
        "define_spec.lua:%d+: " .. case[2],
        raised(function() jugs:with(case[1]):solve() end)
      )
    end)
  end
end)

describe("costs", function()
  -- Node 1 is the start and the last is the goal. `tolls[from][to]` is the cost of a road.
  local function random_roads()
    local tolls, count = {}, random(2, 40)
    for from = 1, count do
      tolls[from] = {}
      for _ = 1, 3 do
        tolls[from][math.min(math.max(from + random(-5, 6), 1), count)] = random(0, 20) / 2
      end
    end
    return tolls
  end

  -- The least cost from each node to the goal, in at most so many moves.
  local function cheapest(tolls, moves)
    local left = { [#tolls] = 0 }
    for _ = 1, moves do
      local better = { [#tolls] = 0 }
      for from = 1, #tolls - 1 do
        for to, toll in pairs(tolls[from]) do
          if left[to] then better[from] = math.min(better[from] or math.huge, toll + left[to]) end
        end
      end
      left = better
    end
    return left
  end

  local function rules_of(tolls)
    return gp.define {
      start = function() return 1 end,
      moves = function(node)
        local moves = {}
        for to = 1, #tolls do
          moves[#moves + 1] = tolls[node][to] and tostring(to)
        end
        return moves
      end,
      apply = function(_, move) return tonumber(move) end,
      won = function(node) return node == #tolls end,
      cost = function(node, move) return tolls[node][tonumber(move)] end,
    }
  end

  local function check(tolls, result, cost)
    agree.equal(cost and "solved" or "unsolvable", result.status, "the status")
    agree.equal(cost, result.cost, "the cost")
    local node, paid = 1, 0
    for _, move in ipairs(result.moves or {}) do
      node, paid = tonumber(move), paid + tolls[node][tonumber(move)]
    end
    if cost then assert.same({ #tolls, cost }, { node, paid }) end
    return result.status
  end

  it("give the cheapest solution, to the iterator too", function()
    local tally = seeds(100, function()
      local tolls = random_roads()
      local puzzle, cost = rules_of(tolls):load(), cheapest(tolls, #tolls)[1]
      check(tolls, steps.result(puzzle:steps()), cost)
      return check(tolls, puzzle:solve(), cost)
    end)
    assert.is_true(tally.solved > 0 and tally.unsolvable > 0)
  end)

  it("give it under any heuristic that never overestimates", function()
    seeds(200, function()
      local tolls, guesses = random_roads(), {}
      local left = cheapest(tolls, #tolls)
      for node = 1, #tolls do
        guesses[node] = left[node] and left[node] * random(0, 2) / 2
          or ({ 0, math.huge })[random(2)]
      end
      local rules = rules_of(tolls):with { heuristic = function(node) return guesses[node] end }
      check(tolls, rules:solve(), left[1])
    end)
  end)

  it("under a limit on moves give the cheapest solution if it fits, and otherwise limit", function()
    local tally = seeds(300, function()
      local tolls, most, is_guided = random_roads(), random(0, 8), random(2) == 1
      local left, fitting = cheapest(tolls, #tolls), cheapest(tolls, most)[1]
      local rules = rules_of(tolls):with {
        heuristic = is_guided and function(node) return (left[node] or 0) * (node % 3) / 2 end,
      }
      local result = rules:solve(nil, { max_moves = most })
      agree.equal(nil, result.warnings, "the warnings")
      if fitting and fitting == left[1] then
        agree.equal(true, #(result.moves or {}) <= most, "the length fits")
        return check(tolls, result, fitting)
      end
      agree.equal("moves", result.limit or not left[1] and "moves", "the limit")
      return fitting and "too dear" or result.status
    end)
    assert.is_true(tally.solved > 0 and tally.limit > 0 and tally["too dear"] > 0)
  end)

  it("under a limit on moves are not put off by a cheap road that leads nowhere", function()
    local tolls = { { [2] = 1, [5] = 9 }, { [3] = 1 }, { [4] = 1 }, {}, {} }
    assert.same({ "5" }, rules_of(tolls):solve(nil, { max_moves = 1 }).moves)
  end)

  it("are spared work by a heuristic", function()
    local guided = require "spec.support.sorting"
    local fast, slow = guided:solve "BADCFEHG", guided:with({ heuristic = false }):solve "BADCFEHG"
    assert.same({ 4, 4 }, { fast.length, slow.length })
    assert.is_true(fast.states * 3 < slow.states)
  end)
end)
