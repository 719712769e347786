local gp = require "gridpuzzle"

local sokoban = gp.rules "sokoban"

-- In these texts, A and B stand for boards of 2 and 3 moves, and a slash for a line end.
local BOARDS = { A = "######/#@ $.#/######", B = "#######/#.$  @#/#######" }
local function spelt(short) return (short:gsub("%f[^/\0][AB]%f[/\0]", BOARDS):gsub("/", "\n")) end

local function read(short, rules)
  local found = {}
  for index, level in ipairs(assert((rules or sokoban):parse_pack(spelt(short)))) do
    local result, message = (rules or sokoban):solve(level)
    found[index] = ("%s=%s"):format(level.name or "", result and result.length or message)
  end
  return table.concat(found, " ")
end

describe("a Sokoban collection", function()
  for name, case in pairs {
    ["bare titles"] = "One/A//Two/B",
    ["bare titles set apart"] = "A set/by me//One//A//Two//B",
    ["bare titles and no blank line"] = "One/A/Two/B",
    ["bare titles with subtitles and authors"] = "One/'Tiny'/A//Two/Author: me/B",
    ["title properties"] = "Title: Set/Author: me//A/Title: One//B//Author: me/Title: Two",
    ["title properties and no blank line"] = "A/Title: One/B/title:Two",
    ["title properties above"] = "Title: One/Author: me//A//Title: Two//B",
    ["a title property under a heading"] = "; Copyright: me//A/Title: One//B/Title: Two",
    ["titles below"] = "; Set//; Copyright: me/; Two rooms.//A/; One//B/; Two",
    ["titles below and no blank line"] = "A/; One/B/; Two",
    ["a heading that runs into a title"] = "; Copyright: me/; Mail:/;/; One//A//; Two//B",
    ["a subtitle"] = "; One/'Tiny'//A//; Two//B",
    ["the format's own comments"] = ":::::/:: # @ $ ::/:::::/Date: 1//One//A//Two//B",
    ["notes of several lines"] = "One/A/Some words/and more.//Further words/here.//Two/B//The end",
    ["a board in a comment"] = "A/Title: One/Comment:/It was//B//Comment-End://B/Title: Two",
    ["saved solutions"] = "One/A//Solution 2 moves/rR//Best/r/R//Two/B/Solution: lL/Solution: l",
    ["rules and banners"] = "##########/# My set #/##########//One/A/------//*****//Two/B",
    ["an address"] = "me@example.org//One/A//Two/B/Costs $5",
  } do
    it("with " .. name, function()
      assert.equal("One=2 Two=3", read(case))
      local text = assert(gp.format_pack(assert(sokoban:parse_pack(spelt(case)))))
      assert.equal(text, gp.format_pack(assert(sokoban:parse_pack(text))))
      assert.equal(text, gp.format_pack(assert(gp.parse_pack(text))))
    end)
  end

  it("knows its first title by the number in its second", function()
    assert.equal("Room 1=2 Room 2=3", read "; My set/; About it/; Room 1/A//; Room 2/B")
    assert.equal("#1=2 #2=3", read "#1/A/#2/B")
  end)

  it("knows titles that stand apart under their boards by their numbers", function()
    assert.equal("1=2 2=3", read "; My set//A//; 1//B//; 2")
    assert.equal("1=2 2=3", read "; 1//A//; 2//B//; 3")
  end)

  it("takes no note for a title", function()
    assert.equal("=2 =3", read "My set/Author: me//A//rR//B")
    assert.equal("=2 =3", read "; Copyright: me//A/Author: me/Some words//B")
  end)

  it("keeps its notes, and the lines of its boards", function()
    local text = spelt "By me/for you//One/A/Author: me/Solution: r/R/Solution: rlrR//Nice.//Two/B"
    local levels = assert(sokoban:parse_pack(text))
    assert.same({ author = "me", solution = "rR" }, levels[1].properties)
    assert.same({ "Solution: rlrR", "Nice.", "By me", "for you" }, levels[1].comments)
    assert.same({ 5, 16 }, { levels[1].line, levels[2].line })
  end)

  it("reports a board with a slip in it, under its own number", function()
    for _, row in ipairs { "#@ x.#", "#@ $.x", "#@ oops#", "#@ what", "#    #" } do
      local found = read(("One/######/%s/######//Two/B"):format(row))
      assert.matches('^One=level "One", line %d.* Two=3$', found)
    end
  end)

  it("may use letters for the pieces", function()
    assert.equal("=2", read "######/#p b.#/######")
    assert.equal("=0", read "####/#PB#/####")
  end)

  it("is refused by name in XML or with run-length rows", function()
    assert.matches("XML", select(2, sokoban:parse_pack "<Levels>\n<L>#@$.#</L>\n</Levels>"))
    assert.matches("run%-length", read "6#|#@-$.#|6#")
    assert.matches(
      '^One=level "One", line 2: [^=]*run%-length.* Two=3$',
      read "One/7#/#@2-$.#/7#//Two/B"
    )
  end)

  it("is read by derived rules, with their own characters", function()
    local icy = sokoban:with { cells = { i = "pass", c = "pass", e = "pass" } }
    assert.equal("One=2 Open=4", read("One/A//; Open/@ice$.", icy))
    assert.matches("unknown character", read("One/A", sokoban:with { readers = false }))
    local lettered = sokoban:with { pieces = { p = "player" }, cells = { b = "pass" } }
    assert.equal("=0", read("####/#pb#/####", lettered:with { win = function() return true end }))
  end)

  it("that is a pack reads as one", function()
    for _, short in ipairs {
      "; One/; a comment/A/author: me/title: other//B/; under it",
      "; One/A/; under it//B/; under it",
      "; One//A/; under it",
      "; Part: one/; a comment/A//; Open/@ $./....//; Slip/@ x$.",
      "author: me/3 6/A/under: 2 2 .//3 9/B",
      "```/; One/A/; Two/B/```",
      "; Empty/####/#  #/####//A/under: 1",
    } do
      assert.same(gp.parse_pack(spelt(short)), sokoban:parse_pack(spelt(short)))
    end
  end)
end)

describe("a replay", function()
  local function ending(puzzle, moves)
    local result
    for step in puzzle:replay(moves) do
      result = step.result
    end
    return result.status .. " " .. result.length
  end

  it("takes LURD in either case", function()
    local puzzle = assert(sokoban:load(spelt "B"))
    for _, moves in ipairs { "llL", "lll", "l\nlL", { "l", "l", "L" } } do
      assert.equal("solved 3", ending(puzzle, moves))
    end
    assert.equal("illegal 1", ending(puzzle, "lu"))
  end)

  it("leaves whole a word that is a move", function()
    local puzzle = gp.define({
      start = function() return "" end,
      moves = function() return { "l", "L", "UL" } end,
      apply = function(state, move) return state .. move .. "," end,
      won = function(state) return state == "l,UL,L,L," end,
    }):load()
    assert.equal("solved 4", ending(puzzle, "l UL LL"))
  end)
end)
