local command = require "spec.support.command"
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"

-- The picture that the rules were given, and any warning; or the refusal.
local function understood(rules, text)
  local puzzle, message = rules:load((text:gsub("/", "\n")))
  if not puzzle then return message end
  return table.concat(puzzle.level.rows, "/"), puzzle.level.warnings and puzzle.level.warnings[1]
end

local function check(rules, cases)
  for _, case in ipairs(cases) do
    it("reads " .. case[1], function()
      local picture, warning = understood(rules, case[1])
      assert.equal(case[2], picture)
      assert.matches(case[3] or "^none$", warning or "none")
    end)
  end
end

describe("rush_hour", function()
  local rules, JAM = gp.rules "rush_hour", "...B/AA.B/..../#..."
  check(rules, {
    { "oooBAAoBooooxooo", JAM },
    { "02 oooBAAoBooooxooo 17", JAM },
    { "2,...BAA.B....x...", JAM },
    { "oooB/AAoB/oooo/xooo", JAM },
    { "...B/AA.B/..../x...", JAM },
    { "...B/XX.B/..../#...", JAM },
    { "oooB/AAoB/oooo/xxoo", "...B/AA.B/..../##.." },
    { "...B/AA.B/..../xx..", "...B/AA.B/..../xx..", "x was read as a car" },
    { "..oo/AA.x/...x/....", "..oo/AA.x/...x/...." },
    { "...A/XX.A/..../....", "...X/AA.X/..../....", "X was read as the red car" },
    { "XX../AA../..../....", "XX../AA../..../...." },
    { "....AA......BB..", "....AA......BB..", "single row" },
    {
      "; a/oooBAAoooooooooo",
      'level "a", line 2: row 1, column 4 of the board: a car is two or more cells in a line',
    },
  })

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

describe("a guess about a level", function()
  local CARD = "; Card\n...A\nXX.A\n....\n....\n"

  it("is among its result's warnings", function()
    local result = assert(gp.rules("rush_hour"):solve(CARD))
    assert.equal(2, result.length)
    assert.matches('^level "Card", line 2: X was read as the red car', result.warnings[1])
  end)

  it("is printed once by the command, which still succeeds", function()
    local status, _, err = command.run({ "analyze", "--rules", "rush_hour", "-" }, CARD)
    assert.equal(0, status)
    assert.matches("^gridpuzzle: warning: standard input: level [^\n]* red car[^\n]*\n$", err)
  end)
end)

describe("sliding", function()
  local rules, EIGHT = gp.rules "sliding", "123/405/786"
  check(rules, {
    { "1 2 3/4 0 5/7 8 6", EIGHT },
    { "3/ 1  2  3/ 4  0  5/ 7  8  6", EIGHT },
    { "3 3/1 2 3/4 _ 5/7 8 6", EIGHT },
    { "3 3/123/405/786", EIGHT },
    { "[[1, 2, 3],/ [4, 0, 5],/ [7, 8, 6]]", EIGHT },
    { "1\t2\t3\t4\t0\t5\t7\t8\t6", EIGHT },
    { "3/1 2 3 4 0 5 7 8 6", EIGHT },
    { "123405786", EIGHT, "square board of 3 rows" },
    { "123456708", "123456708", "single row" },
    { "1023", "1023" },
    { "1 2/0 3", "12/03" },
    { "3 2/1 0/4 5/7 6", "32/10/45/76" },
    { "3 2/1 0/3 2/5 4", "10/32/54" },
    { " 1  2  3  4/ 5  6  7  8/ 9 10  0 11", "1234/5678/9A0B" },
    {
      "1 2 3/4 0 5/7 8 40",
      "line 1: row 3, column 3 of the board: expected each of 123456780 once",
    },
  })

  it("reads a board from each line of a list", function()
    local levels = assert(rules:parse_pack "1 2 3 4 0 5 7 8 6\n1 2 3 4 5 6 7 0 8\n123405786")
    assert.same(
      { 3, 2, 1 },
      { #levels, rules:solve(levels[1]).length, rules:solve(levels[2]).length }
    )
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
