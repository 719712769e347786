local gp = require "gridpuzzle"
local page = require "spec.support.page"

local function level_of(rules, text)
  return page.data(assert(gp.html(rules, { text }, { map = true }))).levels[1]
end

-- By name.
local function looks_of(level)
  local looks = {}
  for _, look in ipairs(level.looks) do
    looks[look.name or look.glyph or look.shape] = look
  end
  return looks
end

local function action_of(level, move)
  for _, edge in ipairs(page.positions(level)[1]) do
    if edge.action.move == move then return edge.action end
  end
end

describe("derived rules", function()
  local snakebird = gp.rules "snakebird"
  local BIRD = ">RFE\n####"

  it("drop what they tell the player, when what moves or wins has changed", function()
    for _, change in ipairs {
      { win = function(board) return not board:has "F" end },
      { steps = { leave = function() end } },
    } do
      local level = level_of(snakebird:with(change), BIRD)
      assert.is_nil(level.goal)
      assert.same({ name = "exit", shape = "flag" }, looks_of(level).exit)
    end
  end)

  it("keep it after any other change, and leave their base whole", function()
    snakebird:with { wrap = true }
    local level = level_of(snakebird:with { looks = { ["#"] = { color = "brown" } } }, BIRD)
    assert.matches("^Eat all the fruit", level.goal)
    assert.matches("^It opens", looks_of(level).exit.help)
    assert.same({ 1 }, level.shut)
  end)

  it("keep what they say themselves", function()
    local given = { wrap = true, goal = "Go.", looks = { F = { name = "plum", help = "Eat it." } } }
    local level = level_of(snakebird:with(given), BIRD)
    assert.same({ "Go.", "Eat it." }, { level.goal, looks_of(level).plum.help })
  end)

  it("keep the help of cells until one of those gets another rule", function()
    local function help_of_key(change)
      return looks_of(level_of(gp.rules("gadgets"):with(change), "RkDO\nB###")).key.help
    end
    assert.matches("opens every door", help_of_key { cells = { z = "stop" } })
    assert.is_nil(help_of_key { cells = { D = "block" } })
    assert.is_nil(help_of_key { leave = { k = { mark = "left" } } })
  end)

  it("drop the goal under gp.define too", function()
    local walk = gp.rules "examples/rules/template_define.lua"
    assert.is_string(level_of(walk, "@..").goal)
    assert.is_nil(
      level_of(walk:with { won = function(state) return state.col == 2 end }, "@..").goal
    )
  end)
end)

describe("rules that give no looks", function()
  it("have a new floor among dominoes drawn as a half", function()
    local level = level_of(gp.rules("tiles"):with { floors = "?" }, "1?22")
    assert.equal("domino", looks_of(level)["?"].shape)
  end)

  it("have their chains named apart, and one that hits another told so", function()
    local level = level_of(gp.rules("snake"):with { chains = "&" }, ">@.*\n.>&.")
    local looks = looks_of(level)
    assert.same({ "@", "&" }, { looks["snake @"].char, looks["snake &"].char })
    assert.equal("something is in the snake's way", action_of(level, "D").reason)
    assert.equal("the snake hits itself", action_of(level, "L").reason)
  end)
end)

describe("a refused move", function()
  it("shows nothing where the rule had only lifted a piece", function()
    local action = action_of(level_of(gp.rules "snakebird", ">>R0#E\n######"), "R:R")
    assert.same({ move = "R:R", reason = "that will not budge" }, action)
  end)

  it("shows nothing where the rules cannot draw how far it went", function()
    local grid = gp.grid {
      pieces = "@o",
      move = function(board)
        board:find("@"):set "o"
        return nil, "it bursts"
      end,
      win = function() return false end,
      draw = function(board, cell) return board:find("@").col == cell.col and "@" end,
    }
    assert.same({ move = "move", reason = "it bursts" }, action_of(level_of(grid, "@."), "move"))
    local walk = level_of(gp.rules "examples/rules/template_define.lua", "@..")
    assert.same({ move = "L", reason = "the row ends here" }, action_of(walk, "L"))
    assert.equal(3, walk.cols)
  end)
end)

describe("every example rule file", function()
  for path in assert(io.popen "ls examples/rules/*.lua"):lines() do
    it("has a goal, and a look for all that it shows: " .. path, function()
      local rules = gp.rules(path)
      local level = level_of(rules, assert(rules:read_pack((path:gsub("lua$", "txt"))))[1])
      assert.matches("%a", level.goal)
      for _, look in ipairs(level.looks) do
        assert(look.name or look.shape ~= "plate" and look.shape ~= "tile", look.glyph)
      end
    end)
  end
end)
