-- A shortcut that is seen to be false is set aside, and the answer is that of the rules without it.
local gp = require "gridpuzzle"
local steps = require "spec.support.steps"
local walker = require "spec.support.walker"

local function counting(changes)
  return gp.define({
    start = function() return 1 end,
    moves = function() return { "+1", "*2" } end,
    apply = function(n, move) return move == "+1" and n + 1 or n * 2 end,
    won = function(n) return n == 16 end,
  }):with(changes)
end

local function shunning(bound)
  return counting { heuristic = function(n) return n == 8 and bound or 0 end }
end

local function painted(changes)
  return gp.grid({
    pieces = "RG",
    floors = "rg~",
    move = function(board)
      local from = board:choose_cell "RG"
      local to = from:next(board:choose { "L", "R", "U", "D" })
      if not to:is "." then return nil, "blocked" end
      if to.floor == "~" and from:is "G" then return nil, "green cannot swim" end
      from:move_to(to)
    end,
    win = function(board) return board:find("R").floor == "r" and board:find("G").floor == "g" end,
  }):with(changes)
end

local function assert_set_aside(name, length, result)
  assert.equal(length, result.length)
  assert.equal(1, #result.warnings)
  assert.matches("go without `" .. name, result.warnings[1])
end

describe("a false shortcut is set aside:", function()
  for _, bound in ipairs { 9, math.huge } do
    it(("a heuristic of %s off the way that it leads"):format(bound), function()
      assert_set_aside("heuristic", 4, shunning(bound):solve())
      assert_set_aside("heuristic", 4, shunning(bound):solve(nil, { max_moves = 4 }))
      assert_set_aside("heuristic", 4, steps.result(shunning(bound):load():steps()))
      local search <close> = shunning(bound):load():search()
      repeat
      until search:run(0)
      assert_set_aside("heuristic", 4, search.result)
      assert.same({ "+1", 4 }, { shunning(bound):load():hint(1) })
    end)
  end

  it("a heuristic, by a search that had begun before another saw it", function()
    local rules = shunning(9)
    local first <close> = rules:load():search()
    first:run(0)
    rules:solve()
    assert_set_aside("heuristic", 4, first:run())
  end)

  it("a proof, under each kind of rules", function()
    local changes = { unsolvable = function() return "no way" end }
    assert_set_aside("unsolvable", 4, counting(changes):solve())
    assert_set_aside("unsolvable", 2, walker():with(changes):solve "@.E")
    assert_set_aside("unsolvable", 1, gp.rules("marbles"):with(changes):solve "RO#B")
  end)

  it("pieces that the win tells apart, on a board of any size", function()
    local large = "RG" .. ("."):rep(20) .. ("\n" .. ("."):rep(22)):rep(12) .. "\n" .. ("."):rep(20)
    for _, level in ipairs { "RG.\n.gr", large .. "gr" } do
      local result = painted({ interchangeable = "RG" }):solve(level)
      assert_set_aside("interchangeable", painted({}):solve(level).length, result)
    end
  end)

  it("pieces that the move tells apart", function()
    local function win(board) return board:at(1, 5):is "RG" end
    for level, length in pairs { ["RG~..\n..###"] = 5, ["GR~..\n#####"] = 3 } do
      local result = painted({ win = win, interchangeable = "RG" }):solve(level)
      assert_set_aside("interchangeable", length, result)
    end
  end)
end)

describe("a true shortcut", function()
  it("is kept, and leaves positions out", function()
    local function win(board) return board:at(2, 3):is "RG" and board:at(2, 2):is "RG" end
    local rules = painted { win = win, interchangeable = "RG" }
    local result = rules:solve "RG.\n..."
    assert.same({ 4 }, { result.length, result.warnings })
    assert.is_true(result.states < painted({ win = win }):solve("RG.\n...").states)
  end)

  it("is dropped by a change to what moves or costs, and by no other", function()
    local rules = shunning(1)
    assert.is_nil(rules:with({ won = function(n) return n == 8 end }):solve().warnings)
    assert.is_nil(rules:with({ cost = function() return 0 end }):solve().warnings)
    assert_set_aside("heuristic", 4, shunning(9):with({ goal = "Count." }):solve())
  end)
end)
