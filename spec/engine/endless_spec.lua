-- A rule that never ends is stopped and named, whichever it is.
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local walker = require "spec.support.walker"
local watch = require "gridpuzzle.engine.watch"

local function endless()
  while true do
    local _ = 1
  end
end

local counting = gp.define {
  start = function() return 1 end,
  moves = function() return { "+" } end,
  apply = function(n) return n + 1 end,
  won = function(n) return n == 50000 end,
}

local function use(rules, level)
  local puzzle = assert(rules:load(level))
  puzzle:draw(puzzle.start)
  puzzle:solve()
end

describe("an endless loop", function()
  local most = watch.MOST_TICKS
  before_each(function() watch.MOST_TICKS = 100 end)
  after_each(function() watch.MOST_TICKS = most end)

  local function is_named(name, rules, changes, level)
    it("is named in " .. name, function()
      local message = raised(use, rules:with(changes), level)
      assert.matches(
        "endless_spec.lua:%d+: " .. name:match "%S+$" .. ".* seems never to end",
        message
      )
      assert.is_nil(debug.gethook())
    end)
  end

  for name in ("setup move win neighbour heuristic draw unsolvable"):gmatch "%S+" do
    is_named("gp.grid's " .. name, walker(), { [name] = endless }, "@.E")
  end
  for name in ("parse start moves apply won cost heuristic draw unsolvable"):gmatch "%S+" do
    is_named("gp.define's " .. name, counting, { [name] = endless })
  end
  for name, value in pairs {
    cells = { D = endless },
    leave = { O = endless },
    drawn = { O = endless },
    check = endless,
    unsolvable = endless,
    win = endless,
  } do
    is_named("gp.pieces' " .. name, gp.rules "marbles", { [name] = value }, "R.O#B")
  end
  is_named("a picker, win.on", gp.rules "marbles", { win = { on = { red = endless } } }, "R.O#B")

  it("is named by explain", function()
    local puzzle = assert(counting:with({ apply = endless }):load())
    assert.matches("apply seems never to end", puzzle:explain(puzzle.start, "+").reason)
  end)

  it("is named in random_level", function()
    local rules = counting:with { random_level = endless }
    assert.matches("random_level seems never to end", raised(gp.generate, rules, {}))
  end)

  it("is named late in a search that has max_seconds", function()
    local rules = counting:with { apply = function(n) return n < 40000 and n + 1 or endless() end }
    assert.matches("seems never to end", raised(rules.solve, rules, nil, { max_seconds = 600 }))
  end)
end)

describe("a call that never ends", function()
  it("is stopped late in a search, if it walks over cells", function()
    local rules = walker [[wrap = true, variables = { n = 0 }, move = function(board)
      local cell = board:find "@"
      board.n = board.n + 1
      while board.n == 3000 and cell.floor ~= "E" do cell = cell:next "U" end
    end]]
    assert.matches("^mine.lua:4: move seems never to end", raised(rules.solve, rules, "@.E"))
  end)

  it("keeps to max_seconds", function()
    local rules = counting:with {
      won = function()
        while true do
          local _ = ("x"):rep(2000)
        end
      end,
    }
    assert.matches(
      "took more than max_seconds",
      raised(rules.solve, rules, nil, { max_seconds = 0.1 })
    )
  end)

  it("keeps to max_memory", function()
    local function hoard()
      local list = {}
      while true do
        table.insert(list, {})
      end
    end
    local rules = counting:with { moves = hoard }
    assert.matches("filled max_memory", raised(rules.solve, rules, nil, { max_memory = 1 << 20 }))
  end)

  it("keeps to max_memory where it gives a step many new tables", function()
    local rules = walker [[steps = { s = function() end },
      move = function(board) for n = 1, 5000 do board:run("s", { n }) end end]]
    local result = rules:solve("@.E", { max_memory = 1 << 20 })
    assert.equal("memory", result.limit)
    assert.matches("move has more cases than fit", result.warnings[1])
  end)

  it("is stopped where it gives a step ever new tables", function()
    local rules = walker [[steps = { s = function() end },
      move = function(board) for n = 1, math.huge do board:run("s", { n }) end end]]
    assert.matches("^mine.lua:2: move seems never to end", raised(rules.solve, rules, "@.E"))
  end)
end)
