local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local seeds = require "spec.support.seeds"

local PACK = table.concat({
  "; 첫 번째",
  "; a comment",
  "R.#",
  "B.O",
  "under: 1 1 ~",
  "author: somebody else",
  "",
  "  ####",
  "###@ #",
  "# .$ #",
  "######",
  "",
}, "\n")

local function contents(parsed)
  local list = {}
  for index, level in ipairs(parsed) do
    local under = {}
    for at, entry in ipairs(level.under or {}) do
      under[at] = table.concat(entry, " ")
    end
    list[index] =
      { level.name, level.comments or {}, level.rows, under, level.properties or {}, level.message }
  end
  return list
end

local CONTENTS = {
  { "첫 번째", { "a comment" }, { "R.#", "B.O" }, { "1 1 ~" }, { author = "somebody else" } },
  { nil, {}, { "  ####", "###@ #", "# .$ #", "######" }, {}, {} },
}

local function utf16(text, format)
  return (
    ("\u{FEFF}" .. text):gsub(
      utf8.charpattern,
      function(char) return format:pack(utf8.codepoint(char)) end
    )
  )
end

describe("parse_pack", function()
  for _, form in ipairs {
    { "clean", PACK },
    { "with CRLF", (PACK:gsub("\n", "\r\n")) },
    { "with CR", (PACK:gsub("\n", "\r")) },
    { "with trailing spaces and tabs", (PACK:gsub("\n", " \t\n")) },
    { "with no final newline", PACK:sub(1, -2) },
    { "with more blank lines", "\n\n" .. PACK:gsub("\n\n", "\n\n \n\n") .. "\n\n" },
    { "with no-break spaces", (PACK:gsub(" ", "\u{A0}")) },
    { "indented", "    " .. PACK:gsub("\n", "\n    ") },
    { "after a byte order mark", "\u{FEFF}" .. PACK },
    { "in UTF-16", utf16(PACK, "<I2") },
    { "in big-endian UTF-16", utf16(PACK, ">I2") },
    { "in a code block", "```text\n" .. PACK .. "```\n" },
    { "with a key in capitals, and no space", (PACK:gsub("author: ", "Author:")) },
    { "with the judge's size", (PACK:gsub("R%.#", "2 3\n%0")) },
  } do
    it(
      "reads a pack " .. form[1],
      function() assert.same(CONTENTS, contents(assert(gp.parse_pack(form[2])))) end
    )
  end

  it("begins a level at a title, even with no blank line", function()
    local parsed = gp.parse_pack "; one\nRBO\n; two\nOBR\n"
    assert.same({ "two", { "OBR" }, 4 }, { parsed[2].name, parsed[2].rows, parsed[2].line })
  end)

  it("passes over notes at the head of a pack, but not a title set apart", function()
    local parsed = gp.parse_pack "; My pack\n; of 2020\n\n; one\nRBO\n\n; two\n\nOBR\n"
    assert.same({ "one", "two" }, { parsed[1].name, parsed[2].name })
  end)

  for _, case in ipairs {
    { "3 3\nRBO", "line 5: this size does not match the picture, of 1 by 3" },
    { "RBO\nunder: 1 ~", 'line 6: expected under: ROW COLUMN CHARACTER, not "1 ~"' },
    { "RBO\npar: 1\nPar: 2", 'line 7: "par" is given twice' },
    {
      "RBO\npar: 1\n...",
      "line 7: a picture row after a key: value line; is a blank line missing?",
    },
    { "RBO\n.0.", 'line 6, column 2: unknown character "0"; did you mean "O"?' },
    { "  RBO\n  .R.", "line 6, column 4: these rules need 1 red piece, but the level has 2" },
    { "RBO\nunder: 1 3 .", "line 6: under: no piece is on 1 3" },
  } do
    it("names a bad level, and spoils no other: " .. case[2], function()
      local parsed = gp.parse_pack("; good\nROB\n\n; bad\n" .. case[1] .. "\n\n; good too\nBOR\n")
      local marbles = gp.rules "marbles"
      assert.same({ nil, 'level "bad", ' .. case[2] }, { marbles:load(parsed[2]) })
      assert.same(
        { { "R" }, { "L" } },
        { marbles:solve(parsed[1]).moves, marbles:solve(parsed[3]).moves }
      )
    end)
  end

  it("refuses a text with no level, or that is no text", function()
    assert.same({ nil, "there is no level here" }, { gp.parse_pack "; only a title\n" })
    assert.matches("NUL", select(2, gp.parse_pack "RBO\n#.#\n#\0#\n"))
    assert.error_matches(function() gp.parse_pack {} end, "parse_pack: the text must be a string")
  end)
end)

describe("format_pack", function()
  it(
    "writes a clean pack as it was read",
    function() assert.equal(PACK, gp.format_pack(gp.parse_pack(PACK))) end
  )

  it("writes levels of any rules so that they read back", function()
    for _, name in ipairs { "atomix", "gadgets", "ricochet", "rush_hour", "sliding", "sokoban" } do
      seeds(10, function(note)
        local pack = { note(levels[name]()), note(levels[name]()) }
        assert.same(contents(pack), contents(gp.parse_pack(assert(gp.format_pack(pack)))))
      end)
    end
  end)

  for _, case in ipairs {
    { "RBO", "a level must be a table" },
    { { rows = "RBO" }, "rows must be a list of strings" },
    { { rows = { "RBO" }, name = "two\nlines" }, "would not read back" },
    { { rows = { "RBO", "", "..." } }, "would not read back" },
    { { rows = { "; RBO" } }, "would not read back" },
    { { rows = { "RBO" }, properties = { ["two words"] = "x" } }, "would not read back" },
    { gp.parse_pack("RBO\nunder: ?")[1], "expected under" },
  } do
    it("refuses what it would lose: " .. case[2], function()
      local text, message = gp.format_pack { { rows = { "RBO" } }, case[1] }
      assert.is_nil(text)
      assert.matches("^levels%[2%]: .*" .. case[2], message)
    end)
  end

  it("raises on one level in place of a list", function()
    assert.error_matches(function() gp.format_pack { rows = { "RBO" } } end, "a list of levels")
  end)
end)

describe("a pack's file", function()
  it("is written and read back", function()
    local folder <close> = command.scratch()
    assert.is_true(gp.write_pack(folder.path .. "/pack.txt", gp.parse_pack(PACK)))
    assert.same(CONTENTS, contents(gp.read_pack(folder.path .. "/pack.txt")))
  end)

  it("is left alone if the levels cannot be written", function()
    local folder <close> = command.scratch()
    local path = folder.write("pack.txt", PACK)
    assert.is_nil((gp.write_pack(path, { { rows = { "" } } })))
    assert.equal(PACK, file.read(path))
  end)

  it("is named when it is missing or empty", function()
    local folder <close> = command.scratch()
    assert.matches("none.txt", select(2, gp.read_pack(folder.path .. "/none.txt")))
    assert.matches(
      "empty.txt: there is no level",
      select(2, gp.read_pack(folder.write("empty.txt", "")))
    )
  end)
end)

describe("a long run of spaces", function()
  it("is kept inside a title, and dropped at the end of a line", function()
    local spaces = (" "):rep(200000)
    local text = gp.format_pack { { name = "a" .. spaces .. "b" .. spaces, rows = { "RBO" } } }
    assert.is_true(text == "; a" .. spaces .. "b\nRBO\n")
  end)
end)
