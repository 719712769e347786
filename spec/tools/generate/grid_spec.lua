-- Random levels under `gp.grid`.
local gp = require "gridpuzzle"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local skating = require "spec.support.skating"

local function pack_of(rules, order)
  local made = assert(gp.generate(rules, order))
  assert.is_nil(made.limit)
  return gp.parse_pack(assert(gp.format_pack(made.levels)))
end

local function amount(level, pattern) return select(2, table.concat(level.rows):gsub(pattern, "")) end

describe("generate, under gp.grid,", function()
  for name, size in pairs {
    blocks = { 4, 3 },
    peg = { 4, 4 },
    snake = { 4, 4 },
    snakebird = { 5, 5 },
    tiles = { 4, 8 },
  } do
    it("makes levels of a length under " .. name, function()
      for _, level in ipairs(pack_of(gp.rules(name), { size = size, length = 5, count = 2 })) do
        assert.same(
          { 5, size[1], size[2] },
          { #search.solve(references[name](level)), #level.rows, #level.rows[1] }
        )
      end
    end)
  end

  it("keeps what was placed, though play uses it up", function()
    local order = { size = { 4, 4 }, place = { ["*"] = 3, ["#"] = 1 }, length = 4, count = 5 }
    for _, level in ipairs(pack_of(gp.rules "snake", order)) do
      assert.same({ 3, 1, 0 }, { amount(level, "%*"), amount(level, "#"), amount(level, "[<>^v]") })
    end
  end)

  it("keeps the variables that were ordered", function()
    local tiring = skating.rules.grid:with {
      variables = { fuel = 9 },
      move = function(board)
        if board.fuel == 0 then return nil, "no fuel" end
        board.fuel = board.fuel - 1
        local skater = board:find "@"
        local to = skater:next(board:choose { "L", "R", "U", "D" })
        if to:is "#" then return nil, "a wall" end
        skater:move_to(to)
      end,
    }
    for _, level in
      ipairs(pack_of(tiring, { size = { 4, 4 }, properties = { fuel = "3" }, count = 6 }))
    do
      assert.equal("3", level.properties.fuel)
      assert.equal("solved", tiring:solve(level).status)
    end
  end)

  it("lays the cells of a block together, even where walls leave little room", function()
    local blocks = gp.rules("blocks"):with { random_level = false }
    local place = { A = 2, B = 2, ["#"] = 6 }
    local order = { size = { 4, 4 }, place = place, properties = { goal = "1 1" }, count = 30 }
    for _, level in ipairs(pack_of(blocks, order)) do
      local picture = table.concat(level.rows, "|")
      assert.truthy(
        (picture:find "AA" or picture:find "A....A")
          and (picture:find "BB" or picture:find "B....B")
      )
    end
  end)

  it("begins again when one block has shut another in", function()
    local blocks = gp.rules("blocks"):with { random_level = false }
    local place = { A = 2, B = 3, ["#"] = 0 }
    local order = { size = { 1, 7 }, place = place, properties = { goal = "1 1" }, count = 4 }
    for _, level in ipairs(pack_of(blocks, order)) do
      assert.matches("AA.*BBB", level.rows[1])
    end
  end)
end)
