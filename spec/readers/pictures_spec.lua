local gp = require "gridpuzzle"
local raised = require "spec.support.raised"

-- The picture that the rules were given, or the refusal.
local function understood(rules, text)
  local puzzle, message = rules:load((text:gsub("/", "\n")))
  if not puzzle then return message end
  return table.concat(puzzle.level.rows, "/")
end

local function check(rules, cases)
  for _, case in ipairs(cases) do
    it("reads " .. case[1], function() assert.equal(case[2], understood(rules, case[1])) end)
  end
end

describe("rush_hour", function()
  local rules, JAM = gp.rules "rush_hour", "...B/AA.B/..../#..."
  local TWO_WALLS = "line 1: the cells x may be walls or a car; "
    .. "write # for a wall, or another letter for a car"
  check(rules, {
    { "oooBAAoBooooxooo", JAM },
    { "02 oooBAAoBooooxooo 17", JAM },
    { "2,...BAA.B....x...", JAM },
    { "oooB/AAoB/oooo/xooo", JAM },
    { "...B/AA.B/..../x...", JAM },
    { "...B/XX.B/..../#...", JAM },
    { "oooB/AAoB/oooo/xxoo", "...B/AA.B/..../##.." },
    { "...B/AA.B/..../xx..", TWO_WALLS },
    { "...b/AA.b/..../xx..", TWO_WALLS },
    { "...B/AA.B/..../xxx.", TWO_WALLS },
    { "...b/AA.b/..../xxx.", "...b/AA.b/..../xxx." },
    { "...w/AA.w/..../xx..", "...w/AA.w/..../xx.." },
    { "...BAA.B....xx..", "...B/AA.B/..../##.." },
    { "..oo/AA.x/...x/....", "..oo/AA.x/...x/...." },
    { "...A/XX.A/..../....", "...A/XX.A/..../...." },
    { "....../...A../XX.A../....../....../......", "....../...X../AA.X../....../....../......" },
    { "....../....../XX.AA./....../....../......", "....../....../XX.AA./....../....../......" },
    { "XX..../....../....../AA..../....../......", "XX..../....../....../AA..../....../......" },
    { "AA............../XX..............", "AA............../XX.............." },
    { "XX../AA../..../....", "XX../AA../..../...." },
    {
      "....AA......bb..",
      "line 1: this may be a square board or a single row; "
        .. 'write a line for each row, or add the line "size: 1 16"',
    },
    { "....AA......BB../size: 1 16", "....AA......BB.." },
    { "1 16/....AA......BB..", "....AA......BB.." },
    { "4 4/....AA......BB..", "..../AA../..../BB.." },
    { "...AA.......BB..", "...AA.......BB.." },
    {
      "; a/oooBAAoooooooooo",
      'level "a", line 2: row 1, column 4 of the board: a car is two or more cells in a line',
    },
  })

  it("takes no line of a list for a single row", function()
    local levels = assert(rules:parse_pack "....AA......BB..\n....AA.......BB.")
    assert.same({ 1, 1 }, { rules:solve(levels[1]).length, rules:solve(levels[2]).length })
  end)

  it("leaves derived rules their own floors", function()
    local oily = rules:with { floors = "ox", setup = function() end }
    assert.equal("AA.o/xx..", understood(oily, "AA.o/xx.."))
  end)

  it(
    "refuses to wrap",
    function() assert.matches("cannot wrap", understood(rules:with { wrap = true }, "AA..")) end
  )

  it("reads a list of any length, in which a bad line spoils no other", function()
    local levels = assert(
      rules:parse_pack(("02 oooBAAoBooooxooo 17\n"):rep(1500) .. "oops\n" .. "ooooAAoooooooooo")
    )
    assert.same({ 1502, 1500 }, { #levels, levels[1500].line })
    assert.equal(2, rules:solve(levels[1500]).length)
    assert.matches("^line 1501", select(2, rules:solve(levels[1501])))
    assert.equal(1, rules:solve(levels[1502]).length)
  end)
end)

describe("the judge's input", function()
  local function taking(reader)
    local function nothing() return {} end
    return gp.define {
      readers = { reader },
      start = nothing,
      moves = nothing,
      apply = nothing,
      won = next,
    }
  end

  check(taking "judge_snake", {
    { "3/2/1 3/3 2/1/4 D", "@.*/.../.*." },
    { "Sample Input 1/2 0 0", "@./.." },
    { "; 1 2 3/2 2/@./.*", "@./.*" },
    { "3/1/1 4/0", 'line 3, column 3: expected the column of apple 1 (1 to 3), found "4"' },
    { "2000 0 0", "a picture has at most 1024 rows and columns" },
  })

  check(taking "judge_tiles", {
    { "2/1 4/4 5/5 6", "1445/.56." },
    { "1 3 4", "34" },
    { "; 1 2 3/2 4/1445/.56.", "1445/.56." },
    { "1 2/34", "34" },
    { "2/1 4/4 5/5 60", "tile 3 has a half of 60, but in a picture a half is one digit" },
  })
end)

describe("the judge's snake as a level", function()
  it("is refused at an apple that is listed twice or lies under the snake", function()
    local snake = gp.rules "snake"
    assert.matches("^line 4, .* on %(2, 2%)", select(2, snake:load "3\n2\n2 2\n2 2\n0\n"))
    assert.matches("^line 3, .* on %(1, 1%)", select(2, snake:load "3\n1\n1 1\n0\n"))
  end)
end)

describe("the field readers", function()
  it("is checked", function()
    local marbles = gp.rules "marbles"
    assert.matches(
      'readers%[1%].*"sok".*not "xsb"',
      raised(marbles.with, marbles, { readers = { "xsb" } })
    )
    assert.matches("readers must be a table", raised(marbles.with, marbles, { readers = "sok" }))
    assert.matches("a key of readers", raised(marbles.with, marbles, { readers = { sok = true } }))
  end)
end)
