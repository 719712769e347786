local calls = require "spec.support.faults.public_calls"
local core = require "gridpuzzle.core"
local exercise = require "spec.support.faults.exercise"
local gp = require "gridpuzzle"
local inputs = require "spec.support.inputs"
local odd = require "spec.support.faults.odd"

local function with_argument(arguments, index, value)
  local copy = table.move(arguments, 1, arguments.n, 1, { n = math.max(arguments.n, index) })
  copy[index] = value
  return copy
end

local function with_field(map, key, value)
  local copy = {}
  for name, item in pairs(map or {}) do
    copy[name] = item
  end
  copy[key] = value
  return copy
end

-- The fields that an argument may have, which the refusal of an unknown one lists.
local function fields_of(callee, arguments, index)
  local given = arguments[index]
  if given ~= nil and (type(given) ~= "table" or getmetatable(given)) then return {} end
  local probe = with_argument(arguments, index, with_field(given, "unheard of", true))
  local _, raised, returned = pcall(callee, table.unpack(probe, 1, probe.n))
  local fields = {}
  for field in (tostring(returned or raised):match "%(known: (.-)%)" or ""):gmatch "[%w_]+" do
    fields[#fields + 1] = field
  end
  return fields
end

describe("every public function", function()
  it("is used by a scenario", function()
    for name, made in pairs(calls) do
      assert.is_not_nil(made[1], name .. " needs one in spec/support/faults/scenarios.lua")
    end
  end)

  -- Calls `try` with a value put in each argument in turn, and then in each of its options.
  local function sweep(value, try)
    for name, made in pairs(calls) do
      local arguments = made[1]
      for index = 1, arguments.n + 1 do
        local place = ("%s #%d"):format(name, index)
        if index <= arguments.n then
          try(made.callee, with_argument(arguments, index, value), place)
        end
        for _, field in ipairs(fields_of(made.callee, arguments, index)) do
          local options = with_field(arguments[index], field, value)
          try(made.callee, with_argument(arguments, index, options), place, field)
        end
      end
    end
  end

  it("refuses a coroutine as any argument or option, and says what it was given", function()
    local unexplained, options_tried = {}, 0
    sweep(coroutine.create(print), function(callee, arguments, place, field)
      local finished, result, message = pcall(callee, table.unpack(arguments, 1, arguments.n))
      if not finished then message = result end
      if finished and result ~= nil then message = "it was accepted" end
      message = tostring(message)
      local names_value = message:find "a thread" or message:find "a coroutine"
      local names_place = message:find(field or "", 1, true)
      if field == "from" then names_place = message:find "a state" end
      if not (names_value and names_place or message:find "not a state of this puzzle") then
        unexplained[place .. " " .. (field or "")] = message
      end
      if field then options_tried = options_tried + 1 end
    end)
    assert.same({}, unexplained)
    assert.is_true(options_tried > 100)
  end)

  it("never trips over an odd value in its own code", function()
    local stumbles, values = {}, odd.values()
    for at = 1, values.n do
      sweep(values[at], function(callee, arguments, place, field)
        local stumble = exercise(callee, arguments)
        if stumble then stumbles[stumble] = place .. " " .. (field or "") end
      end)
    end
    assert.same({}, stumbles)
  end)
end)

describe("a handle of the core", function()
  local function open_handles()
    local puzzle = gp.rules("marbles"):with({}):load(inputs.two_ways)
    local search = puzzle:search()
    return {
      snake = select(4, gp.snake_steps(inputs.snake)),
      tiles = select(4, gp.tiles_steps(inputs.tiles)),
      search = search.driver.handle,
      board = puzzle.game.board,
      rulebook = puzzle.game.rulebook.handle,
      grid = gp.rules("peg"):with({}):load("oo.").game.world.core,
    },
      search
  end

  local function methods_of(handle) return debug.getmetatable(handle).__index end

  it("refuses every method once it is closed, but can be closed again", function()
    for kind in pairs(open_handles()) do
      local handle = open_handles()[kind]
      handle:close()
      for name, method in pairs(methods_of(handle)) do
        assert.equal(name == "close", (pcall(method, handle, 1, 1)), kind .. ":" .. name)
      end
    end
  end)

  it("is not mistaken for another kind, or for a file", function()
    local handles = open_handles()
    for kind, handle in pairs(handles) do
      for name, method in pairs(methods_of(handle)) do
        for other_kind, other in pairs(with_field(handles, "file", io.stdout)) do
          assert.is_true(kind == other_kind or not pcall(method, other, 1, 1), kind .. ":" .. name)
        end
      end
    end
  end)

  it("stops a search when what it rests on is closed", function()
    for _, kind in ipairs { "search", "board", "rulebook" } do
      local handles, search = open_handles()
      handles[kind]:close()
      assert.error_matches(function() search:run() end, "closed")
    end
  end)

  it("stops a search when its grid is closed", function()
    local puzzle = gp.rules("peg"):with({}):load "oo."
    local search = puzzle:search()
    puzzle.game.world.core:close()
    assert.error_matches(function() search:run() end, "closed")
  end)

  it("may be closed by a finalizer while it makes a state", function()
    local search = core.lua_search()
    search:offer(("long enough not to be shared"):rep(2))
    local _ <close> = require "spec.support.faults.restless_collector"()
    local function take()
      setmetatable({}, { __gc = function() search:close() end })
      return search:take()
    end
    assert.matches("closed", select(2, pcall(take)))
  end)

  it("hides its metatable", function()
    for _, handle in pairs(open_handles()) do
      assert.is_string(getmetatable(handle))
    end
  end)

  it("is closed when a finalizer brings it back, and not freed twice", function()
    local revived
    local function abandon()
      setmetatable({ open_handles() }, { __gc = function(dead) revived = dead end })
    end
    abandon()
    collectgarbage()
    collectgarbage()
    assert.error_matches(function() revived[2]:run() end, "closed")
    assert.error_matches(function() revived[1].snake:state() end, "closed")
    for _, handle in pairs(revived[1]) do
      handle:close()
    end
  end)
end)

describe("a search", function()
  it("keeps its result after closing, and refuses to go on without one", function()
    local puzzle = gp.rules("marbles"):load(inputs.two_ways)
    local ended, begun = puzzle:search(), puzzle:search()
    ended:run()
    ended:close()
    begun:close()
    begun:close()
    assert.equal(2, ended:run().length)
    assert.error_matches(function() begun:run() end, "this search is closed")
  end)

  it("refuses the next step once its loop was left", function()
    for name, input in pairs { snake = inputs.snake, marbles = inputs.two_ways, tiles = inputs.tiles } do
      local loop, kept = { gp[name .. "_steps"](input) }, nil
      for step in table.unpack(loop, 1, 4) do -- luacheck: ignore 512
        kept = step
        break
      end
      assert.error_matches(loop[1], "closed")
      assert.is_string(kept:draw())
    end
  end)
end)

describe("a state of gp.define", function()
  local function solve_reaching(state)
    return gp.define({
      start = function() return 0 end,
      moves = function() return { "go" } end,
      apply = function() return state end,
      won = function(reached) return reached ~= 0 end,
    }):solve()
  end

  it("is refused, with the cause, unless it is plain data within the limits", function()
    local wide = {}
    for _ = 1, 90 do
      wide = { wide, wide }
    end
    for _, case in ipairs {
      { odd.cyclic(), "in a cycle" },
      { odd.nested(101), "more than 100 deep" },
      { odd.nested(100000), "more than 100 deep" },
      { wide, "more than 1 MiB" },
      { ("x"):rep(1 << 20), "more than 1 MiB" },
      { { 0 / 0 }, "NaN" },
      { { print }, "a function" },
      { { io.stdout }, "userdata" },
      { { coroutine.create(print) }, "a coroutine" },
      { { [{}] = 1 }, "a table as a key" },
      { setmetatable({}, {}), "a metatable" },
    } do
      assert.error_matches(function() solve_reaching(case[1]) end, "apply returned .*" .. case[2])
    end
  end)

  it("keeps deep tables, floats and huge integers as they are", function()
    local numbers = { math.maxinteger, math.mininteger, 2 ^ 63, -math.huge, 0.1, [0.5] = false }
    for _, state in ipairs { odd.nested(100), numbers, ("x"):rep((1 << 20) - 1) } do
      assert.equal(1, solve_reaching(state).length)
      assert.same(state, core.plain_copy(state))
    end
    assert.not_equal(core.plain_key(math.maxinteger), core.plain_key(2 ^ 63))
  end)
end)
