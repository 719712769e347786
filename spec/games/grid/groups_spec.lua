local gp = require "gridpuzzle"

-- Pieces of one letter begin joined, and a move pushes the first piece to the right.
local RULES = gp.grid {
  pieces = "abc",
  bonds = true,
  setup = function(board) board:each("abc", "stick") end,
  steps = {
    stick = function(_, cell)
      for _, side in ipairs { "R", "D" } do
        if cell:next(side):is(cell:get()) then cell:join(side) end
      end
    end,
  },
  move = function(board) return board:find("a"):push "R", "it is stuck" end,
  win = function() return false end,
}

local function load(text, changes)
  return assert(RULES:with(changes or {}):load((text:gsub("/", "\n"))))
end

local function moved(puzzle)
  local state, reason = puzzle:apply(puzzle.start, "move")
  return state and puzzle:draw(state):gsub("\n", "/") or reason
end

local function doing(move)
  return { move = function(board) move(board, board:find "a") end }
end

local function fall(board) board:fall "abc" end

describe("a group", function()
  local long = ("a"):rep(20)
  for _, case in ipairs {
    { "pushes all that it meets", "ab../.bc.", ".ab./..bc" },
    { "is stopped with them", "ab../.bc#", "it is stuck" },
    { "pushes what it encloses", "aaa./aba./aaa.", ".aaa/.aba/.aaa" },
    { "may be large", long .. "b.", "." .. long .. "b" },
    { "stays whole when it is large and stuck", long .. "b", "it is stuck" },
    { "goes round a board that wraps", "abc", "cab", { wrap = true } },
    { "falls while it is locked in another", "aaa/aba/aaa/...", ".../aaa/aba/aaa", doing(fall) },
    { "rests on any of its cells", "aab/#../...", "aa./#../..b", doing(fall) },
    {
      "can be split",
      "aa./aa.",
      ".aa/aa.",
      doing(function(_, cell)
        cell:split "D"
        cell:next("R"):split "D"
        cell:push "R"
      end),
    },
    {
      "can hang from a wall",
      "ab/..",
      "a./.b",
      doing(function(board, cell)
        cell:join "U"
        fall(board)
      end),
    },
    {
      "loses a piece that is replaced",
      "aa/#.",
      "b./#a",
      doing(function(board, cell)
        cell:set "b"
        fall(board)
      end),
    },
  } do
    it(case[1], function() assert.equal(case[3], moved(load(case[2], case[4]))) end)
  end

  it("avoids a cell, but may be on it already", function()
    for _, picture in ipairs { "a../aa.", "a../ab." } do
      local puzzle = load(picture)
      assert.equal("it touches a cell to be avoided", moved(puzzle:avoiding { 2, 3 }))
      assert.equal(moved(puzzle), moved(puzzle:avoiding { 2, 1 }))
    end
  end)

  it("is not learned anew for each arrangement of the others", function()
    local puzzle = load("a.b.c.a.b.c........./" .. ("."):rep(20), {
      move = function(board)
        board:choose_cell("abc"):push(board:choose { "L", "R", "U" })
        board:run "settle"
      end,
      steps = { settle = fall },
    })
    local result = puzzle:solve { max_states = 20000 }
    local calls = puzzle.game.world.runs
    assert.equal(20000, result.states)
    assert.is_true(calls < result.states / 4, calls)
  end)

  it("shows its bonds in explain", function()
    local puzzle = load("ab", doing(function(_, cell) cell:join "R" end))
    local trace = puzzle:explain(puzzle.start, "move").trace
    assert.equal('(1,1) "a" to "a" joined R, (1,2) "b" to "b" joined L', trace[#trace].result)
  end)

  for message, case in pairs {
    ["give the rules `bonds = true`"] = { "aa", { bonds = false } },
    ["a chain or a block takes no bonds"] = { "aa", { blocks = { "a" } } },
    ["the heading must be"] = { "a", { setup = function(board) board:at(1, 1):join "UL" end } },
    ["cannot fall"] = { "a", { setup = function(board) board:fall "a." end } },
    ["does not lead back"] = { "aaa", { neighbour = function(board) return board:at(1, 3) end } },
  } do
    it(
      "raises: " .. message,
      function() assert.matches(message, select(2, pcall(load, case[1], case[2])), 1, true) end
    )
  end
end)
