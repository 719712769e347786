local decode = require "gridpuzzle.input.decode"

local TEXT = "; 제목 😀\n\t# .  R \n\n12 3\n"

local function widen(text, unit)
  local units = {}
  for _, code in utf8.codes(text) do
    if code > 0xFFFF and unit:packsize() == 2 then
      units[#units + 1] = unit:pack(0xD7C0 + (code >> 10)) .. unit:pack(0xDC00 + (code & 0x3FF))
    else
      units[#units + 1] = unit:pack(code)
    end
  end
  return table.concat(units)
end

describe("decode", function()
  it("leaves clean text alone", function()
    assert.equal(TEXT, decode(TEXT))
    assert.equal("", decode "")
  end)

  it("reads UTF-16 and UTF-32 in either order, after a mark, and asks for one otherwise", function()
    for _, unit in ipairs { "<I2", ">I2", "<I4", ">I4" } do
      assert.matches("^line 1, .*no byte order mark", select(2, decode(widen(TEXT, unit))))
      assert.equal(TEXT, decode(widen("\u{FEFF}" .. TEXT:gsub("\n", "\r\n"), unit)))
    end
  end)

  it("reads a long text in UTF-16", function()
    local long = TEXT:rep(9000) .. ("plain\n"):rep(30000) .. TEXT
    assert.is_true(long == decode(widen("\u{FEFF}" .. long:gsub(" ", "\u{A0}"), "<I2")))
  end)

  it("unifies line ends, and keeps blank lines", function()
    for _, line_end in ipairs { "\r\n", "\r", "\r\r\n", "\u{2028}", "\u{85}" } do
      assert.equal(TEXT, decode((TEXT:gsub("\n", line_end))))
    end
  end)

  it(
    "turns odd spaces into plain ones, and drops what has no width",
    function()
      assert.equal(
        "a   b\tc\n",
        decode "\u{FEFF}a\u{A0}\u{2009}\u{3000}b\u{200B}\t\u{FEFF}c\r\n\26"
      )
    end
  )

  it(
    "reads a line that is not UTF-8 as Windows-1252",
    function() assert.equal("café – 1 2\n제목\n", decode "caf\233 \150 1\1602\n제목\n") end
  )

  it(
    "reads the data below a title in Shift JIS, which has bytes that Windows-1252 lacks",
    function() assert.equal("; ?@\n1 2\n", decode "; \129@\n1 2\n") end
  )

  it("keeps the joiners that a word or an emoji is spelt with", function()
    local title = "; \u{1F469}\u{200D}\u{1F680} \u{645}\u{6CC}\u{200C}\u{631}"
    assert.equal(title, decode(title))
  end)

  it("leaves a stray joiner in a picture to be refused by name", function()
    local _, message = require("gridpuzzle").rules("marbles"):load "R\u{200D}BO"
    assert.matches('column 2: unknown character "\\u{200D}"', message, 1, true)
  end)

  it("reads a long text with any line ends", function()
    for _, ending in ipairs { "\r\n", "\r", "\r\r\n", " " } do
      local plain = ("제목 1" .. (ending == " " and " " or "\n")):rep(50000)
      assert.is_true(plain == decode(("제목\u{A0}1" .. ending):rep(50000)))
    end
  end)

  it("refuses what is no text, and names the place", function()
    assert.matches(
      "^line 2, column 3: a NUL byte",
      select(2, decode "some words here\n제목\0\1\2")
    )
    for _, broken in ipairs { "\255\254a\0b", "\255\254a\0\0\216b\0" } do
      assert.matches("^line 1, column 2: this is not UTF%-16", select(2, decode(broken)))
    end
  end)

  it("gives valid UTF-8 or a message for any bytes", function()
    math.randomseed(1)
    local pieces =
      { "\0", "\255", "\254", "\237", "\160", "\216", "\220", "\194", "\r", "a", "\26", "제" }
    for _ = 1, 3000 do
      local parts = {}
      for index = 1, math.random(12) do
        parts[index] = pieces[math.random(#pieces)]
      end
      local text, message = decode(table.concat(parts))
      assert(text and utf8.len(text) and not text:find "[\r\0]" or message:find "^line %d")
    end
  end)
end)
