local gp = require "gridpuzzle"
local inputs = require "spec.support.inputs"
local odd = require "spec.support.faults.odd"
local same = require "spec.support.faults.same"

local LEVEL = "P.k\n.#D\n..g"

local function piece_rules(wrap)
  return gp.pieces {
    move = "player",
    motion = "step",
    pieces = { P = "player" },
    edge = wrap("edge", function() return "block" end),
    cells = {
      ["#"] = "block",
      g = "pass",
      k = { set = "key" },
      D = wrap("cells", function(_, flags) return flags.key and "pass" or "block" end),
    },
    leave = { k = wrap("leave", function() return { mark = "left" } end) },
    check = wrap("check", function() end),
    drawn = { D = wrap("drawn", function(flags) return flags.key and "." end) },
    win = {
      on = { player = wrap("win.on", function(row) return row == 3 end) },
      when = wrap("win.when", function(at) return at.flags.key and at:at(3, 3) end),
    },
  }
end

local function defined_rules(wrap, is_priced)
  return gp.define {
    parse = wrap("parse", function(level) return level.width end),
    start = wrap("start", function() return { at = { 0 } } end),
    moves = wrap("moves", function() return { "1", "2" } end),
    apply = wrap("apply", function(state, move) return { at = { (state.at[1] + move) % 9 } } end),
    won = wrap("won", function(state) return state.at[1] == 5 end),
    draw = wrap("draw", function(state) return tostring(state.at[1]) end),
    cost = is_priced and wrap("cost", function() return 2 end),
    heuristic = is_priced and wrap("heuristic", function() return 0 end),
    random_level = wrap("random_level", function() return "..." end),
  }
end

local function last_step(...)
  local last
  for step in ... do
    last = step
  end
  return { last.result, last:draw() }
end

local function use_fully(rules)
  local puzzle, message = rules:load(LEVEL)
  if not puzzle then return { message } end
  local limits = { max_states = 50 }
  return { puzzle:solve(limits), last_step(puzzle:steps(limits)), gp.analyze(puzzle, limits) }
end

-- Each use passes its callbacks through `wrap(name, callback)`.
local USES = {
  pieces = function(wrap) return use_fully(piece_rules(wrap)) end,
  define = function(wrap) return use_fully(defined_rules(wrap, false)) end,
  ["define with costs"] = function(wrap) return use_fully(defined_rules(wrap, true)) end,
  snake = function(wrap)
    local steer = wrap(
      "steer",
      function(view) return view:at(view:next "R") == "wall" and "D" or nil end
    )
    local given = { steer = steer, max_moves = 20 }
    return { gp.solve_snake(inputs.snake, given), last_step(gp.snake_steps(inputs.snake, given)) }
  end,
  tiles = function(wrap)
    local given = {
      match = wrap("match", function(from, to) return from == to end),
      cost = wrap("cost", function(from) return from end),
    }
    return { gp.solve_tiles(inputs.tiles, given), last_step(gp.tiles_steps(inputs.tiles, given)) }
  end,
  analyze = function(wrap)
    local puzzle = gp.rules("marbles"):load(inputs.two_ways)
    return gp.analyze(puzzle, { progress = wrap("progress", function() end) })
  end,
  generate = function(wrap)
    local rules = defined_rules(
      function(name, callback) return name == "random_level" and wrap(name, callback) or callback end
    )
    return { gp.generate(rules, { max_tries = 2, progress = wrap("progress", function() end) }) }
  end,
}

-- Calls `test(run, right)` for each callback that a use calls. `run(stand_in)` makes the use with
-- `stand_in(callback, ...)` in that callback's place.
local function for_each_callback(use, test)
  local names = {}
  local right = use(function(name, callback)
    return function(...)
      names[name] = true
      return callback(...)
    end
  end)
  assert.is_not_nil(next(names))
  for chosen in pairs(names) do
    local function run(stand_in)
      return use(function(name, callback)
        return name == chosen and function(...) return stand_in(callback, ...) end or callback
      end)
    end
    test(run, right, chosen)
  end
end

local function scribble_on(value)
  for key, item in next, value do
    if type(item) == "table" and not getmetatable(item) then scribble_on(item) end
    rawset(value, key, "scribble")
  end
end

local function yield_first(callback, ...)
  coroutine.yield()
  return callback(...)
end

for title, use in pairs(USES) do
  describe("a callback of " .. title, function()
    it("may raise, and the caller gets its error", function()
      for_each_callback(use, function(run, _, name)
        for _, raised in ipairs { "100% mine", setmetatable({}, { __name = "mine" }) } do
          local finished, message = pcall(run, function() error(raised) end)
          assert.is_false(finished, name)
          assert.matches("mine", tostring(message))
        end
        assert.is_false(pcall(run, function() error() end), name)
      end)
    end)

    it("may yield", function()
      for_each_callback(use, function(run, right, name)
        local resume, result = coroutine.wrap(run), nil
        while not result do
          result = resume(yield_first)
        end
        assert.is_true(same(right, result), name)
      end)
    end)

    it("may yield and never be resumed", function()
      for_each_callback(use, function(run)
        local dropped, closed = coroutine.create(run), coroutine.create(run)
        assert.same({ true }, { coroutine.resume(dropped, yield_first) })
        assert.same({ true }, { coroutine.resume(closed, yield_first) })
        assert.is_true(coroutine.close(closed))
      end)
      collectgarbage()
    end)

    it("may use the library itself", function()
      for_each_callback(use, function(run, right, name)
        local calls = 0
        local function reenter(callback, ...)
          calls = calls + 1
          if calls <= 3 then
            assert(same(right, run(function(original, ...) return original(...) end)))
          end
          return callback(...)
        end
        assert.is_true(same(right, run(reenter)), name)
      end)
    end)

    it("gets a result or a clear error for nonsense, at once or after good answers", function()
      local stumbles = {}
      for_each_callback(use, function(run, _, name)
        for index = 1, odd.values().n do
          for _, good_answers in ipairs { 0, 2 } do
            local calls, nonsense = 0, odd.values()[index]
            local finished, message = pcall(run, function(callback, ...)
              calls = calls + 1
              if calls <= good_answers then return callback(...) end
              return nonsense, nonsense, nonsense
            end)
            if not finished and odd.is_stumble(message) then stumbles[message] = name end
          end
        end
      end)
      assert.same({}, stumbles)
    end)

    it("may change the state, position or view that it is given", function()
      for_each_callback(use, function(run, right, name)
        local result = run(function(callback, given, ...)
          local answer = callback(given, ...)
          if type(given) == "table" and not rawget(given, "grid") then scribble_on(given) end
          return answer
        end)
        assert.is_true(same(right, result), name)
      end)
    end)
  end)
end

describe("a callback that reaches for its own search", function()
  local CASES = {
    { piece_rules, "win.when" },
    { defined_rules, "moves" },
    { defined_rules, "apply" },
    { defined_rules, "won" },
    { defined_rules, "cost", true },
    { defined_rules, "heuristic", true },
  }

  -- Starts a search by `open(puzzle)`, and hands what that returns to `meddle` from a callback.
  local function meddling(case, open, meddle)
    local opened
    local function wrap(name, callback)
      return function(...)
        if opened and name == case[2] then meddle(table.unpack(opened, 1, 4)) end
        return callback(...)
      end
    end
    opened = { open(assert(case[1](wrap, case[3]):load(LEVEL))) }
    return table.unpack(opened, 1, 4)
  end

  local function search_of(puzzle) return puzzle:search() end
  local function steps_of(puzzle) return puzzle:steps() end

  it("cannot run it", function()
    for _, case in ipairs(CASES) do
      local search = meddling(case, search_of, function(own) own:run() end)
      assert.error_matches(function() search:run() end, "this search is already running")
      assert.error_matches(function() search:run() end, "this search is closed")
      assert.error_matches(function()
        last_step(meddling(case, steps_of, function(next_step) next_step() end))
      end, "this search is already running")
    end
  end)

  it("may close it, which ends it with an error", function()
    for _, case in ipairs(CASES) do
      local search = meddling(case, search_of, function(own) own:close() end)
      assert.error_matches(function() search:run() end, "closed")
      assert.is_nil(search.result)
      local function close(_, _, _, closer) closer:close() end
      assert.error_matches(function() last_step(meddling(case, steps_of, close)) end, "closed")
    end
  end)

  it("is refused by a game of snake too", function()
    local function play(meddle)
      local loop
      loop = { gp.snake_steps(inputs.snake, { steer = function(view) meddle(loop, view) end }) }
      last_step(table.unpack(loop, 1, 4))
    end
    assert.error_matches(function()
      play(function(loop) loop[1]() end)
    end, "is not yet made")
    assert.error_matches(function()
      play(function(loop) loop[4]:close() end)
    end, "closed")
    local function close_and_look(loop, view)
      loop[4]:close()
      view:at(1, 1)
    end
    assert.error_matches(function() play(close_and_look) end, "closed")
  end)
end)

describe("a won that changes its state", function()
  it("leaves alone the table that apply returned", function()
    local ladder = { { 1 }, { 2 }, { 3 } }
    local rules = gp.define {
      start = function() return { 0 } end,
      moves = function() return { "up" } end,
      apply = function(state) return ladder[state[1] + 1] end,
      won = function(state) return table.remove(state) == 3 end,
    }
    assert.equal(3, rules:solve().length)
    assert.same({ { 1 }, { 2 }, { 3 } }, ladder)
  end)
end)

describe("a cell rule that assigns to its arguments", function()
  it("is told what to return instead", function()
    local rules = gp.rules("marbles")
      :with { cells = { ["."] = function(_, flags) flags.key = true end } }
    assert.error_matches(function() rules:solve(inputs.two_tilts) end, "cannot assign.*set = ")
  end)
end)
