local command = require "spec.support.command"
local gp = require "gridpuzzle"
local limits = require "gridpuzzle.base.limits"
local options = require "gridpuzzle.base.options"

local allocator
lazy_setup(function() allocator = require "spec.support.faults.allocator" end)

local function piece_rules(changes)
  return gp.pieces({ move = "tilt", other_pieces = true, win = { gone = "a" } }):with(changes)
end

local function names(count)
  local list = {}
  for index = 1, count do
    list[index] = "flag" .. index
  end
  return list
end

local function characters(count)
  local text = ""
  for index = 1, count do
    text = text .. utf8.char(0x100 + index)
  end
  return text
end

local function load_with_cell(rule, picture)
  return piece_rules({ cells = { x = rule } }):load(picture or "ax")
end

-- Each takes an amount, and returns what the library makes of that much.
local AMOUNTS = {
  picture_side = {
    function(count) return piece_rules({}):load("a" .. ("."):rep(count - 1)) end,
    function(count) return piece_rules({}):load("a" .. ("\n."):rep(count - 1)) end,
    function(count) return gp.parse_marbles { rows = { "RBO" .. ("."):rep(count - 3) } } end,
  },
  line_bytes = { function(count) return piece_rules({}):load("a\n" .. (";"):rep(count)) end },
  threads = {
    function(count) return gp.solve_marbles({ rows = { "BRO" } }, { threads = count }) end,
  },
  pieces = { function(count) return piece_rules({}):load(("a"):rep(count)) end },
  kinds = { function(count) return piece_rules({}):load("a" .. characters(count - 1)) end },
  cell_characters = {
    function(count)
      local cells = {}
      for char in characters(count - 1):gmatch(utf8.charpattern) do
        cells[char] = "pass"
      end
      return piece_rules({ cells = cells }):load("a" .. characters(count - 1))
    end,
  },
  level_flags = { function(count) return load_with_cell { set = names(count) } end },
  own_flags = { function(count) return load_with_cell { mark = names(count) } end },
  flags = {
    function(count)
      local rules = piece_rules { cells = { x = { mark = names(2) }, y = { mark = "one" } } }
      return rules:load("a" .. ("x"):rep(count // 2) .. ("y"):rep(count % 2))
    end,
  },
  counter = { function(count) return piece_rules { counters = { coins = count } } end },
  snake_side = {
    function(count) return gp.solve_snake(count .. " 0 0") end,
    function(count) return gp.solve_snake { size = { 1, count } } end,
  },
  snake_seconds = { function(count) return gp.solve_snake("2 0 1 " .. count .. " L") end },
  tiles_side = {
    function(count)
      return gp.solve_tiles { size = { 1, count }, halves = { ("\1"):rep(2 * count):byte(1, -1) } }
    end,
  },
  tiles_half = { function(count) return gp.solve_tiles("1 0 " .. count) end },
  tiles_cost = {
    function(count)
      return gp.solve_tiles("1 1 1", { cost = function() return count end })
    end,
  },
}

local function refusal_of(attempt, ...)
  local finished, result, message = pcall(attempt, ...)
  if finished and result then return nil end
  return tostring(finished and message or result)
end

describe("a limit", function()
  for name, attempts in pairs(AMOUNTS) do
    it(("on %s lets that much through, and refuses one more"):format(name), function()
      for _, attempt in ipairs(attempts) do
        assert.is_nil(refusal_of(attempt, limits[name]))
        assert.matches(tostring(limits[name]), refusal_of(attempt, limits[name] + 1), 1, true)
      end
    end)
  end

  -- Returns the refusal, which may take a few megabytes, and twice the size of a text.
  local function cheap_refusal(attempt, input)
    local message
    collectgarbage()
    local peak = allocator.peak(function() message = refusal_of(attempt, input) end)
    local allowed = (10 << 20) + (type(input) == "string" and 2 * #input or 0)
    assert.is_true(peak < allowed, ("%d bytes for: %s"):format(peak, message))
    return message
  end

  it("refuses far more before anything large is allocated", function()
    local function load(level) return gp.rules("marbles"):load(level) end
    local wide, tall = ("."):rep(8 << 20), (".\n"):rep(4 << 20)
    for _, case in ipairs {
      { limits.snake_side, gp.solve_snake, "3000000000 0 0" },
      { limits.snake_side, gp.solve_snake, { size = 3e9 } },
      { limits.snake_list, gp.solve_snake, "9 " .. limits.snake_list + 1 },
      { limits.snake_list, gp.solve_snake, "9 0 " .. limits.snake_list + 1 },
      { limits.tiles_side, gp.solve_tiles, "3000000000 1 1" },
      { limits.tiles_side, gp.solve_tiles, { size = 3e9, halves = {} } },
      { limits.picture_side, gp.solve_marbles, "3000000000 9\n" .. tall },
      { limits.picture_side, gp.solve_marbles, { rows = { wide } } },
      { limits.picture_side, load, { rows = { wide } } },
      { limits.line_bytes, load, wide },
      { limits.picture_side, load, tall },
    } do
      assert.matches(tostring(case[1]), cheap_refusal(case[2], case[3]), 1, true)
    end
  end)

  it("spoils no other level of a pack, and keeps the numbers of its lines", function()
    for _, between in ipairs { "\n", "  \n", "; title\n" } do
      local pack = gp.parse_pack(("...\n"):rep(50000) .. between .. "BRO")
      assert.equal("line 1: a picture has at most 1024 rows and columns", pack[1].message)
      assert.same({ 2, { "BRO" }, 50002 }, { #pack, pack[2].rows, pack[2].line })
    end
  end)

  it("takes no count in a text on trust", function()
    assert.matches("tile 2 ", cheap_refusal(gp.solve_tiles, limits.tiles_side .. " 1 1"))
    assert.matches("apple 1", cheap_refusal(gp.solve_snake, "9 " .. limits.snake_list))
  end)

  it("on input_bytes refuses a file without reading it", function()
    local folder <close> = command.scratch()
    local path = folder.write("sparse", "")
    local file <close> = assert(io.open(path, "r+"))
    assert(file:seek("set", limits.input_bytes) and file:write "\n" and file:flush())
    assert.matches("larger than 512 MiB", cheap_refusal(gp.read_pack, path))
  end)

  it("on rule_cases stops asking a rule that reads many flags", function()
    local asked = 0
    local function reads_all(_, flags)
      asked = asked + 1
      for _, name in ipairs(names(40)) do
        local _ = flags[name]
      end
      return "pass"
    end
    assert.matches(limits.rule_cases .. " cases", refusal_of(load_with_cell, reads_all))
    assert.is_true(asked > limits.rule_cases and asked < 6 * limits.rule_cases)
  end)

  it("is tested here", function()
    local tested_apart = { input_bytes = true, rule_cases = true, snake_list = true }
    for name in pairs(limits) do
      assert.is_truthy(AMOUNTS[name] or tested_apart[name], name)
    end
  end)
end)

describe("the default cap on memory", function()
  it("stops every kind of search, which stays within it", function()
    local default, cap = options.DEFAULT_MEMORY, 400000
    assert.equal(1 << 30, default)
    finally(function() options.DEFAULT_MEMORY = default end)
    local pieces = gp.rules("atomix"):load(require("spec.support.faults.endless").atomix)
    local moves = { "up" }
    local counting = gp.define({
      start = function() return 0 end,
      moves = function() return moves end,
      apply = function(count) return count + 1 end,
      won = function() return false end,
    }):load()
    local wall = "500 " .. ("1 1 "):rep(500 * 500 - 250)
    options.DEFAULT_MEMORY = cap
    for index, search in ipairs {
      function() return pieces:solve() end,
      function() return gp.analyze(pieces) end,
      function() return counting:solve() end,
      function() return gp.analyze(counting) end,
      function() return gp.solve_snake({ size = 30000 }, { grow = "always" }) end,
      function() return gp.solve_tiles(wall) end,
    } do
      local result
      local peak = allocator.peak(function() result = search() end)
      assert.same({ "limit", "memory" }, { result.status, result.limit }, index)
      assert.is_true(peak < cap + #wall, index)
    end
  end)
end)

describe("a level file", function()
  it("is never run, whatever it holds", function()
    local folder <close> = command.scratch()
    local code = ("io.open(%q, 'w'):close()"):format(folder.path .. "/ran")
    local function has_run() return os.remove(folder.path .. "/ran") ~= nil end
    for _, text in ipairs {
      code,
      string.dump(load(code)),
      ("; %s\n; $(touch ran) `touch ran`\nRBO\nrules: level.lua\nmolecule: %s\n"):format(
        code,
        code
      ),
    } do
      local path = folder.write("level.lua", text)
      for _, name in ipairs(require("gridpuzzle.engine.rule_file").BUNDLED) do
        for _, level in ipairs(gp.read_pack(path) or {}) do
          gp.rules(name):solve(level)
        end
      end
      command.shell(('cd %s && "$GRIDPUZZLE" solve --rules marbles level.lua'):format(folder.path))
      assert.is_false(has_run())
    end
    command.run { "solve", "--rules", folder.write("rules.lua", code), "-" }
    assert.is_true(has_run(), "the same text as a rule file is run")
  end)
end)
