-- How the generator climbs, and the demands that an order makes beyond a length.
local gp = require "gridpuzzle"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local skating = require "spec.support.skating"
local untidy = require "spec.support.untidy"

local marbles, gadgets = gp.rules "marbles", gp.rules "gadgets"

local function levels_of(rules, order)
  local made = assert(gp.generate(rules, order))
  assert.is_nil(made.limit)
  return made.levels
end

local function lengths_of(levels, model_of)
  local lengths = {}
  for index, level in ipairs(levels) do
    lengths[index] = #search.solve(model_of(level))
    assert.equal(lengths[index], level.length)
  end
  return lengths
end

describe("generate", function()
  for kind, rules in pairs(skating.rules) do
    it("makes a ramp of tidy levels, under " .. kind, function()
      local order = {
        size = { 6, 6 },
        min_length = 2,
        max_length = 9,
        count = 5,
        ramp = true,
        tidy = true,
        unique = true,
      }
      local levels = levels_of(rules, order)
      assert.same({ 2, 4, 6, 7, 9 }, lengths_of(levels, skating.model))
      for _, level in ipairs(levels) do
        assert.is_nil(untidy(level, skating.model))
        assert.equal(1, select(2, search.solve(skating.model(level))))
      end
    end)

    it(
      "climbs to a length that as many fresh layouts do not reach, #slow under " .. kind,
      function()
        local function longest(tries, seed)
          local order = { size = { 7, 7 }, hardest = true, max_tries = tries, seed = seed }
          local made = assert(gp.generate(rules, order))
          return lengths_of(made.levels, skating.model)[1] or 0
        end
        local sampled = 0
        for seed = 1, 300 do
          sampled = math.max(sampled, longest(1, seed))
        end
        assert.is_true(longest(300, 1) > sampled)
      end
    )
  end

  it("shares a ramp among shards, and repeats lengths where there are few", function()
    local function lengths(order)
      order.ramp, order.min_length, order.max_length = true, 4, order.max_length or 12
      return lengths_of(levels_of(marbles, order), references.marbles)
    end
    assert.same({ 4, 8, 12 }, lengths { count = 5, shard = { 1, 2 } })
    assert.same({ 6, 10 }, lengths { count = 5, shard = { 2, 2 } })
    assert.same({ 4, 4, 5, 5 }, lengths { count = 4, max_length = 5 })
    assert.same({ 4 }, lengths {})
  end)

  it("gives the part of a ramp that it can", function()
    local order =
      { size = { 5, 5 }, min_length = 2, max_length = 90, count = 2, ramp = true, max_tries = 60 }
    local made = gp.generate(marbles, order)
    assert.same({ 1, 2, "tries" }, { #made.levels, made.levels[1].length, made.limit })
  end)

  it("climbs out of layouts that cannot be won", function()
    local paint = { mark = "painted" }
    local roller = gp.pieces {
      move = "player",
      pieces = { ["@"] = "player" },
      cells = { ["#"] = "block", ["."] = paint },
      leave = { ["."] = paint },
      win = { marked = { ["."] = "painted" } },
    }
    local level = levels_of(roller, { size = { 8, 8 }, max_tries = 300 })[1]
    assert.equal(level.length, roller:solve(level).length)
  end)

  it("fills a ramp of tiles, on walls that are small enough", function()
    local order = { min_length = 5, max_length = 12, count = 3, ramp = true, max_tries = 200 }
    assert.same({ 5, 9, 12 }, lengths_of(levels_of(gp.rules "tiles", order), references.tiles))
  end)

  it("lays a way over every wall of tiles", function()
    for _, size in ipairs { { 1, 8 }, { 2, 12 }, { 9, 4 }, { 8, 16 } } do
      local made = gp.generate(gp.rules "tiles", { size = size, count = 10, max_tries = 10 })
      assert.is_nil(made.failures.unsolvable)
    end
  end)

  it("varies a level by the rules' own function", function()
    local stubborn = skating.rules.define:with {
      random_level = function()
        return "@.t", function() return "@.\n#t" end
      end,
    }
    assert.same({ "@.", "#t" }, levels_of(stubborn, { length = 2, max_tries = 2 })[1].rows)
  end)

  it("varies levels that differ only in their properties", function()
    local counting = gp.define {
      start = function() return 0 end,
      moves = function(count) return count < 40 and { "+" } or {} end,
      apply = function(count) return count + 1 end,
      won = function(count, level) return count == tonumber(level.properties.goal) end,
      random_level = function(random)
        return { rows = { "." }, properties = { goal = tostring(random(30)) } }
      end,
    }
    assert.equal("17", levels_of(counting, { length = 17, max_tries = 100 })[1].properties.goal)
  end)

  it("varies the number of walls only as far as the order allows", function()
    local function walls(place)
      local order = { size = { 7, 7 }, hardest = true, max_tries = 200, place = place }
      return select(2, table.concat(levels_of(marbles, order)[1].rows):gsub("#", "")) - 24
    end
    assert.equal(3, walls { ["#"] = 3 })
    assert.is_true(math.abs(walls { ["#"] = { 1, 3 } } - 2) <= 1)
  end)

  it("keeps only what `accept` takes", function()
    local function accept(puzzle, result)
      return result.moves[1] == "U" and gp.analyze(puzzle).dead_ends > 0
    end
    for _, level in ipairs(levels_of(marbles, { length = 6, count = 4, accept = accept })) do
      local positions = search.explore(references.marbles(level))
      assert.same({ "U", true }, { level.moves[1], search.count(positions).dead_ends > 0 })
    end
    local made = gp.generate(marbles, { accept = function() end, max_tries = 5 })
    assert.same({ {}, 5 }, { made.levels, made.failures["not accepted"] })
  end)

  it("makes levels that play differently under other rules, also when tidied", function()
    local unglued = gadgets:with { cells = { ["~"] = "pass" } }
    local order = {
      size = { 6, 6 },
      place = { ["~"] = 1 },
      length = 5,
      count = 6,
      tidy = true,
      differs_from = unglued,
    }
    for _, level in ipairs(levels_of(gadgets, order)) do
      local rows = {}
      for row, text in ipairs(level.rows) do
        rows[row] = text:gsub("~", ".")
      end
      assert.not_equal(5, #(search.solve(references.gadgets { rows = rows }) or {}))
      assert.is_nil(untidy(level, references.gadgets))
    end
  end)

  it("says when the other rules cannot read its levels", function()
    local made, message =
      gp.generate(gadgets, { size = { 5, 5 }, place = { ["~"] = 1 }, differs_from = marbles })
    assert.is_nil(made)
    assert.matches('the other rules must know .* unknown character "~"', message)
  end)

  it("raises on a ramp with no top", function()
    assert.error_matches(function() gp.generate(marbles, { ramp = true }) end, "needs a max_length")
  end)
end)
