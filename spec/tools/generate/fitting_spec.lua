-- Each part of an order is honoured or refused, whoever makes the layouts.
local command = require "spec.support.command"
local gp = require "gridpuzzle"
local skating = require "spec.support.skating"

local function generated(rules, order)
  order.max_tries = 300
  local made = assert(gp.generate(rules, order))
  assert.equal(order.count or 1, #made.levels)
  return made.levels
end

local function amount(level, pattern) return select(2, table.concat(level.rows):gsub(pattern, "")) end

local function refusal(rules, order)
  local made, message = gp.generate(rules, order)
  assert.is_nil(made)
  return message
end

describe("an order's amounts", function()
  for _, case in ipairs {
    { "rush_hour", "#", 8, { 6, 6 } },
    { "peg", "o", 6, { 4, 4 } },
    { "peg", "#", 3, { 4, 4 } },
    { "blocks", "-", 2, { 4, 4 } },
    { "snakebird", "F", 1, { 5, 6 } },
    { "tiles", "1", 6, { 3, 6 } },
    { "sokoban", "*", 1, { 6, 7 } },
  } do
    local name, char, count, size = table.unpack(case)
    it(("hold for %s under %s"):format(char, name), function()
      for _, level in ipairs(generated(gp.rules(name), { place = { [char] = count }, size = size })) do
        assert.equal(count, amount(level, "[" .. char .. "]"))
      end
    end)
  end

  it(
    "hold under a function that knows nothing of them, also in the levels that it varies",
    function()
      local function vary(_, level) return level.rows[1]:gsub("@.", ".@") .. "\n#######" end
      local rules =
        skating.rules.grid:with { random_level = function() return "@....t.\n.......", vary end }
      for _, level in ipairs(generated(rules, { place = { ["#"] = { 2, 3 } }, count = 3 })) do
        assert.near(2.5, amount(level, "#"), 0.5)
      end
    end
  )

  it("hold after tidying", function()
    local order = { size = { 6, 6 }, place = { ["#"] = 2 }, tidy = true, count = 3 }
    for _, level in ipairs(generated(gp.rules "marbles", order)) do
      assert.equal(20 + 2, amount(level, "#"))
    end
  end)

  it("are refused where they cannot hold", function()
    assert.equal('these rules have no "Z" to place', refusal(gp.rules "peg", { place = { Z = 9 } }))
    assert.matches("with place: 1", refusal(gp.rules "sliding", { place = { ["1"] = 2 } }))
    assert.matches(
      'of ".", where the order is to place 3',
      refusal(gp.rules "marbles", { place = { ["."] = 3 } })
    )
    assert.matches('it has 0 of "Z"', refusal(skating.rules.define, { place = { Z = 1 } }))
  end)
end)

describe("an order's size", function()
  it("is refused under a function that ignores it", function()
    local rules = skating.rules.grid:with { random_level = function() return "@.t" end }
    assert.matches("its size is 1x3, and not 2x2", refusal(rules, { size = { 2, 2 } }))
  end)
end)

describe("an order's properties", function()
  it("replace a function's own, and the level is solved with them", function()
    local rules = gp.rules "blocks"
    local level = generated(rules, { size = { 4, 4 }, properties = { goal = "1 1" } })[1]
    assert.same({ { goal = "1 1" }, level.length }, { level.properties, rules:solve(level).length })
  end)

  it("are added to the rules' own", function()
    local level = generated(gp.rules "atomix", { size = { 6, 6 }, properties = { by = "me" } })[1]
    assert.same({ molecule = "HOH", by = "me" }, level.properties)
    assert.same(
      { by = "me" },
      generated(skating.rules.define, { properties = { by = "me" } })[1].properties
    )
  end)

  it(
    "are refused if the rules refuse them",
    function()
      assert.matches(
        "with properties: lattice",
        refusal(gp.rules "peg", { properties = { lattice = "hex" } })
      )
    end
  )
end)

describe("an order's needs", function()
  it("may bind one kind of piece", function()
    local status, text =
      command.shell '"$GRIDPUZZLE" generate --rules gadgets --size 6x6 --needs "blue:~" --count 4'
    local levels = gp.parse_pack(text)
    assert.same({ 0, 4 }, { status, #levels })
    for _, level in ipairs(levels) do
      local puzzle = assert(gp.rules("gadgets"):load(level))
      assert.equal("unsolvable", puzzle:avoiding({ "~", kind = "blue" }):solve().status)
    end
  end)

  it("may name a place, or a piece's own cell under gp.grid", function()
    for name, need in pairs { marbles = { 3, 3 }, snake = "*" } do
      local level = generated(gp.rules(name), { size = { 5, 5 }, needs = { need } })[1]
      assert.equal("unsolvable", gp.rules(name):load(level):avoiding(need):solve().status)
    end
  end)

  it("are placed where a function leaves them out", function()
    local level = generated(gp.rules "blocks", { size = { 4, 4 }, needs = { "-" } })[1]
    assert.is_true(amount(level, "%-") > 0)
  end)

  it("are refused if the rules have no such kind or cell", function()
    local gadgets = gp.rules "gadgets"
    assert.matches(
      'the kind must be .*, not "bleu"',
      refusal(gadgets, { needs = { { "~", kind = "bleu" } } })
    )
    assert.matches("no cell 30,3", refusal(gadgets, { needs = { { 30, 3 } } }))
    assert.matches('"Z" is not a cell', refusal(gp.rules "peg", { needs = { "Z" } }))
  end)
end)

describe("under costs, a generated level", function()
  it("has the ordered length and uniqueness in its cheapest solutions", function()
    local rules =
      skating.rules.define:with { cost = function(_, move) return move == "R" and 0.7 or 0.1 end }
    for _, level in
      ipairs(generated(rules, { size = { 6, 6 }, length = 4, unique = true, count = 3 }))
    do
      local analysis = gp.analyze(assert(rules:load(level)))
      assert.same(
        { 4, 1, level.moves },
        { analysis.length, analysis.shortest_solutions, analysis.moves }
      )
    end
  end)
end)
