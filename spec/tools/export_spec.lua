local gp = require "gridpuzzle"
local json = require "dkjson"
local skating = require "spec.support.skating"

local PACK = '; 구슬 "1" \\n ]]\n; a note\nR\\\n.O\n#B\nunder: 1 1 ~\nend: 2\n\nR#O#B\n'
local EXPECTED = {
  {
    name = '구슬 "1" \\n ]]',
    comments = { "a note" },
    rows = { "R\\", ".O", "#B" },
    under = { { 1, 1, "~" } },
    properties = { ["end"] = "2" },
    status = "solved",
    length = 1,
    moves = { "R" },
  },
  {
    name = "level 2",
    rows = { "R#O#B" },
    status = "unsolvable",
    reason = "no move is legal at the start",
  },
}

local READERS = {
  json = function(text) return (json.decode(text)) end,
  lua = function(text) return assert(load(text, "export", "t", {}))() end,
}

describe("export", function()
  it("marks a first solution as not shortest, which the other tools do not take", function()
    local sliding, pack = gp.rules "sliding", { "867\n254\n301" }
    local entry = READERS.json(gp.export(sliding, pack, { any = true }))[1]
    assert.same({ "solved", false, #entry.moves }, { entry.status, entry.shortest, entry.length })
    for _, tool in ipairs { gp.analyze, gp.map, gp.dot } do
      assert.error_matches(function() tool(sliding:load(pack[1]), { any = true }) end, '"any"')
    end
    for _, tool in ipairs { gp.tidy, gp.merge } do
      assert.error_matches(function() tool(sliding, pack, { any = true }) end, '"any"')
    end
  end)

  it("takes a level's own solution as evidence against a false proof", function()
    local function doubted()
      return gp.rules("sliding"):with { unsolvable = function() return "never" end }
    end
    local level = "867\n254\n301"
    local own = table.concat(gp.rules("sliding"):solve(level).moves, " ")
    assert.equal("unsolvable", doubted():solve(level).status)
    assert.equal(
      31,
      READERS.json(gp.export(doubted(), { level .. "\nsolution: " .. own }))[1].length
    )
  end)

  it("uses a level's own solution where a limit stops the search, but only if it wins", function()
    local pack = { "R~O#B\nsolution: RR", "R~O#B\nsolution: R" }
    local own, broken =
      table.unpack(READERS.json(gp.export(gp.rules "gadgets", pack, { max_states = 1 })))
    assert.same(
      { "limit", { "R", "R" }, 2, false },
      { own.status, own.moves, own.length, own.shortest }
    )
    assert.same({ "limit" }, { broken.status, broken.moves, broken.shortest })
  end)

  for format, read in pairs(READERS) do
    it("writes pictures, properties and solutions as " .. format, function()
      local text, results = gp.export(gp.rules "gadgets", gp.parse_pack(PACK), { format = format })
      assert.same(EXPECTED, read(text))
      assert.same({ "solved", "unsolvable" }, { results[1].status, results[2].status })
      assert.same({}, read((gp.export(gp.rules "gadgets", {}, { format = format }))))
    end)

    it("keeps control characters as escapes in " .. format, function()
      local name = "a\0001\27[2J\r\n\t\127"
      local text = gp.export(
        gp.rules "marbles",
        { { name = name, rows = { "RO#B" } } },
        { format = format }
      )
      assert.equal(name, read(text)[1].name)
      assert.not_matches("[\0\27\r]", text)
    end)
  end

  it("uses no escape that Lua 5.1 lacks", function()
    local level = { name = "\255é\u{85}", rows = { "RO#B" } }
    local text = gp.export(gp.rules "marbles", { level }, { format = "lua" })
    assert.matches([["\255é\194\133"]], text, 1, true)
  end)

  for kind, rules in pairs(skating.rules) do
    it(
      "solves under " .. kind,
      function() assert.same({ "R", "D" }, json.decode((gp.export(rules, { "@.\n#t" })))[1].moves) end
    )
  end

  it("marks a level that a limit left open, and returns what is wrong with a bad one", function()
    local text = gp.export(gp.rules "gadgets", { "R~O#B" }, { max_moves = 1 })
    assert.same(
      { { name = "level 1", rows = { "R~O#B" }, status = "limit", limit = "moves", at_least = 2 } },
      (json.decode(text))
    )
    assert.matches("line 1, column 2", select(2, gp.export(gp.rules "marbles", { "R?" })))
  end)
end)
