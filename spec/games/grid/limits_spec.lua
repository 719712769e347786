-- The maximums of `gp.grid`, rules that never end, and the limits on a search.
local constants = require("gridpuzzle.core").constants
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local walker = require "spec.support.walker"

local RUNAWAY = "seems never to end"

local function moves_under(fields)
  local puzzle = assert(walker(fields):load "k@.D.E")
  return puzzle:moves(puzzle.start)
end

-- Each gives rules that use an amount, `%d`, of something.
local function it_allows(what, most, fields, cause)
  it(("allows %d %s"):format(most, what), function()
    moves_under(fields:format(most))
    local message = raised(moves_under, fields:format(most + 1))
    assert.matches("^mine.lua:%d+: .*" .. (cause or most), message)
  end)
end

describe("gp.grid", function()
  it_allows(
    "values in cells",
    constants.MAX_CELL_VALUES - 1,
    "move = function(b) for value = 3, %d do b:at(1, 3):set(value) end end"
  )
  it_allows(
    "variables",
    constants.MAX_VARIABLES,
    'setup = function(b) for index = 1, %d do b["v" .. index] = index end end'
  )
  it_allows(
    "choices in a move",
    constants.MAX_CHOICES,
    "move = function(b) for _ = 1, %d do b:choose(1) end end",
    RUNAWAY
  )
  it_allows(
    "steps inside one another",
    constants.MAX_NESTING,
    [[move = function(b) b:run("s", %d) end,
    steps = { s = function(b, left) if left > 1 then b:run("s", left - 1) end end }]],
    RUNAWAY
  )

  it("allows as many interchangeable kinds as it states", function()
    local function derive(count)
      local kinds = ("abcdefghijlmnopqrstuvwxyz"):sub(1, count)
      return walker(("pieces = %q, interchangeable = %q"):format(kinds, kinds))
    end
    local most = constants.MAX_INTERCHANGEABLE
    assert.equal(2, derive(most):solve("ba@.E").length)
    assert.matches("up to " .. most, raised(derive, most + 1))
  end)

  it("refuses one value of a variable too many", function()
    local most = constants.MAX_VARIABLE_VALUES
    finally(function() constants.MAX_VARIABLE_VALUES = most end)
    constants.MAX_VARIABLE_VALUES = 100
    local fields = "variables = { n = 1 }, move = function(b) for n = 1, %d do b.n = n end end"
    assert.same({ "move" }, moves_under(fields:format(99)))
    assert.matches("^mine.lua:1: .* at most 99 values", raised(moves_under, fields:format(100)))
  end)

  describe("#slow", function()
    it_allows(
      "items of one choice",
      constants.MAX_BRANCHES,
      'move = function(b) b:choose(%d) return nil, "no" end'
    )
    -- The first set is the empty cell's.
    it_allows(
      "sets of pieces",
      constants.MAX_SETS,
      "move = function(b) for value = 2, %d do b:at(1, 1):is(value) end end"
    )
    it_allows(
      "questions from one position",
      constants.MAX_WORK,
      'move = function(b) local cell = b:at(1, 1) for _ = 1, %d do cell:is "k" end end',
      RUNAWAY
    )
  end)
end)

describe("a rule that never ends is an error that names it:", function()
  local function it_stops(fields, name)
    it(fields, function()
      local message = raised(moves_under, fields)
      assert.matches("^mine.lua:1: " .. (name or "move") .. " " .. RUNAWAY, message)
      assert.same({ "L", "R" }, moves_under "")
    end)
  end
  local STEP = 'the step "s"'

  it_stops('steps = { s = function(b) b:run "s" end }, move = function(b) b:run "s" end', STEP)
  it_stops(
    'steps = { s = function(b, n) b:run("s", n + 1) end }, move = function(b) b:run("s", 1) end',
    STEP
  )
  it_stops(
    'steps = { s = function(b) b:each("@", "s") end }, move = function(b) b:run "s" end',
    STEP
  )
  it_stops('steps = { s = function(b) b:run "s" end }, setup = function(b) b:run "s" end', STEP)
  it_stops "move = function(b) while true do b:choose(2) end end"
  it_stops 'move = function(b) while true do b:choose_cell "@" end end'

  -- Each branch of this is short, so only the trees see how long it all takes.
  it_stops(
    [[steps = { s = function(b, n) if n > 0 then b:run("s", n - 1) b:run("s", n - 1) end end },
    move = function(b) b:run("s", 40) end]],
    STEP
  )

  describe("#slow", function()
    it_stops 'move = function(b) while b:has "@" do end end'
    it_stops 'steps = { s = function() return true end }, move = function(b) while b:run "s" do end end'
    it_stops 'move = function(b) local c = b:find "@" while not c:is "k" do c = c:next "R" end end'
    it_stops 'move = function(b) local c = b:find "@" while c.floor ~= "?" do c = c:offset(0, 1) end end'
    it_stops 'move = function(b) local col = 1 while b:at(1, col).floor ~= "?" do col = col + 1 end end'
  end)
end)

describe("a search under gp.grid", function()
  local COUNTING = [[variables = { n = 0 }, win = function() return false end,
    move = function(b) b.n = b.n + 1 end]]

  it("takes a board of nothing but walls", function()
    local STILL = "move = function() end, win = function() return false end,"
    for _, fields in ipairs { STILL, STILL .. "cost = 1" } do
      local puzzle = assert(walker(fields):load "##")
      assert.same({ "unsolvable", 1 }, { puzzle:solve().status, gp.analyze(puzzle).reachable })
    end
    local counting = COUNTING:gsub("return false", "return b.n == 3"):gsub("%(%)", "(b)", 1)
    assert.equal(3, walker(counting):solve("##").length)
  end)

  it("ends a slice, and meets max_seconds, while one position has much left to learn", function()
    local puzzle =
      assert(walker("move = function(b) for _ = 1, 40 do b:choose(2) end end"):load "@E")
    local running <close> = puzzle:search()
    assert.is_nil(running:run(0))
    assert.equal("seconds", puzzle:solve({ max_seconds = 0.01 }).limit)
  end)

  it("meets max_memory if the trees of one position do not fit", function()
    local rules = walker "move = function(b) for _ = 1, 40 do b:choose(2) end end"
    local result = assert(rules:solve("@E", { max_memory = 1 << 20 }))
    assert.same({ "limit", "memory" }, { result.status, result.limit })
  end)

  it("meets max_memory if a variable takes ever new values", function()
    local result = assert(walker(COUNTING):solve("@E", { max_memory = 1 << 20 }))
    assert.same({ "limit", "memory" }, { result.status, result.limit })
  end)

  it("keeps its positions and its trees together within max_memory #slow", function()
    local allocator, cap = require "spec.support.faults.allocator", 1 << 20
    local rules = gp.rules("peg"):with {
      move = function(board)
        for _, cell in ipairs(board:cells()) do
          cell:is "o"
        end
        board:super()
      end,
    }
    local puzzle, most = assert(rules:load "ooooo\noo.oo\nooooo\nooooo"), 0
    collectgarbage()
    collectgarbage()
    local before = allocator.core_bytes()
    local running <close> = puzzle:search { max_memory = cap, max_states = 2000 }
    repeat
      most = math.max(most, allocator.core_bytes() - before)
    until running:run(0.005)
    assert.matches("more cases than fit", running.result.warnings[1])
    assert.is_true(most > cap / 8 and most <= cap, most)
  end)

  it("drops the trees of an earlier search that take more than its own share", function()
    local puzzle = assert(walker(COUNTING):load "@E")
    puzzle:solve { max_states = 20000 }
    assert.is_true(puzzle.game.world.core:size() > 1 << 19)
    puzzle:solve { max_states = 2, max_memory = 1 << 20 }
    assert.is_true(puzzle.game.world.core:size() <= 1 << 18)
  end)
end)
