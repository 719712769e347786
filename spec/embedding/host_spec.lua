local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"

-- If the core was built with a sanitizer, the host must link that sanitizer's runtime first.
local COMPILE = [[
  core=$(realpath %s)
  cc -I"${LUA_INCDIR:-$(sh scripts/find-lua-headers.sh)}" -o %s/host spec/embedding/host.c \
    -Wl,--no-as-needed $(ldd "$core" | awk '/lib.?.?san\./ { print $3 }') "$core" -llua5.4
]]

describe("the library in a C host with no io, os or debug", function()
  local folder, archive

  lazy_setup(function()
    folder, archive = command.scratch(), ""
    local core = command.quote(assert(package.searchpath("gridpuzzle.core", package.cpath)))
    assert.same({ 0, "", "" }, { command.shell(COMPILE:format(core, folder.path)) })
    local _, paths = command.shell "find lua -name '*.lua' ! -path '*/cli/*' ! -path '*/judge/*'"
    for path in paths:gmatch "[^\n]+" do
      local name = path:match("^lua/(.*)%.lua$"):gsub("/init$", ""):gsub("/", ".")
      archive = archive .. name .. "\0" .. assert(file.read(path)) .. "\0"
    end
  end)
  lazy_teardown(function() folder.remove() end)

  local function printed(script)
    local main = 'assert(not (io or os or debug)); local gp = require "gridpuzzle"\n' .. script
    local status, out, err =
      command.shell(folder.path .. "/host", archive .. "main\0" .. main .. "\0")
    assert.same({ 0, "" }, { status, err })
    return out
  end

  it("solves the three puzzles, and the examples of every bundled rule set", function()
    local script = {
      [[
      print(gp.solve_snake("4 0 1 2 D").time, gp.solve_marbles("1 4 BR.O").status)
      print(gp.solve_tiles("2 1 2 2 3 2 5").length)
    ]],
    }
    local expected = { "6\tunsolvable\n2\n" }
    for _, name in ipairs(require("gridpuzzle.engine.rule_file").BUNDLED) do
      local text = assert(file.read(("examples/levels/%s.txt"):format(name)))
      local line = "local rules = gp.rules %q; print(rules:solve(rules:parse_pack(%q)[1]).length)"
      script[#script + 1] = line:format(name, text)
      expected[#expected + 1] = gp.rules(name):solve(gp.parse_pack(text)[1]).length .. "\n"
    end
    assert.equal(table.concat(expected), printed(table.concat(script, "\n")))
  end)

  it("runs the designer's tools, and makes the same page as elsewhere", function()
    local script = [[
      local rules = gp.rules "marbles"
      local levels = assert(gp.generate(rules, { size = { 5, 5 }, count = 2, seed = 1 })).levels
      local puzzle = assert(rules:load(levels[1]))
      return gp.format_pack(gp.merge(rules, levels)) .. gp.analyze(puzzle).reachable
        .. gp.dot(puzzle) .. #gp.compare(rules, rules, levels) .. gp.html(rules, levels)
    ]]
    local expected = assert(load(script, "=script", "t", { gp = gp, assert = assert }))()
    assert.matches("</html>", expected)
    assert.is_true(expected .. "\n" == printed(("print((function() %s end)())"):format(script)))
  end)

  it("gives each error and warning its own cause", function()
    local out = printed [[
      local marbles = gp.rules "marbles"
      local function fail(...) print((select(2, pcall(...)))) end
      fail(marbles.solve, marbles:with { cells = { D = function() error("mine", 0) end } }, "RDO\nB..")
      fail(gp.solve_marbles, "", { odd = 1 })
      fail(gp.rules, "mine.lua")
      print(select(2, gp.write_pack("kept.txt", {})))
      local counting = gp.define {
        start = function() return 1 end,
        moves = function() return { "a" } end,
        apply = function(count) seen = true return count + 1 end,
        won = function(count) return seen and count > 2 end,
      }
      fail(counting.solve, counting)
      fail(counting.solve, counting:with { won = function() return 0 end })
      local peg = gp.rules "peg"
      fail(peg.solve, peg:with { win = function(board) return board:has "z" end }, "oo.")
      fail(peg.solve, peg:with { steps = { jump = function(board) board:run "jump" end } }, "oo.")
      local function won(board)
        jumped = jumped or board:count "o" == 2
        return board:count "o" == (jumped and 1 or 0)
      end
      fail(peg.solve, peg:with { win = won }, "oo.o")
      local goal
      local kept = peg:with {
        setup = function(board, level) board:super(level) goal = board:named_cell "goal" end,
        win = function() return goal:is "o" end,
      }
      local first = kept:load "oo..\ngoal: 1 3"
      kept:load "oo..\ngoal: 1 4"
      fail(first.solve, first)
      fail(peg.solve, peg:with { setup = function() while true do end end }, "oo.")
    ]]
    local lines = out:gmatch "[^\n]+"
    for _, cause in ipairs {
      "mine$",
      '^solve_marbles: unknown option "odd"',
      "^rules: cannot read mine.lua: this Lua has no io library",
      "^cannot write kept.txt: this Lua has no io library",
      "the global seen",
      "^won returned 0",
      'has: "z" is none of these rules',
      '^the step "jump" seems never to end',
      "^win is not pure.* the global jumped",
      "the variable goal.* keep it in a variable of the board",
      "^setup seems never to end",
    } do
      assert.matches(cause, lines())
    end
  end)
end)

describe("a Lua that will not do", function()
  it("is named at once if it is too old", function()
    local older = setmetatable({ _VERSION = "Lua 5.1" }, { __index = _G })
    assert.error_matches(
      loadfile("lua/gridpuzzle/init.lua", "t", older),
      "needs Lua 5.4.* is Lua 5.1"
    )
  end)

  it("is refused by the compiler if its numbers have 32 bits", function()
    local folder <close> = command.scratch()
    local status, _, err = command.shell(([[
      cp "${LUA_INCDIR:-$(sh scripts/find-lua-headers.sh)}"/*.h %s && headers=%s &&
      sed -i 's/^#define LUA_32BITS.*/#define LUA_32BITS 1/' $headers/luaconf.h &&
      cc -fsyntax-only -Icsrc -I$headers csrc/binding/module.c
    ]]):format(folder.path, folder.path))
    assert.equal(1, status)
    assert.matches("this one has 32%-bit numbers", err)
  end)
end)
