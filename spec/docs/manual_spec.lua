-- Holds the manual complete. spec/docs/docs_spec.lua runs its examples.
local command = require "spec.support.command"
local constants = require("gridpuzzle.core").constants
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local limits = require "gridpuzzle.base.limits"

local function page(name) return assert(file.read("docs/" .. name .. ".md")) end

local MOST_WORDS = 29000

-- The text of the README and of each page, by its path.
local function all_pages()
  local listing <close> = assert(io.popen "ls docs/*.md README.md")
  local texts = {}
  for path in listing:lines() do
    texts[path] = assert(file.read(path))
  end
  return texts
end

-- The reference is every page but these, so a name that only a guide shows counts as missing.
local NOT_REFERENCE = {
  "README.md",
  "docs/tutorial.md",
  "docs/designer.md",
  "docs/student.md",
  "docs/performance.md",
  "docs/architecture.md",
  "docs/development.md",
}

local function whole_reference()
  local texts = all_pages()
  for _, path in ipairs(NOT_REFERENCE) do
    texts[path] = nil
  end
  local parts = {}
  for _, text in pairs(texts) do
    parts[#parts + 1] = text
  end
  return table.concat(parts, "\n")
end

local function names_in(map)
  local names = {}
  for name in pairs(map) do
    if not name:find "^__" then names[#names + 1] = name end
  end
  return names
end

local function list_of(matches)
  local list = {}
  for match in matches do
    list[#list + 1] = match
  end
  return list
end

-- Each name must be the start of some code in the text, after `prefix`.
local function assert_named(text, prefix, names)
  assert.is_true(#names > 0)
  local missing = {}
  for _, name in ipairs(names) do
    local pattern = "`" .. (prefix .. name):gsub("%p", "%%%0") .. "[^%w_-]"
    if not text:find(pattern) then missing[#missing + 1] = prefix .. name end
  end
  assert.same({}, missing)
end

-- The second cell of each table row in a section, by the first.
local function rows_under(text, heading)
  local section = assert((text .. "\n## "):match("\n## " .. heading .. "\n(.-)\n## "))
  local rows = {}
  for first, second in section:gmatch "\n| ([^|\n]*) | ([^|\n]*) |" do
    rows[first] = second
  end
  return rows
end

-- The number that a text begins with: "1,024", "512 MiB" or "10¹⁴".
local function number_in(text)
  local digits, rest = text:gsub("(%d),(%d)", "%1%2"):match "^(%d+)(.*)"
  local power = ({ ["¹¹"] = 11, ["¹⁴"] = 14 })[rest]
  return power and digits ^ power or digits * (rest:find "^ MiB" and 1 << 20 or 1)
end

-- For each maximum, a pattern that picks out its row in docs/limits.md.
local ROW_OF_LIMIT = {
  input_bytes = "text or a file",
  line_bytes = "line of a pack",
  picture_side = "side of a picture",
  threads = "`threads`",
  pieces = "pieces in a level",
  kinds = "kinds of piece",
  cell_characters = "cell characters",
  level_flags = "flags of the level,",
  own_flags = "flags of one cell",
  flags = "all its cells",
  counter = "counter's value",
  rule_cases = "one rule reads",
  snake_side = "side of a snake board",
  snake_list = "apples, walls or turns",
  snake_seconds = "second of a turn",
  tiles_side = "rows of tiles",
  tiles_half = "half of a tile",
  tiles_cost = "between tiles",
}

-- The same under `gp.grid`, where the core counts "no piece" and nil among the values.
local GRID_MAXIMUMS = {
  ["^different values in the cells"] = constants.MAX_CELL_VALUES - 1,
  ["again for each layer"] = constants.MAX_GRID_CELLS,
  ["^variables$"] = constants.MAX_VARIABLES,
  ["`interchangeable`"] = constants.MAX_INTERCHANGEABLE,
  ["values of one variable"] = constants.MAX_VARIABLE_VALUES - 1,
  ["sets of pieces"] = constants.MAX_SETS,
  ["one `choose`"] = constants.MAX_BRANCHES,
  ["choices in one move"] = constants.MAX_CHOICES,
  ["steps inside one another"] = constants.MAX_NESTING,
  ["from one position"] = constants.MAX_WORK,
}

-- Where a command's own flags are, if not in docs/tools.md. The shared ones are in docs/command.md.
local PAGE_OF_COMMAND = {
  answer = "judge",
  trace = "judge",
  check = "judge",
  tests = "judge",
  stress = "judge",
  explain = "explain",
  generate = "generate",
  html = "pages",
  play = "play",
}

describe("#docs the manual", function()
  local reference = whole_reference()
  local marbles = gp.rules "marbles"
  local puzzle = assert(marbles:load "R.O\nB..")

  it("names every field of gp", function() assert_named(reference, "gp.", names_in(gp)) end)

  it("names every method", function()
    local search <close> = puzzle:search()
    local objects = {
      rules = marbles,
      puzzle = puzzle,
      search = search,
      map = gp.map(puzzle),
      position = puzzle:position(puzzle.start),
      level = puzzle.level,
      step = puzzle:replay "R"(),
    }
    local function methods_of(object)
      local class = getmetatable(object)
      return names_in(type(class.__index) == "table" and class.__index or class)
    end
    for name, object in pairs(objects) do
      assert_named(reference, name .. ":", methods_of(object))
    end
    local view
    gp.solve_snake({ size = 2 }, { max_moves = 1, steer = function(given) view = given end })
    assert_named(page "snake", "view:", methods_of(view))
  end)

  it("names every field and method that a rule of gp.grid can use", function()
    local grid, seen = page "grid", {}
    local rules = gp.rules("snake"):with {
      blocks = { "A" },
      setup = function(board)
        seen = { cell = board:find "A", chain = board:chain "@", block = board:find("A"):block() }
      end,
    }
    assert(rules:load "@A")
    local function source_of(name)
      return assert(file.read("lua/gridpuzzle/games/grid/" .. name .. ".lua"))
    end
    for name, object in pairs(seen) do
      for _, members in ipairs { object, debug.getmetatable(object).__index } do
        for _, member in ipairs(names_in(members)) do
          local mark = type(members[member]) == "function" and ":" or "."
          local is_private = source_of(name):find("@field " .. member .. "%?? [^\n]*Private")
          if not is_private then assert_named(grid, name .. mark, { member }) end
        end
      end
    end
    assert_named(grid, "board:", list_of(source_of("board"):gmatch "\nfunction Board:([%w_]+)"))
    assert_named(grid, "board.", { "rows", "cols" })
  end)

  -- An unknown option is answered with the list of the known ones. A case begins with the pages
  -- that must name them.
  local ODD = { odd = true }
  for _, case in ipairs {
    { "snake", "solve_snake", function() gp.solve_snake({ size = 2 }, ODD) end },
    { "tiles", "solve_tiles", function() gp.solve_tiles("1 1 1", ODD) end },
    { "marbles limits", "solve_marbles", function() gp.solve_marbles("1 3 ROB", ODD) end },
    { "api limits", "solve", function() puzzle:solve(ODD) end },
    { "tools limits", "analyze", function() gp.analyze(puzzle, ODD) end },
    { "tools limits", "map", function() gp.map(puzzle, ODD) end },
    { "tools limits", "tidy", function() gp.tidy(marbles, {}, ODD) end },
    { "tools limits", "export", function() gp.export(marbles, {}, ODD) end },
    { "tools limits", "compare", function() gp.compare(marbles, marbles, {}, ODD) end },
    { "generate", "generate", function() gp.generate(marbles, ODD) end },
    { "pages limits", "html", function() gp.html(marbles, {}, ODD) end },
    { "grid rules", "grid", function() gp.grid(ODD) end },
    { "pieces rules", "pieces", function() gp.pieces(ODD) end },
    { "define rules", "define", function() gp.define(ODD) end },
    { "pieces", "a win", function() marbles:with { win = ODD } end },
    { "pieces", "a kind", function() marbles:with { kinds = { red = ODD } } end },
    { "generate", "random_level", function() marbles:with { random_level = ODD } end },
  } do
    it("names every option of " .. case[2], function()
      local known = select(2, pcall(case[3])):match "%(known: (.*)%)"
      local text = case[1]:gsub("%S+", page)
      assert_named(text, "", list_of(known:gmatch "[%w_]+"))
    end)
  end

  it("names every command and flag", function()
    local function help(...) return (select(2, command.run { ... })) end
    local names = list_of(help("--help"):match("Commands:(.-)\n\n"):gmatch "\n   (%l+)")
    assert_named(page "command", "", names)
    for _, name in ipairs(names) do
      local usage = help(name, "--help"):match "^.*Example:"
      local text = page "command" .. page(PAGE_OF_COMMAND[name] or "tools")
      assert_named(text, "", list_of(usage:gmatch "\n   [%w -]-,? ?(%-%-%l[%l-]*)"))
    end
  end)

  it("states every maximum", function()
    local maximums = rows_under(page "limits", "Maximums")
    local function assert_stated(words, most)
      local stated = {}
      for what, value in pairs(maximums) do
        if what:find(words) then stated[#stated + 1] = number_in(value) end
      end
      assert.same({ most }, stated, words)
    end
    for name, most in pairs(limits) do
      assert_stated(assert(ROW_OF_LIMIT[name], "add the row of " .. name), most)
    end
    for words, most in pairs(GRID_MAXIMUMS) do
      assert_stated(words, most)
    end
  end)

  it("describes every bundled rule set", function()
    local listing <close> = assert(io.popen "ls lua/gridpuzzle/rules")
    assert_named(page "bundled", "", list_of(listing:read("a"):gmatch "([%w_]+)%.lua"))
  end)

  it("lists every page in the README", function()
    local texts = all_pages()
    local contents = texts["README.md"]:match "\n## Manual\n.*"
    texts["README.md"] = nil
    for path in pairs(texts) do
      assert.is_truthy(contents:find("(" .. path .. ")", 1, true), path .. " is not listed")
    end
  end)

  it("is short", function()
    local words = 0
    for _, text in pairs(all_pages()) do
      words = words + #list_of(text:gmatch "%S+")
    end
    assert.is_true(words <= MOST_WORDS, ("it has %d words"):format(words))
  end)

  it("has no link that leads nowhere", function()
    local broken = {}
    for path, text in pairs(all_pages()) do
      local prose = text:gsub("```.-```", "")
      for target, anchor in prose:gmatch "%]%(([^:#%s)]*)#?([^:%s)]*)%)" do
        local linked = target == "" and path or path:gsub("[^/]*$", "", 1) .. target
        local found = anchor == "" and require("luv").fs_stat(linked)
        for heading in (anchor ~= "" and file.read(linked) or ""):gmatch "\n#+ ([^\n]*)" do
          found = found or heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor
        end
        if not found then broken[#broken + 1] = ("%s: %s#%s"):format(path, target, anchor) end
      end
    end
    assert.same({}, broken)
  end)
end)
