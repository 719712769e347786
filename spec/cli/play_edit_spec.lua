local edit = require "gridpuzzle.cli.play.edit"
local gp = require "gridpuzzle"
local seeds = require "spec.support.seeds"

local PACK = [[
; My pack, by me

; First
; Red begins on glue.
#####
#R.O#
#####
under: 2 2 ~
; between
Author : Zoë
; at the end


;; Second

  3 4
  ####
  #RO#
  ####
; Third
R.O
]]

local function copy_of(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, entry in pairs(value) do
    copy[key] = copy_of(entry)
  end
  return copy
end

-- `fields` are those in which the new level differs from the old.
local function change(bytes, action, at, fields)
  local old = assert(gp.parse_pack(bytes))[math.max(at, 1)]
  local new = copy_of(old)
  for name, value in pairs(fields or {}) do
    new[name] = value or nil
  end
  return { action = action, at = at, old = old, new = new, by = new.by }
end

local function edited(bytes, ...)
  return assert(edit.apply(bytes, change(bytes, ...), gp.parse_pack)).bytes
end

local function with(text, old, new)
  local first, last = assert(text:find(old, 1, true))
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

local function utf16(text)
  local units = {}
  for _, code in utf8.codes("\u{FEFF}" .. text) do
    units[#units + 1] = code == 0x1F40D and "\x3D\xD8\x0D\xDC" or ("<I2"):pack(code)
  end
  return table.concat(units)
end

describe("changing a level of a pack", function()
  it("writes only the lines that differ", function()
    local rows = { "#####", "#RO.#", "#####" }
    assert.equal(with(PACK, "#R.O#", "#RO.#"), edited(PACK, "replace", 1, { rows = rows }))
    assert.equal(with(PACK, "; First", "; One"), edited(PACK, "replace", 1, { name = "One" }))
    assert.equal(with(PACK, "under: 2 2 ~\n", ""), edited(PACK, "replace", 1, { under = {} }))
    assert.equal(
      with(PACK, "; at the end\n", "; at the end\nsolution: R\n"),
      edited(PACK, "replace", 1, { properties = { author = "Zoë", solution = "R" } })
    )
  end)

  it("keeps the indentation, and follows a size and a title that stand apart", function()
    local bytes = edited(PACK, "replace", 2, { rows = { "R..O." }, name = "Two" })
    local old = ";; Second\n\n  3 4\n  ####\n  #RO#\n  ####\n"
    assert.equal(with(PACK, old, "  ; Two\n\n  1 5\n  R..O.\n"), bytes)
  end)

  it("gives a level a title, and takes it away", function()
    assert.equal("; A\nRO\n", edited("RO\n", "replace", 1, { name = "A" }))
    assert.equal(";\n; note\nRO\n", edited("; A\n; note\nRO\n", "replace", 1, { name = false }))
  end)

  it("adds, moves and deletes levels with their comments", function()
    local bytes = "; head\n\n; A\n; a\nRO\n\n; B\nOR\nk: v\n"
    assert.equal("; head\n\n; B\nOR\nk: v\n\n; A\n; a\nRO\n", edited(bytes, "move", 1, { by = 1 }))
    assert.equal("; head\n\n; B\nOR\nk: v\n", edited(bytes, "delete", 1))
    assert.equal("; head\n\n; A\n; a\nRO\n", edited(bytes, "delete", 2))
    assert.equal(bytes .. "\n; C\nOR\nk: v\n", edited(bytes, "insert", 2, { name = "C" }))
    assert.equal(
      with(bytes, "; A", "; C\n; a\nRO\n\n; A"),
      edited(bytes, "insert", 0, { name = "C" })
    )
  end)

  for name, saved in pairs {
    ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
    ["CR"] = function(text) return (text:gsub("\n", "\r")) end,
    ["a byte order mark"] = function(text) return "\u{FEFF}" .. text end,
    ["UTF-16"] = function(text) return utf16((text:gsub("\n", "\r\n"):gsub("Zoë", "🐍"))) end,
    ["Windows-1252"] = function(text) return (text:gsub("ë", "\235")) end,
    ["no last line end"] = function(text) return text:sub(1, -2) end,
    ["a code fence"] = function(text) return "```\n" .. text .. "```\n" end,
  } do
    it("keeps " .. name, function()
      local fields = { name = "Noël", rows = { "R.O", "..." } }
      for _, action in ipairs { "replace", "insert", "delete" } do
        assert.equal(saved(edited(PACK, action, 3, fields)), edited(saved(PACK), action, 3, fields))
      end
    end)
  end

  it("keeps a change that was made meanwhile, to another level or to the same", function()
    local painted = change(PACK, "replace", 3, { rows = { "RO" } })
    local moved = "; New\nOR\n\n" .. with(PACK, "Zoë", "Ann")
    assert.same(
      { bytes = with(moved, "\nR.O\n", "\nRO\n"), at = 4, is_copy = false },
      edit.apply(moved, painted, gp.parse_pack)
    )
    local rival = with(PACK, "\nR.O\n", "\nR..O\n")
    assert.same(
      { bytes = rival .. "\n; Third (painted)\nRO\n", at = 4, is_copy = true },
      edit.apply(rival, painted, gp.parse_pack)
    )
    local _, cause = edit.apply(rival, change(PACK, "delete", 3), gp.parse_pack)
    assert.matches("changed in the file", cause)
  end)

  it("refuses what would lose something", function()
    local function refuses(pattern, bytes, ...)
      local done, cause = edit.apply(bytes, change(bytes, ...), gp.parse_pack)
      assert.is_nil(done)
      assert.matches(pattern, cause)
    end
    refuses("would not read back", PACK, "replace", 1, { rows = { "RO", "", "##" } })
    refuses("would not read back", PACK, "replace", 1, { name = "a\nb" })
    refuses("would not read back", "; head\n\n; A\nRO\n\nOR\n", "move", 2, { by = -1 })
    refuses("needs one level", "RO\n", "delete", 1)
    refuses("given twice", "RO\na: 1\na: 2\n", "replace", 1, { rows = { "OR" } })
    refuses("save it as UTF%-8", "; Zo\235\nRO\n", "replace", 1, { name = "뱀" })
    refuses("CR or LF", "; A\u{2028}RO\u{2028}", "replace", 1, { name = "B" })
  end)

  it("leaves a file in another format alone", function()
    for name, bytes in pairs {
      sokoban = "#####\n#@$.#\n#####\nTitle: One\n\nSome notes\n\n#####\n#.$@#\n#####\n",
      snake = "6\n1\n3 4\n1\n3 D\n",
      rush_hour = ("02 oooooooooBooAAoBoooooooooxoooooooooo 14\n"):rep(2),
    } do
      local rules = gp.rules(name)
      local level = assert(rules:parse_pack(bytes))[1]
      local insert = { action = "insert", at = 1, new = level }
      local function read(text) return rules:parse_pack(text) end
      assert.same({ nil, edit.FOREIGN }, { edit.apply(bytes, insert, read) })
    end
  end)

  it("loses no line of a random pack to a move, and to a deletion only that level's", function()
    local PARTS = { "", "", "; note %d", "row%d", "row%d", "key%d: x" }
    local function solid_lines(text)
      local found = {}
      for line in text:gmatch "[^\n]+" do
        found[#found + 1] = line
      end
      table.sort(found)
      return found
    end
    local random = math.random
    local tally = seeds(300, function(note)
      local lines = { "row0" }
      for index = 1, 14 do
        table.insert(lines, random(#lines + 1), PARTS[random(#PARTS)]:format(index))
      end
      local bytes = note(table.concat(lines, "\n") .. "\n")
      local levels = assert(gp.parse_pack(bytes))
      local at = random(#levels)
      local done = edit.apply(bytes, change(bytes, "delete", at), gp.parse_pack)
      for index, level in ipairs(done and assert(gp.parse_pack(done.bytes)) or {}) do
        assert.same(levels[index < at and index or index + 1].comments, level.comments)
      end
      done = edit.apply(bytes, change(bytes, "move", at, { by = 1 }), gp.parse_pack)
      if done then assert.same(solid_lines(bytes), solid_lines(done.bytes)) end
      return done and "moved"
    end)
    assert.is_true(tally.moved > 50)
  end)
end)
