local command = require "spec.support.command"
local gp = require "gridpuzzle"

local sliding = gp.rules "sliding"

-- The picture that the rules were given, or the refusal.
local function understood(level)
  local puzzle, message = sliding:load(level)
  return puzzle and table.concat(puzzle.level.rows, " ") or message
end

-- Each level's title and length.
local function solved(text)
  local found = {}
  for index, level in ipairs(assert(sliding:parse_pack(text))) do
    local result, message = sliding:solve(level)
    found[index] = (level.name or "") .. "=" .. (message or result.length or result.status)
  end
  return table.concat(found, " ")
end

local FIFTEEN = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"

describe("a sliding board", function()
  for picture, texts in pairs {
    ["123 405 786"] = {
      "1 2 3\n4 0 5\n7 8 6",
      "3\n 1  2  3\n 4  0  5\n 7  8  6",
      "9\n1 2 3\n4 0 5\n7 8 6\n2",
      "3 3\n1 2 3\n4 _ 5\n7 8 6",
      "3x3\n1 2 3\n4 9 5\n7 8 6",
      "3 3\n123\n405\n786",
      "3\n123\n405\n786",
      "3 3\n123405786",
      "[[1, 2, 3],\n [4, 0, 5],\n [7, 8, 6]]",
      "[\n1,\n2,\n3,\n4,\n0,\n5,\n7,\n8,\n6\n]",
      "1\n2\n3\n4\n0\n5\n7\n8\n6",
      "1;2;3\n4;0;5\n7;8;6",
      "1\t2\t3\t4\t0\t5\t7\t8\t6",
      '"1,2,3,4,0,5,7,8,6"',
      "3\n1 2 3 4 0 5 7 8 6",
      "12: 1 2 3 4 0 5 7 8 6 2",
      "123405786",
      "1 2 3 4 0 5 7 8 6 2",
      "123/405/786",
    },
    ["412 503"] = {
      "[[4,1,2],[5,0,3]]",
      "{ { 4, 1, 2 }, { 5, 0, 3 } };",
      "[\n[\n4,\n1,\n2\n],\n[\n5,\n0,\n3\n]\n]",
      "7 [[4,1,2],[5,0,3]] 5",
      "[4 1 2; 5 0 3]",
      "4 1 2 / 5 0 3",
      "2 3\n4 1 2 5 0 3",
      "2 3\n412503",
      "2 3 4 1 2 5 0 3",
      "3 2\n4 1 2\n5 0 3",
      "2 3\n[[4,1,2],[5,0,3]]",
      "8 4 1 2 5 0 3 5\nsize: 2x3",
    },
    ["1234 5678 9ABC DE0F"] = {
      FIFTEEN,
      "7 " .. FIFTEEN,
      FIFTEEN .. " 1",
      "7 " .. FIFTEEN .. " 1 1 1,024",
      "1 2 3 4 5 6 7 8 9 10 11 12 13 14 16 15",
    },
    ["1234 5678 9ABC DEF0"] = { "16 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0" },
    ["1234 5670 89AB"] = { "3 4\n1 2 3 4 5 6 7 0 8 9 10 11", "3x4\n1 2 3 4 5 6 7 12 8 9 10 11\n9" },
    ["120 456 783"] = { "3 3 1 2 0 4 5 6 7 8 3" },
    ["123 456 708"] = { "123456708" },
    ["123405678"] = { "1 9\n123405678", "123405678\nsize: 1 9" },
    ["1023"] = { "1023", "1 0 2 3" },
    ["1 0 2 3"] = { "1\n0\n2\n3" },
    ["21034"] = { "21034" },
    ["12 03"] = { "1 2\n0 3", "12\n03\nsize: small" },
    ["32 10 45 76"] = { "3 2\n1 0\n4 5\n7 6" },
    ["10 32 54"] = { "3 2\n1 0\n3 2\n5 4" },
  } do
    for _, text in ipairs(texts) do
      it("is read from " .. text, function()
        assert.equal(picture, understood(text))
        local written = assert(gp.format_pack(assert(sliding:parse_pack(text))))
        assert.equal(picture, understood(written))
      end)
    end
  end

  for text, cause in pairs {
    ["1 2 3\n4 0 5\n7 8 40"] = "^line 1: row 3, column 3 of the board: expected each of 123456780",
    ["3 3\n1 2 3\n4 0 5\n7 8 8"] = "row 3, column 3 of the board",
    ["1 2 3 4 0 5 7 8 8"] = "row 3, column 3 of the board",
    ["123405678"] = "several shapes.*size: 1 9",
    ["4 1 2 5 0 3"] = "several shapes",
    ["412503"] = "several shapes",
    ["1 2 3 4 5 6 7 0 8 9 10 11"] = "several shapes",
    ["6 1 2 3 4 0 5 7 8 6"] = "which of these numbers are the board",
    ["3 4\n1 2 3 4 0 5 7 8 6"] = "the size is 3 by 4, but there are 9 tiles",
    ["3 3\n4 1 2\n5 0 3"] = "size does not match",
    ["3 3\n412\n503"] = "size does not match",
    ["12\n10\n32"] = "expected each of",
    ["412\n503\ngoal: 12/34/50"] = "the goal has 3 rows",
    ["412\n503\ngoal: 1 2 3 4 5 5"] = 'the goal is "gap first"',
    ["412\n503\ngoal: spiral"] = 'the goal is "gap first"',
    ["412\n503\ngoals: 0 1 2 3 4 5"] = 'did you mean "goal"',
  } do
    it("is refused as " .. text, function() assert.matches(cause, understood(text)) end)
  end
end)

describe("a list of sliding boards", function()
  it("has one on each line, and none is a row", function()
    assert.equal("=2 =1 =14", solved "1 2 3 4 0 5 7 8 6\n1 2 3 4 5 6 7 0 8\n123405678")
    assert.equal("=5 =1", solved "[[4,1,2],[5,0,3]]\n[[1,2,3],[4,0,5]]")
    assert.equal("=5 =1", solved "size: 2 3\n4 1 2 5 0 3\n1 2 3 4 0 5")
  end)

  it("shows by its other lines which number is no tile", function()
    assert.equal("5=1 6=2", solved "5 1 2 3 4 5 6 7 0 8\n6 1 2 3 4 0 5 7 8 6")
    assert.equal("=2 =1", solved "1 2 3 4 0 5 7 8 6 2\n1 2 3 4 5 6 7 0 8 1")
  end)

  it("keeps its other numbers, and its lines", function()
    local text = ("; Set\ngoal: gap last\n\n1 %s 1\n; Two\n2 %s 1 7"):format(FIFTEEN, FIFTEEN)
    local levels = assert(sliding:parse_pack(text))
    assert.same({ "1", { "Set", "1" }, 4 }, { levels[1].name, levels[1].comments, levels[1].line })
    assert.same(
      { "Two", { "2", "1 7" }, 6 },
      { levels[2].name, levels[2].comments, levels[2].line }
    )
  end)
end)

describe("a sliding board's goal", function()
  local FIRST = "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15"

  it("is written as a board is, or by name", function()
    for _, goal in ipairs { "0 1 2 3 4 5", "012345", "012/345", "[[_,1,2],[3,4,5]]", "Gap First" } do
      assert.equal("=1", solved("102\n345\ngoal: " .. goal))
    end
  end)

  it("is set for a file at its top, unless a level has its own", function()
    assert.equal("=1 =2", solved "goal: gap first\n\n102\n345\n\n123\n045\ngoal: gap last")
    assert.equal("=1 =1", solved(("goal: gap first\n%s\n%s"):format(FIRST, FIRST)))
    assert.matches("^=1 =unsolvable$", solved(("goal: gap first\n%s\n\n%s"):format(FIRST, FIRST)))
    assert.matches('^=line 1: .*"gaol"', solved "gaol: gap first\n\n102\n345")
  end)

  it(
    "is refused under a list, where it may be the last board's alone",
    function()
      assert.matches(
        "=line 2: the goal may be",
        solved(("%s\n%s\ngoal: gap first"):format(FIRST, FIRST))
      )
    end
  )

  it("is set by every command that reads packs", function()
    for name, sign in pairs { solve = "1 move", export = '"length":1', merge = "goal: gap first" } do
      local status, out =
        command.run({ name, "--rules", "sliding", "--property", "goal=gap first", "-" }, FIRST)
      assert.equal(0, status)
      assert.matches(sign, out)
    end
  end)

  it("is suggested where only the other one can be reached", function()
    assert.matches('"goal: gap first".*%-%-property', sliding:solve(FIRST).reason)
    assert.matches('"goal: gap last"', sliding:solve(FIFTEEN .. "\ngoal: gap first").reason)
    assert.equal("the tiles are an odd permutation", sliding:solve("213\n456\n780").reason)
  end)

  it("is where generated levels lead", function()
    for goal, size in pairs {
      ["1 2 3 8 0 4 7 6 5"] = "3 3",
      ["gap first"] = "3 3",
      ["01/32"] = "2 2",
    } do
      local order = { properties = { goal = goal }, min_length = 4, max_length = 5 }
      local level = assert(gp.generate(sliding, order)).levels[1]
      assert.equal(size, #level.rows .. " " .. #level.rows[1])
      assert.equal(level.length, sliding:solve(level).length)
    end
    local row = assert(gp.generate(sliding, { size = { 1, 9 }, min_length = 4 })).levels[1]
    assert.equal(9, sliding:load(gp.format_pack { row }).level.width)
  end)

  it("guides the search, whichever level was loaded last", function()
    local blind = sliding:with { heuristic = false }
    local puzzles = {}
    for index, goal in ipairs { "123804765", "281043765", "567408321", "134862705" } do
      puzzles[index] = assert(sliding:load("283\n164\n705\ngoal: " .. goal))
    end
    for _, puzzle in ipairs(puzzles) do
      local guided, plain = puzzle:solve(), blind:solve(puzzle.level)
      assert.equal(plain.length, guided.length)
      assert.is_nil(guided.warnings)
      assert.is_true(2 * guided.states < plain.states)
    end
  end)
end)
