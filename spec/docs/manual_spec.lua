-- Holds the manual complete. spec/docs/docs_spec.lua runs its examples.
local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local limits = require "gridpuzzle.base.limits"

local function page(name) return assert(file.read("docs/" .. name .. ".md")) end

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

describe("#docs the manual", function()
  local marbles, api = gp.rules "marbles", page "api"
  local puzzle = assert(marbles:load "R.O\nB..")

  it("names every field of gp", function() assert_named(api, "gp.", names_in(gp)) end)

  it("names every method", function()
    local search <close> = puzzle:search()
    local objects = {
      rules = marbles,
      puzzle = puzzle,
      search = search,
      position = puzzle:position(puzzle.start),
      level = puzzle.level,
      step = puzzle:replay "R"(),
    }
    local function methods_of(object)
      local class = getmetatable(object)
      return names_in(type(class.__index) == "table" and class.__index or class)
    end
    for name, object in pairs(objects) do
      assert_named(api, name .. ":", methods_of(object))
    end
    local view
    gp.solve_snake({ size = 2 }, { max_moves = 1, steer = function(given) view = given end })
    assert_named(page "snake", "view:", methods_of(view))
  end)

  -- An unknown option is answered with the list of the known ones.
  local ODD = { odd = true }
  for _, case in ipairs {
    { "snake", "solve_snake", function() gp.solve_snake({ size = 2 }, ODD) end },
    { "tiles", "solve_tiles", function() gp.solve_tiles("1 1 1", ODD) end },
    { "api", "solve_marbles", function() gp.solve_marbles("1 3 ROB", ODD) end },
    { "api", "solve", function() puzzle:solve(ODD) end },
    { "api", "analyze", function() gp.analyze(puzzle, ODD) end },
    { "api", "compare", function() gp.compare(marbles, marbles, {}, ODD) end },
    { "api", "generate", function() gp.generate(marbles, ODD) end },
    { "api", "html", function() gp.html(marbles, {}, ODD) end },
    { "variants", "pieces", function() gp.pieces(ODD) end },
    { "variants", "define", function() gp.define(ODD) end },
    { "variants", "a win", function() marbles:with { win = ODD } end },
    { "variants", "a kind", function() marbles:with { kinds = { red = ODD } } end },
    { "variants", "random_level", function() marbles:with { random_level = ODD } end },
  } do
    it("names every option of " .. case[2], function()
      local known = select(2, pcall(case[3])):match "%(known: (.*)%)"
      assert_named(page(case[1]), "", list_of(known:gmatch "[%w_]+"))
    end)
  end

  it("names every command and flag", function()
    local function help(...) return (select(2, command.run { ... })) end
    local names = list_of(help("--help"):match("Commands:(.-)\n\n"):gmatch "\n   (%l+)")
    assert_named(page "command", "", names)
    for _, name in ipairs(names) do
      local usage = help(name, "--help"):match "^.*Example:"
      assert_named(page "command", "", list_of(usage:gmatch "\n   [%w -]-,? ?(%-%-%l[%l-]*)"))
    end
  end)

  it("states every maximum", function()
    local written =
      { [1 << 20] = "1 MiB", [1 << 29] = "512 MiB", [1e11] = "10¹¹", [1e14] = "10¹⁴" }
    local text = page("limits"):gsub("(%d),(%d)", "%1%2")
    for name, most in pairs(limits) do
      assert.truthy(text:find("| " .. (written[most] or most) .. "[ ,]"), name)
    end
  end)

  it("has no link that leads nowhere", function()
    local listing <close> = assert(io.popen "ls docs/*.md README.md 2>/dev/null")
    local broken = {}
    for path in listing:lines() do
      local prose = assert(file.read(path)):gsub("```.-```", "")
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
