local command = require "spec.support.command"
local gp = require "gridpuzzle"
local json = require "gridpuzzle.base.json"
local page = require "spec.support.page"

-- What goes into a page beside the engine does not depend on it, so these need no real one.
describe("a page that runs its rules", function()
  local ENGINE = "gridpuzzle.page.engine"
  local TILT = 'return require("gridpuzzle").rules("tilt"):with { %s }'
  before_each(function() package.loaded[ENGINE] = { wasm = "" } end)
  after_each(function() package.loaded[ENGINE] = nil end)

  local function made(rules, levels, options)
    local html, reports = gp.html(rules, levels or { "G.O" }, options)
    return page.data(html), reports[1], html
  end

  local function opened(data)
    package.loaded["gridpuzzle.page.live.worker"] = nil
    local level = json.encode { level = data.levels[1].level }
    local request = { kind = "open", game = 1, level = level, rules = data.rules }
    return json.decode(require "gridpuzzle.page.live.worker"(json.encode(request)))
  end

  it("plays a level of any size, and names bundled rules", function()
    local data, report = made(gp.rules "tilt", nil, { max_playable = 1 })
    assert.same({ name = "tilt" }, data.rules)
    assert.same({ true, "solved" }, { report.playable, report.status, data.levels[1].graph })
    assert.same({ "R" }, data.levels[1].outlook.moves)
    assert.equal(1, opened(data).positions[1].id)
  end)

  it("holds the files that a rule file loads, and no path of this machine", function()
    local folder <close> = command.scratch()
    local path = package.path
    finally(function()
      package.path, package.loaded.shipped_words = path, nil
    end)
    folder.write("shipped_words.lua", 'return { first = "Have" }')
    folder.write("last.lua", 'return " fun."')
    folder.write("base.lua", TILT:format "")
    local source = ([[
      package.path = "FOLDER/?.lua;" .. package.path
      local here = debug.getinfo(1, "S").source:match "^@(.*/)"
      local goal = require("shipped_words").first .. dofile(here .. "last.lua")
      return require("gridpuzzle").rules("FOLDER/base.lua"):with { goal = goal }
    ]]):gsub("FOLDER", folder.path)
    local data, report, html = made(gp.rules(folder.write("mine.lua", source)))
    assert.is_nil(report.mapped)
    assert.equal(4, #data.rules.files)
    assert.is_nil(html:find(folder.path, 1, true))
    assert.equal("Have fun.", opened(data).scenery.goal)
  end)

  it("solves nothing for a playtest, and holds no solution and no comment", function()
    local levels = assert(gp.parse_pack "; One\n; go right\nG.O\nsolution: R R R\nmood: calm")
    local data, report, html = made(gp.rules "tilt", levels, { playtest = true })
    assert.same({ name = "One", status = "unsearched", states = 0, playable = true }, report)
    assert.same({ mood = "calm" }, data.levels[1].level.properties)
    assert.same({}, { data.levels[1].outlook, html:match "go right", html:match "R R R" })
  end)

  it("keeps a level's key whatever its title, its solution or the kind of page", function()
    local function key_of(text, options)
      return made(gp.rules "tilt", { text }, options).levels[1].key
    end
    -- Browsers keep wins under it, so it must never change.
    assert.equal("ea22ac1997b89b75", key_of "G.O")
    assert.equal(key_of "G.O", key_of("; One\nG.O\nsolution: R", { map = true }))
    assert.not_equal(key_of "G.O", key_of "G.O\nmood: calm")
  end)

  it("is mapped instead, with the reason, if the rules would not play there as here", function()
    local folder <close> = command.scratch()
    finally(function() _G.SHIPPED_GOAL = nil end)
    _G.SHIPPED_GOAL = "Win."
    local function file_with(fields) return gp.rules(folder.write("mine.lua", TILT:format(fields))) end
    for rules, reason in pairs {
      [gp.rules("tilt"):with {}] = "they have no file",
      [file_with "goal = SHIPPED_GOAL"] = "mine.lua:1: a page has no global SHIPPED_GOAL",
      [file_with 'goal = os.getenv "HOME"'] = "a page has no global os",
      [file_with "goal = tostring(math.random())"] = "they play otherwise",
    } do
      local data, report = made(rules)
      assert.matches(reason, report.mapped, 1, true)
      assert.is_string(data.levels[1].graph)
      assert.same({}, { data.rules, data.engine })
    end
  end)
end)
