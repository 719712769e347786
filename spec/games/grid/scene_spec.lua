local gp = require "gridpuzzle"
local page = require "spec.support.page"

local function level_of(rules, text)
  return page.data(assert(gp.html(rules, { text }, { map = true }))).levels[1]
end

local function looks_of(level, cells)
  local looks = {}
  for index, number in ipairs(cells or page.numbers(level.cells)) do
    looks[index] = level.looks[number + 1]
  end
  return looks
end

local function after(level, move)
  for _, edge in ipairs(page.positions(level)[1]) do
    if edge.action.move == move then
      return looks_of(level, page.after(level, page.start(level), edge.action).cells), edge.action
    end
  end
end

describe("the scene of a grid", function()
  local bare = { looks = false }

  it("needs no looks to link a snake's body to its head, round the edge too", function()
    local level = level_of(gp.rules("snake"):with(bare):with { wrap = true }, "@.*>")
    local looks = looks_of(level)
    assert.same({ "snake", "@" }, { looks[1].shape, looks[1].char })
    assert.same(
      { "snake", { row = 0, col = -3, heading = "R" } },
      { looks[4].shape, looks[4].link }
    )
    assert.same({ "tile", "*", true }, { looks[3].shape, looks[3].glyph, looks[3].moves })
    looks = after(level, "R")
    assert.same(
      { { row = 0, col = 1, heading = "R" }, "@", "floor" },
      { looks[1].link, looks[2].char, looks[4].shape }
    )
  end)

  it("tells a level's own goal", function()
    local sliding = gp.rules "sliding"
    assert.matches("with the gap last", level_of(sliding, "12\n03").goal)
    assert.matches("the rows read 01 32,", level_of(sliding, "10\n32\ngoal: 0 1 3 2").goal)
  end)

  it("needs no looks to keep blocks that touch apart, and to mark the goal", function()
    local level = level_of(gp.rules("blocks"):with(bare), ".ABC\nAABC\ngoal: 1 3")
    local looks = looks_of(level)
    assert.same(
      { { row = 0, col = 0 }, { row = 1, col = -1 }, { row = 1, col = 0 } },
      looks[2].parts
    )
    assert.same({ "A", 2 }, { looks[2].glyph, #looks[3].parts, looks[3].glyph })
    assert.equal(looks[3], looks[4])
    assert.same(
      { { row = 1, col = 4 }, { row = 2, col = 3 }, { row = 2, col = 4 } },
      level.targets[1].cells
    )
  end)

  it("keeps the floor under a piece, and gives each character of a key its look", function()
    local five = { shape = "plate", color = "gold" }
    local level = level_of(gp.rules("tiles"):with { looks = { ["5"] = five } }, "1225")
    local floor = looks_of(level, page.numbers(level.floor))
    assert.equal("ring", looks_of(level)[1].shape)
    assert.same({ shape = "domino", glyph = "1" }, floor[1])
    assert.same({ shape = "plate", color = "gold", glyph = "5" }, floor[4])
  end)

  local doubler = gp.grid {
    pieces = "8",
    variables = { turns = -1, list = { 1 } },
    setup = function(board)
      board.fixed, board.done = 7, false
    end,
    move = function(board)
      board:at(1, 1):set(16)
      board.turns, board.done, board.list = 0.5, true, { 2 }
    end,
    win = function(board) return board.done end,
    draw = function(_, cell) return cell:is { 16 } and "g" end,
  }

  it("writes out a piece that no character holds", function()
    assert.equal("16", after(level_of(doubler, "8"), "move")[1].glyph)
    local dressed = doubler:with { looks = { g = { name = "gem" } } }
    assert.equal("gem", after(level_of(dressed, "8"), "move")[1].name)
  end)

  it("shows the variables that are declared or that change, but no tables", function()
    local level, shown = level_of(doubler, "8"), {}
    for index, flag in ipairs(level.flags) do
      shown[index] = { flag.name, level.values[flag.value + 1] }
    end
    for _, effect in ipairs(select(2, after(level, "move"))) do
      if effect[1] == "flag" then
        table.insert(shown[effect[2] + 1], level.values[effect[3] + 1])
      end
    end
    assert.same({ { "turns", "-1", "0.5" }, { "done", "no", "yes" } }, shown)
  end)
end)
