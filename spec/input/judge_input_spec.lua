local gp = require "gridpuzzle"

local CLEAN = {
  snake = {
    text = "7\n2\n1 3\n4 2\n2\n2 D\n11 L\n",
    level = { size = 7, apples = { { 1, 3 }, { 4, 2 } }, turns = { { 2, "R" }, { 11, "L" } } },
  },
  marbles = {
    text = "3 5\n#####\n#RBO.\n#.#.#\n",
    level = { rows = { "#####", "#RBO.", "#.#.#" } },
  },
  tiles = { text = "2\n1 2\n0 255\n2 6\n", level = { size = 2, halves = { 1, 2, 0, 255, 2, 6 } } },
}

local function replacing(pattern, by)
  return function(text) return (text:gsub(pattern, by)) end
end

local function below(heading)
  return function(text) return heading .. text end
end

local FORMS = {
  ["clean"] = below "",
  ["on one line"] = replacing("\n", " "),
  ["with CRLF and trailing spaces"] = replacing("\n", " \r\n"),
  ["with CR"] = replacing("\n", "\r"),
  ["with blank lines and tabs"] = replacing("%s", { [" "] = "\t", ["\n"] = "\n\n\t" }),
  ["with no final newline"] = replacing("\n$", ""),
  ["with no-break spaces"] = replacing(" ", "\u{A0}"),
  ["with Latin-1 no-break spaces"] = replacing(" ", "\160"),
  ["in full-width forms"] = replacing(
    "%S",
    function(sign) return utf8.char(0xFEE0 + sign:byte()) end
  ),
  ["with stray joiners"] = replacing("\n", "\u{200D}\n\u{200C}"),
  ["in lower case"] = string.lower,
  ["in UTF-16"] = function(text) return "\255\254" .. text:gsub(".", "%0\0") end,
  ["in a code block"] = function(text) return "```text\n" .. text .. "```\n" end,
  ["after a byte order mark"] = below "\u{FEFF}",
  ["below a heading"] = below "Sample Input 1\n",
  ["below a Korean heading"] = below "예제 입력 1 복사\n\n",
  ["below a heading in CP949"] = below "\191\185\193\166 \192\212\183\194 1\r\n",
  ["below several headings"] = below "3190번\n# Test 2\n--------\n1. Input\n",
  ["below a heading that begins with a number"] = below "13460 구슬 탈출 2\n5213 - Tiles\n",
  ["after a label"] = below "Input: ",
  ["on one line with its heading"] = function(text)
    return "Sample Input 1 " .. text:gsub("\n", " ")
  end,
}

local function sorted_pairs(map)
  local keys, index = require("gridpuzzle.base.options").sorted_keys(map), 0
  return function()
    index = index + 1
    return keys[index], map[keys[index]]
  end
end

local REFUSED = {
  snake = {
    { "", "line 1, column 1: .*the input is empty" },
    { "4000000000 0 0", "line 1, column 1: expected the board's size %(1 to 30000%)" },
    { "five\n0\n0", "line 2, column 1: .*line 1 was taken for a heading" },
    { "-4\n0\n0", 'line 1, column 1: .*found "%-4"' },
    { "5\n1\n2 6\n0", "line 3, column 3: expected the column of apple 1 %(1 to 5%)" },
    { "5\r1\r0 2\r0", "line 3, column 1: expected the row of apple 1" },
    { "5\n1\n2,3\n0", "line 3, column 1: .*part numbers with spaces" },
    { "예제 1\n5\n0\n1\n2 U", "line 5, column 3: .*L for left, or D or R for right" },
    { "5\n0\n1\n2 DL", 'line 4, column 3: .*found "DL"' },
    { "5\n0\n1\n0 D", "line 4, column 1: expected the second of turn 1" },
    { "5\n0\n3\n4 D\n2 D\n4 L", "line 6, column 1: two turns in second 4; .* line 4, column 1" },
    { "5\n2\n2 3\n2 3\n0", "line 4, column 1: .*%(2, 3%) is listed twice; first at line 3" },
    { "5\n1\n1 1\n0", "line 3, column 1: .*under the snake's start" },
    { "5\n2\n2 3\n1\n4 D", "line 5, column 3: .*line 2 calls for 2 apples, but the list has 1" },
    { "5\n1\n2 3\n3 3\n1\n4 D", "line 2 calls for 1 apple, but the list has 2" },
    { "5\n0\n2\n4 D\n", "line 4, column 4: .*input ends; line 3 calls for 2 turns" },
    { "5\n0\n1\n4 D\n9\n", "line 5, column 1: .*if that is the answer" },
    { "5 9999999 1 2", "the row of apple 2 .*the input ends" },
    { "5 0 \27[2J\u{9B}", 'found "\\27%[2J\\194\\155"' },
    { {}, "^size: expected the board's size" },
    { { size = "5" }, '^size: .*found "5"' },
    { { size = { 5, 0 / 0 } }, "^size%[2%]: " },
    { { size = 5, apple = {} }, '^unknown field "apple" %(known: size, apples' },
    { { size = 5, apples = { 2, 3 } }, "^apples%[1%]: expected a list of two" },
    { { size = 5, apples = { { 2, 3 }, { 2, 6 } } }, "^apples%[2%]: expected a column %(1 to 5%)" },
    { { size = 5, apples = { { 2.5, 3 } } }, "^apples%[1%]: expected a row" },
    { { size = 5, apples = { { 2, 3 }, [9] = { 2, 4 } } }, "^apples: .*gaps" },
    {
      { size = 5, apples = { { 2, 3 } }, walls = { { 2, 3 } } },
      "^apples%[1%]: .*wall, walls%[1%]",
    },
    { { size = 5, walls = { { 1, 1 } } }, "^walls%[1%]: .*start" },
    { { size = 5, turns = { { 2, "left" } } }, "^turns%[1%]: expected a side" },
    { { size = 5, turns = { { 2, "L" }, { 2.0, "R" } } }, "^turns%[2%]: two turns" },
  },
  marbles = {
    { "1 4\nRB0#", 'line 2, column 3: .*the letter "O", not the digit zero' },
    { "2 3\nRBO\n.r.", "line 3, column 2: a second red marble .* line 2, column 1" },
    { "1 3\nR.O", 'no blue marble "B"' },
    { "2 4\nRBO#\n#…", "line 3, column 2: .*three dots" },
    { "2 3\nRBO\n##", "line 3, column 3: row 2 has length 2, but line 1 gives the size as 2 by 3" },
    { "2 3\nRBO\n#\n#", "line 3, column 2: row 2 has length 1" },
    { "4 3\nRBO###\n######", "line 2, column 4: row 1 has length 6" },
    { "3 3\nRBO\n###\n", "line 3, column 4: expected row 3, but the input ends" },
    { "1 3\nRBO\n###\n", "line 3, column 1: .*gives the size as 1 by 3" },
    { "1 3\nRBO\n-1\n", "line 3, column 1: .*if that is the answer" },
    { "1 3\nR ? O", "line 2, column 3: unknown cell" },
    { "#####\n#RBO#", "line 1, column 1: .*begins with the numbers of rows and columns" },
    { "3 1025", "line 1, column 3: .*1 to 1024" },
    { { rows = {} }, "^rows%[1%]: expected a row" },
    { { rows = { "RBO", "#" } }, "^rows%[2%]: .*rows%[1%] has 3" },
    { { rows = { "RBO", "#O#" } }, "^rows%[2%], column 2: a second hole" },
  },
  tiles = {
    {
      "2\n1 2\n2 256\n3 3",
      "line 3, column 3: expected the right half of tile 2 of 3 %(0 to 255%)",
    },
    { "2\n1 2\n2 3\n", "line 3, column 4: .*line 1 calls for 3 tiles, but the list has 2" },
    { "1\n1 2\n1\n1\n", "line 3, column 1: .*if that is the answer" },
    { "1\n1.0 2", "line 2, column 1: .*whole number" },
    { "8000\n1 2", "tile 2 of 63996000" },
    { "8001\n1 2", "line 1, column 1: .*1 to 8000" },
    { { size = 2, halves = { 1, 2 } }, "^halves: 3 tiles have 6 halves, but the list has 2" },
    { { size = 1, halves = { 1, "2" } }, "^halves%[2%]: expected a half" },
    { { size = { 2, 1 }, halves = { 1, 2 } }, "^size%[2%]: " },
  },
}

for puzzle, clean in sorted_pairs(CLEAN) do
  local parse = gp["parse_" .. puzzle]

  describe("parse_" .. puzzle, function()
    for name, save in sorted_pairs(FORMS) do
      it(
        "reads a text " .. name,
        function() assert.same({ clean.level }, { parse(save(clean.text)) }) end
      )
    end

    it("returns a table as an equal new one", function()
      assert.same(clean.level, parse(clean.level))
      assert.is_false(rawequal(clean.level, parse(clean.level)))
    end)

    for _, case in ipairs(REFUSED[puzzle]) do
      it("refuses with " .. case[2], function()
        local level, message = parse(case[1])
        assert.is_nil(level)
        assert.matches(case[2], message)
      end)
    end

    it("gives a level or a place for any damaged text", function()
      math.randomseed(1)
      local pieces =
        { "", " ", "\n", "0", "9", "-", "D", "R", "#", ":", "é", "\255", "\0", "%", "ab" }
      for _ = 1, 1500 do
        local text = clean.text:gsub(
          ".",
          function() return math.random(12) == 1 and pieces[math.random(#pieces)] end
        )
        local level, message = parse(text)
        assert(level and parse(level) or message:find "^line %d+, column %d+: ", text)
      end
    end)

    it("raises on what is neither text nor a table", function()
      assert.error_matches(function() parse() end, "parse_" .. puzzle .. ": input must be")
    end)
  end)
end

describe("other forms", function()
  it("of a marble board: cells spaced out, and rows run together", function()
    local level = { rows = { "RBO", "..#" } }
    assert.same(level, gp.parse_marbles "2 3\nR B O\n. . #\n")
    assert.same(level, gp.parse_marbles "2 3 RBO..#")
  end)

  it("of turns: out of order, with R for right, and with no space", function()
    local level = gp.parse_snake "4 0 2 70000 L 2r"
    assert.same({ { 2, "R" }, { 70000, "L" } }, level.turns)
  end)
end)
