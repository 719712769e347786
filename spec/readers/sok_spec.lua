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
    ["a heading of any words"] = "; My set/; by me, in 2004/; One//A//; Two//B",
    ["a heading with a rule"] = "; Part: 1/; Web: none/; One/;-----//A//; Two//B",
    ["a heading straight above the board"] = "; Author: me/; One/A//; Two/B",
    ["a heading and an empty line"] = "; My set/; Author: me/;/; One/A//; Two/B",
    ["comments under each title"] = "; One/; easy//A//; Two/; hard//B",
    ["a title straight after a solution"] = "One/A//Solution/rR/Two/B",
    ["other banners"] = "*********/* MY SET */*********//########/# Room #/########//One/A//Two/B",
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

  it("has titles that look like moves or properties", function()
    for _, title in ipairs { "Dull", "D 2", "Part two: the yard" } do
      for _, form in ipairs { "%s/A//%s/B", "%s//A//%s//B", "%s/A/%s/B", "%s/A//Solution/rR//%s//B" } do
        assert.equal(("%s=2 %s=3"):format(title, title), read(form:format(title, title)))
      end
    end
    assert.equal("DULL=2 lull=3", read "DULL/A//lull/B")
    assert.equal("=2 =3", read "Date created: 1999//A/Best moves: 2//B")
  end)

  it("reads a saved solution in each of its forms", function()
    for _, saved in ipairs {
      "Solution: 2lL",
      "Solution: l/*lL",
      "Solution:/2(l)L",
      "/Solution/llL",
      "/Solution//l/l L",
      "/Solution (3 moves)/2l/L//Solution/llrlL",
      "/Saved game/l//Best solution: llL",
      "Solution: 3 moves/llL",
      "/Snapshot/l//l/lL",
    } do
      local levels = assert(sokoban:parse_pack(spelt("One/B/" .. saved .. "//Two/A")))
      local analysis = gp.analyze(assert(sokoban:load(levels[1])))
      assert.same({ "shortest", "Two" }, { analysis.intended, levels[2].name }, saved)
      assert.is_nil(levels[2].properties.solution)
    end
    assert.is_nil(sokoban:load(spelt "B//Saved game/ll").level.properties.solution)
    local nested = assert(sokoban:load(spelt "A/Solution: 2(r2(lr))10u"))
    assert.equal("rlrlrrlrlruuuuuuuuuu", nested.level.properties.solution)
  end)

  it("loses no board among its notes", function()
    for board, outcome in pairs {
      ["#######/#p    #/# bbb #/# ... #/#     #/#######"] = "8",
      ["BBBBBB/Bp-b.B/BBBBBB"] = "2",
      ["WWWWWW/W@ $.W/WWWWWW"] = "2",
      [" WWWW/Wp b.W/ WWWW"] = "2",
      ["#p b.#"] = "2",
      ["#######/#P *O #/#######"] = "unknown character",
      ["WWWWW/WPBGW/WWWWW"] = "unknown character",
      ["XXXXX/X@*.X/XXXXX"] = "unknown character",
      ["1 1 1 1 1/1 2 3 4 1/1 1 1 1 1"] = "unknown character",
      ["█████/█☺o.█/█████"] = "unknown character",
      ["#####/#@$.# ; start here/#####"] = "unknown character",
      ["######/#@ oops#/#$ oops#/######"] = "unknown character",
      ["######/#@$.2#/######"] = "unknown character",
      ["######/#P B.#/######"] = "B may be a box, or a box on a goal",
    } do
      local expected = "^One=2 Two=[^=]*" .. outcome .. "[^=]* Three=3$"
      assert.matches(expected, read("One/A//Two/" .. board .. "//Three/B"))
      assert.matches(expected, read("; One/A//; Two/" .. board .. "//; Three/B"))
    end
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

  it(
    "is refused by name in XML",
    function()
      assert.matches("XML", select(2, sokoban:parse_pack "<Levels>\n<L>#@$.#</L>\n</Levels>"))
    end
  )

  it("may have run lengths in its rows", function()
    assert.equal("=2", read "6#|#@-$.#|3(2#)|")
    assert.equal("One=3 Two=3", read "One/7#/#@2-$.#/7#//Two/B")
    assert.matches("run lengths", read "6#|#@-$.#|2(3#")
    assert.matches("run lengths", read "6#|#@-$.#|99999(99999999999999999999#)")
    assert.matches("at most 1024", read "6#|#@-$.#|2000#")
    assert.equal("=3", read("#######/#@ $1.#/#1#####", sokoban:with { cells = { ["1"] = "pass" } }))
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
