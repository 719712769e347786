local gp = require "gridpuzzle"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local turns = require "spec.reference.turns"

local marbles = gp.rules "marbles"

local function picture(rows) return table.concat(rows, "\n") end

local function assert_no_twins(levels)
  local seen = {}
  for _, level in ipairs(levels) do
    assert.is_nil(seen[picture(level.rows)])
    for _, rows in ipairs(turns(level.rows)) do
      seen[picture(rows)] = true
    end
  end
end

-- Generates, reads the pack back from its text, and confirms the order with the reference.
local function confirmed(name, order)
  local made = assert(gp.generate(gp.rules(name), order))
  local levels = gp.parse_pack(assert(gp.format_pack(made.levels)))
  assert.same({ order.count or 1 }, { #levels, made.limit })
  for index, level in ipairs(levels) do
    local model = references[name](level)
    local moves, count = search.solve(model)
    assert.equal(#moves, made.levels[index].length)
    assert.is_true(#moves >= (order.length or order.min_length or 1))
    assert.is_true(#moves <= (order.length or order.max_length or #moves))
    assert.is_true(model.won(search.play(model, made.levels[index].moves)))
    if order.unique then assert.equal(1, count) end
    if order.size then assert.same(order.size, { #level.rows, #level.rows[1] }) end
    for _, char in ipairs(order.needs or {}) do
      assert.is_nil((search.solve(references[name](level, char))))
    end
  end
  assert_no_twins(levels)
  return made.levels
end

describe("generate", function()
  for _, case in ipairs {
    { "atomix", { 6, 6 }, 6 },
    { "gadgets", { 7, 7 }, 8 },
    { "lunar_lockout", { 5, 5 }, 5 },
    { "marbles", { 8, 9 }, 12 },
    { "ricochet", { 9, 9 }, 4 },
    { "rush_hour", { 4, 5 }, 4 },
    { "sliding", { 2, 3 }, 10 },
    { "sokoban", { 6, 6 }, 10 },
    { "tilt", { 5, 5 }, 10 },
  } do
    it(
      "makes levels of a length, with one solution, under " .. case[1],
      function() confirmed(case[1], { size = case[2], length = case[3], unique = true, count = 3 }) end
    )
  end

  it("needs no order", function() assert.equal(1, #gp.generate(marbles).levels) end)

  it("keeps to a range of lengths", function()
    local lengths = {}
    for _, level in ipairs(confirmed("marbles", { min_length = 5, max_length = 7, count = 30 })) do
      lengths[level.length] = true
    end
    assert.same({ [5] = true, [6] = true, [7] = true }, lengths)
  end)

  it("makes levels that need their gadgets", function()
    for _, needs in ipairs { { "~" }, { "k", "D" }, { "1", "/" }, { "x" } } do
      confirmed("gadgets", { size = { 7, 7 }, min_length = 4, needs = needs, count = 3 })
    end
  end)

  it("places what is ordered", function()
    local order = { size = { 5, 6 }, place = { G = 2, B = { 2, 3 }, ["#"] = "10%" }, count = 10 }
    for _, level in ipairs(confirmed("tilt", order)) do
      local function amount(char) return select(2, picture(level.rows):gsub(char, "")) end
      assert.equal(2, amount "G")
      assert.is_true(amount "B" == 2 or amount "B" == 3)
      assert.equal(1, amount "O")
    end
    local molecule = { place = { H = 1, O = 1 }, properties = { molecule = "H/O" }, length = 4 }
    assert.equal("H/O", confirmed("atomix", molecule)[1].properties.molecule)
  end)

  it("makes no twins, even where there are few levels to make", function()
    local order = { size = { 4, 4 }, place = { ["#"] = 0 }, count = 100, max_tries = 200 }
    local made = gp.generate(marbles, order)
    assert_no_twins(made.levels)
    -- Red is beside the hole, and blue beside red or beside the hole.
    assert.same({ 2, "tries" }, { #made.levels, made.limit })
  end)

  it("keeps the hardest levels, longest first", function()
    local function lengths(tries)
      local levels =
        confirmed("marbles", { size = { 7, 7 }, hardest = true, count = 3, max_tries = tries })
      return levels[1].length, levels[2].length, levels[3].length
    end
    local first, second, third = lengths(300)
    assert.is_true(first >= second and second >= third and third > lengths(10))
  end)

  it("gives the same pack for a seed, in any process, and another for another", function()
    local function pack(seed)
      return gp.format_pack(
        gp.generate(gp.rules "gadgets", { length = 7, count = 4, seed = seed }).levels
      )
    end
    local line = "generate --rules gadgets --length 7 --count 4 --seed 5"
    assert.same(
      { 0, pack(5), "" },
      { require("spec.support.command").shell('"$GRIDPUZZLE" ' .. line) }
    )
    assert.not_equal(pack(5):gsub("seed 5", "seed 6"), pack(6))
  end)

  it("shares an order among shards, whose packs merge", function()
    local levels = {}
    for shard = 1, 3 do
      local made = gp.generate(marbles, { length = 9, count = 10, shard = { shard, 3 } })
      assert.equal(shard == 1 and 4 or 3, #made.levels)
      table.move(made.levels, 1, #made.levels, #levels + 1, levels)
    end
    assert.same({ levels, {} }, { gp.merge(marbles, levels) })
  end)

  it("ends an impossible order with a tally", function()
    local told = 0
    local function progress(_, tries) told = tries end
    local made =
      gp.generate(marbles, { size = { 4, 5 }, length = 40, max_tries = 50, progress = progress })
    assert.same({ {}, "tries", 50, 50 }, { made.levels, made.limit, made.tries, told })
    local failures = made.failures
    assert.equal(50, failures["too short"] + failures["tried before"] + (failures.unsolvable or 0))
    assert.equal("seconds", gp.generate(marbles, { length = 400, max_seconds = 0.01 }).limit)
  end)

  it("passes over layouts with too many positions", function()
    local made = gp.generate(gp.rules "sokoban", { length = 30, max_states = 5, max_tries = 20 })
    assert.same({}, made.levels)
    assert.is_true(made.failures["too large"] > 0)
  end)

  for _, case in ipairs {
    { marbles, { size = { 2, 9 } }, "that size leaves no cell to play on" },
    { marbles, { size = { 3, 4 } }, "3 things to place do not fit on 2 cells" },
    { marbles, { place = { ["~"] = 1 } }, 'these rules have no "~" to place' },
    { marbles, { properties = { under = "1 1 x" } }, "under is no property" },
    { marbles, { needs = { "R" } }, '"R" is not a cell of these rules' },
    { marbles, { place = { R = 2 } }, "every layout is invalid: .*need 1 red piece" },
    { gp.rules "ricochet", { size = { 8, 8 } }, "with thin walls, a picture of n cells" },
    { gp.rules "sliding", { size = { 7, 7 } }, "a board has at most 36 cells" },
    { gp.rules "tiles", { size = { 7, 14 }, length = 8 }, "takes at least 9 moves" },
    { gp.rules "rush_hour", { size = { 6, 2 } }, "a board has at least 3 columns" },
    { require "spec.support.sorting", {}, "no random_level function" },
  } do
    it("refuses an order with: " .. case[3], function()
      local made, message = gp.generate(case[1], case[2])
      assert.is_nil(made)
      assert.matches(case[3], message)
    end)
  end

  it("keeps to what a random level placed, though play uses some of it up", function()
    local eating = gp.define {
      start = function(level) return level.rows[1] end,
      moves = function() return { "R" } end,
      apply = function(row) return (row:gsub("@(.)", ".@")) end,
      won = function(row) return not row:find "%*" end,
      draw = function(row) return row end,
      random_level = function(random) return "@" .. ("."):rep(random(0, 5)) .. "***" end,
    }
    local made = assert(gp.generate(eating, { min_length = 1, max_length = 4, count = 3 }))
    assert.equal(3, #made.levels)
    for _, level in ipairs(made.levels) do
      assert.matches("^%.*@%.?%*%*%*$", level.rows[1])
    end
  end)

  it("raises on an order that contradicts itself", function()
    for message, order in pairs {
      ["either length, or min_length"] = { length = 5, max_length = 6 },
      ["min_length is above max_length"] = { min_length = 7, max_length = 6 },
      ["with k from 1 to n"] = { shard = { 3, 2 } },
      ["needs must be a list of characters"] = { needs = "k" },
    } do
      assert.error_matches(function() gp.generate(marbles, order) end, message)
    end
  end)
end)
