local gp = require "gridpuzzle"
local judge_text = require "spec.support.judge_text"
local reference = require "spec.reference.tiles"
local steps = require "spec.support.steps"

local random = math.random

local function random_wall(side)
  local rows, cols, ones = random(side), random(2, side), 0.5 + random() / 2
  local halves, count = {}, rows * cols - rows // 2
  for index = 1, 2 * count do
    halves[index] = random() < ones and 1 or ({ 0, 2, 255 })[random(3)]
  end
  return { size = { rows, cols }, halves = halves }, count
end

local function random_options(count)
  local bits = random(0, 1 << 16)
  local function match(from, to) return from == to or bits >> (from % 4 * 4 + to % 4) & 1 == 1 end
  return {
    start = random(2) == 1 and random(count) or nil,
    goal = random(2) == 1 and random(count) or nil,
    match = random(2) == 1 and match or nil,
  }
end

local function uniform(size) return size .. (" 1"):rep(2 * (size * size - size // 2)) end

-- [1 2] [2 3] [4 5]
--    [2 4] [4 4]
-- [6 6] [5 4] [4 1]
local WALL = "3  1 2 2 3 4 5  2 4 4 4  6 6 5 4 4 1"

describe("solve_tiles", function()
  it("gives the path, its length and the tiles visited", function()
    assert.same(
      { status = "solved", length = 4, path = { 1, 4, 5, 8 }, states = 7 },
      gp.solve_tiles(WALL)
    )
    assert.same({ 1 }, gp.solve_tiles("1 3 4").path)
  end)

  -- Each wall has another answer under the mistake that it is named for.
  for _, case in ipairs {
    { "shifts the neighbours of an even row", "2  1 2 4 5  2 4", { 1, 3 } },
    {
      "steps down to the right from an even row",
      "3  1 2 6 6 6 6  2 3 5 5  6 6 3 4 4 1",
      { 1, 4, 7, 8 },
    },
    { "steps up a row", "3  1 2 3 4 6 6  2 3 4 5  6 6 1 1 5 1", { 1, 4, 2, 5, 8 } },
    {
      "ends on the highest tile within reach, not the last found",
      "3  1 2 2 3 3 6  2 5 1 1  6 6 6 6 6 6",
      { 1, 4 },
    },
    { "counts tiles, not halves", "2  1 2 2 3  6 3", { 1, 2 } },
    { "finds the shortest path, and the first of those", uniform(3), { 1, 2, 5, 8 } },
  } do
    it(case[1], function()
      local result = gp.solve_tiles(case[2])
      assert.same({ case[3], #case[3] }, { result.path, result.length })
    end)
  end

  it("equals the reference under every option, by sweeps and by steps", function()
    math.randomseed(1)
    for round = 1, 400 do
      local level, count = random_wall(round % 20 == 0 and 50 or 9)
      local options = random_options(count)
      local result, expected = gp.solve_tiles(level, options), reference.solve(level, options)
      assert.same({ expected.status, expected.path }, { result.status, result.path })
      assert.same(result, steps.result(gp.tiles_steps(level, options)))
      local replayed = steps.result(gp.tiles_replay(level, result.path, options))
      assert.equal(result.status == "solved" and "solved" or "unfinished", replayed.status)
      options.cost = function() return 1 end
      assert.same(result.path, gp.solve_tiles(level, options).path)
    end
  end)

  it("reads text as it does tables", function()
    math.randomseed(2)
    local level = { size = 30, halves = {} }
    for index = 1, 2 * (30 * 30 - 15) do
      level.halves[index] = random(10) > 1 and 200 or random(0, 255)
    end
    assert.same(level, gp.parse_tiles(judge_text.tiles(level)))
    assert.same(reference.solve(judge_text.tiles(level)).path, gp.solve_tiles(level).path)
  end)

  it("finds the cheapest path", function()
    math.randomseed(3)
    for _ = 1, 200 do
      local level, count = random_wall(8)
      local options, salt = random_options(count), random(100)
      function options.cost(from, to) return (from * salt + to * 3) % 7 / 2 end
      local result, best = gp.solve_tiles(level, options), reference.costs(level, options)
      local path = reference.solve(level, options).path
      assert.same({ path[#path], best[path[#path]] }, { result.path[result.length], result.cost })
      assert.equal(result.cost, steps.result(gp.tiles_replay(level, result.path, options)).cost)
      assert.same(result, steps.result(gp.tiles_steps(level, options)))
    end
  end)

  it("gives the true answer or a limit, the same by steps", function()
    math.randomseed(4)
    for round = 1, 300 do
      local level = random_wall(12)
      local full = gp.solve_tiles(level)
      local options = ({
        { max_states = random(0, full.states + 1) },
        { max_moves = random(0, full.length + 1) },
        { max_memory = random(0, 1500) },
      })[round % 3 + 1]
      local result = gp.solve_tiles(level, options)
      assert.same(result, steps.result(gp.tiles_steps(level, options)))
      if result.status == "limit" then
        assert.equal(next(options), "max_" .. result.limit)
      else
        assert.same(full, result)
      end
      if options.max_states then
        assert.equal(options.max_states < full.states, result.status == "limit")
      end
      if options.max_moves and full.status == "solved" then
        assert.equal(options.max_moves < full.length - 1, result.status == "limit")
      end
    end
    assert.equal("seconds", gp.solve_tiles(WALL, { max_seconds = 0 }).limit)
  end)

  it("searches a wall that takes many slices", function()
    local result = gp.solve_tiles(uniform(1100))
    assert.same({ "solved", 1649 }, { result.status, result.length })
  end)

  it("asks match and cost once for each pair of values", function()
    local asked = {}
    local function counting(name, answer)
      return function(from, to)
        asked[#asked + 1] = name .. from .. to
        return answer(from, to)
      end
    end
    local match, cost =
      counting("match", function(a, b) return a <= b end), counting("cost", math.max)
    gp.solve_tiles(uniform(40):gsub("1$", "2"), { match = match, cost = cost })
    assert.equal("match11 cost11 match12 cost12 match21 match22 cost22", table.concat(asked, " "))
  end)

  it("names a callback's nonsense, and passes on its errors and yields", function()
    local function solve(name, callback) return gp.solve_tiles(WALL, { [name] = callback }) end
    assert.error_matches(
      function() solve("match", math.max) end,
      "match%(1, 1%): .* true or false, not 1"
    )
    for _, bad in ipairs { -1, 0 / 0, math.huge, "1", false } do
      assert.error_matches(function()
        solve("cost", function() return bad end)
      end, "a number from 0")
    end
    assert.error_matches(function()
      solve("match", function() error "oops" end)
    end, "^oops$")
    assert.same({ 1, 1 }, { coroutine.wrap(solve)("match", coroutine.yield) })
  end)

  it("refuses a start or goal that is no tile", function()
    assert.same(
      { nil, "goal: there is no tile 9; the last is 8" },
      { gp.solve_tiles(WALL, { goal = 9 }) }
    )
    assert.error_matches(function() gp.solve_tiles(WALL, { start = 1.5 }) end, "start must be")
  end)
end)

describe("tiles_steps", function()
  it("tells what it visits and why it rejects", function()
    local all = steps.collect(gp.tiles_steps(WALL))
    assert.same({ event = "visit", tile = 1, depth = 0, states = 1 }, all[1])
    assert.same({ event = "visit", tile = 2, from = 1, depth = 1, states = 2 }, all[2])
    assert.same(
      { event = "reject", reason = "seen", tile = 1, from = 2, depth = 2, states = 3 },
      all[4]
    )
    assert.same({ "no match", 3 }, { all[5].reason, all[5].tile })
  end)

  it("draws any step after the loop, in any order", function()
    local all = steps.collect(gp.tiles_steps(WALL))
    assert.equal("{1 2} (2 3) (4 5)\n   {2 4} {4 4}\n[6 6] (5 4) {4 1}", all[#all]:draw())
    assert.equal("(1 2) <2 3> !4 5!\n   (2 4) [4 4]\n[6 6] [5 4] [4 1]", all[5]:draw())
    assert.equal("(1 2) <2 3> [4 5]\n   [2 4] [4 4]\n[6 6] [5 4] [4 1]", all[2]:draw())
  end)

  it("draws a window round the tile, with room for wide numbers", function()
    local step = gp.tiles_steps(uniform(99):gsub("1$", "255"), { start = 9752 })()
    local lines =
      { "rows 98-99 of 99, columns 98-99 of 99", "     [  1   1]", "[  1   1] <  1 255>" }
    assert.equal(table.concat(lines, "\n"), step:draw { rows = 2, cols = 2 })
  end)

  it("is closed by a break, and its steps still draw", function()
    local next_step, _, _, closer = gp.tiles_steps(WALL)
    local kept
    for step in next_step, nil, nil, closer do
      kept = step
      if step.tile == 2 then break end
    end
    assert.error_matches(next_step, "closed tile search")
    assert.matches("^%(1 2%) <2 3>", kept:draw())
  end)

  it("can be interleaved", function()
    local other = gp.tiles_steps(WALL)
    for step in gp.tiles_steps(WALL) do
      assert.same(step, other())
    end
    assert.is_nil(other())
  end)

  it("keeps one copy of a text's board, however many steps outlive their loops", function()
    local wall, kept = uniform(300), {}
    collectgarbage()
    local kilobytes = collectgarbage "count"
    for index = 1, 100 do
      for step in gp.tiles_steps(wall) do
        kept[index] = step
        if step.event == "visit" then break end
      end
    end
    collectgarbage()
    assert.is_true(collectgarbage "count" - kilobytes < 1000)
    assert.equal(kept[1]:draw(), kept[100]:draw())
  end)

  for _, mode in ipairs { "incremental", "generational" } do
    it("lets the " .. mode .. " collector take abandoned iterators", function()
      local before = collectgarbage(mode)
      finally(function() collectgarbage(before) end)
      collectgarbage()
      local wall, alive, most = uniform(300), 0, 0
      local Witness = { __gc = function() alive = alive - 1 end }
      local witnesses = setmetatable({}, { __mode = "k" })
      for _ = 1, 400 do
        witnesses[select(4, gp.tiles_steps(wall))] = setmetatable({}, Witness)
        alive = alive + 1
        most = math.max(most, alive)
      end
      assert.is_true(most < 200, "alive at once: " .. most)
    end)
  end
end)

describe("tiles_replay", function()
  it("moves tile by tile, and draws the path so far", function()
    local all = steps.collect(gp.tiles_replay(WALL, { 1, 4, 5, 8 }))
    assert.same({ event = "move", tile = 5, from = 4, depth = 2 }, all[3])
    assert.same({ status = "solved", length = 4 }, all[5].result)
    assert.equal("{1 2} [2 3] [4 5]\n   <2 4> [4 4]\n[6 6] [5 4] [4 1]", all[2]:draw())
  end)

  it("says where and why a path is illegal", function()
    for reason, path in pairs {
      ["the path begins on tile 2, not 1"] = { 2 },
      ["there is no tile 9"] = { 1, 9 },
      ["there is no tile 1.5"] = { 1, 1.5 },
      ["tiles 1 and 5 do not touch"] = { 1, 5 },
      ["tiles 1 and 1 do not touch"] = { 1, 1 },
      ["tiles 3 and 4 do not touch"] = { 1, 4, 5, 3, 4 },
      ["tiles 2 and 3 touch with 3 and 4, which do not match"] = { 1, 2, 3 },
    } do
      local expected = { status = "illegal", at = #path, length = #path - 1, reason = reason }
      assert.same(expected, steps.result(gp.tiles_replay(WALL, path)))
    end
  end)

  it("raises on a path that is no list of numbers", function()
    assert.error_matches(
      function() gp.tiles_replay(WALL, { 1, "2" }) end,
      "path%[2%] must be a number"
    )
  end)
end)
