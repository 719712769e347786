local in_new_process = require "spec.support.faults.in_new_process"

describe("the collector", function()
  it("changes no result by running at every step", function()
    local status, out, err = in_new_process [[
      local same = require "spec.support.faults.same"
      local scenarios, compared = require "spec.support.faults.scenarios", 0
      -- CI, which asks for more seeds, takes every scenario.
      local stride = os.getenv "GRIDPUZZLE_SEEDS" and 1 or 6
      for index = 1, #scenarios, stride do
        local scenario = scenarios[index]
        local right = scenario.prepare()()
        local _ <close> = require "spec.support.faults.restless_collector"()
        assert(same(scenario.prepare()(), right), scenario.name)
        compared = compared + 1
      end
      print(compared * stride > 50)
    ]]
    assert.same({ 0, "true\n", "" }, { status, out, err })
  end)

  local ABANDONED = {
    ["iterators over a 300-row tile board"] = [[
      local text = "300\n" .. ("1 1\n"):rep(300 * 300 - 150)
      return function() gp.tiles_steps(text)() end
    ]],
    ["iterators over a large game of snake"] = [[
      return function() gp.snake_steps({ size = 30000 })() end
    ]],
    ["iterators over a marble board"] = [[
      local rows = { "RBO" .. ("."):rep(37) }
      for row = 2, 40 do rows[row] = ("."):rep(40) end
      return function() gp.marbles_steps({ rows = rows })() end
    ]],
    ["puzzles"] = [[
      local puzzle = gp.rules("marbles"):load("RBO" .. ("."):rep(22) .. ("\n" .. ("."):rep(25)):rep(24))
      return function() puzzle:avoiding { 2, 2 }:moves(puzzle.start) end
    ]],
    ["small searches over pieces"] = [[
      local puzzle = gp.rules("marbles"):load("RBO")
      return function() puzzle:search() end
    ]],
    ["searches under gp.grid"] = [[
      local puzzle = gp.rules("peg"):load("oo.")
      return function() puzzle:search() end
    ]],
    ["puzzles under gp.grid"] = [[
      local rules = gp.rules "peg"
      return function() rules:with({}):load("oo.") end
    ]],
    ["searches under gp.define"] = [[
      local puzzle = gp.define({
        start = function() return ("x"):rep(100000) end,
        moves = function() return {} end,
        apply = function() end,
        won = function() end,
      }):load()
      return function() puzzle:search() end
    ]],
  }

  for what, maker in pairs(ABANDONED) do
    it("keeps a thousand abandoned " .. what .. " under 100 MB", function()
      local script = [[
        local allocator = require "spec.support.faults.allocator"
        gp = require "gridpuzzle"
        local abandon_one = load(...)()
        collectgarbage "stop"
        abandon_one()
        local each = allocator.peak(abandon_one)
        collectgarbage "restart"
        print(each)
        for _, mode in ipairs { "incremental", "generational" } do
          collectgarbage(mode)
          collectgarbage()
          print(allocator.peak(function() for _ = 1, 1000 do abandon_one() end end))
        end
      ]]
      local status, out, err = in_new_process(script, maker)
      assert.equal(0, status, err)
      local each, incremental, generational = out:match "(%d+)\n(%d+)\n(%d+)"
      -- Small ones could stay under 100 MB with none collected, so they get a bound of their own.
      local bound = math.min(100e6, 1000 * each / 4)
      assert.is_true(math.max(tonumber(incremental), tonumber(generational)) < bound, out)
    end)
  end
end)
