local command = require "spec.support.command"
local json = require "dkjson"

local RULES = [[
local print = print
return require("gridpuzzle").rules("snake"):with {
  variables = { made = 0, fixed = "x" },
  setup = function() print "set up" end,
  move = function(board)
    for _ = 1, 20 do board:has "*" end
    board:super()
    board.made = board.made + 1
    if board.made == 2 and board:has "*" and board.cols == 5 then print "second" end
  end,
}]]
local PACK = "; short\n@.*\n\n; long\n@...*\n"

describe("explain", function()
  local function run(name, ...)
    local folder <close> = command.scratch()
    return command.run({ name, "--rules", folder.write("mine.lua", RULES), "-", ... }, PACK)
  end

  it("explains the last move of a level, with each print once", function()
    local status, out = run("explain", "--level", "long", "--moves", "RR")
    assert.equal(0, status)
    assert.matches("^long, move 2: R\n", out)
    assert.equal(1, select(2, out:gsub("print: second +mine.lua:9\n", "")))
    assert.same(
      { 1, 1 },
      { select(2, out:gsub("second", "")), (select(2, out:gsub("set up", ""))) }
    )
    assert.matches("After:\n  ..@.*\n  made = 2\n\n", out, 1, true)
    assert.matches("... 15 more that changed nothing", out, 1, true)
    assert.not_matches("more that", select(2, run("explain", "--moves", "R", "--all")))
  end)

  it("shows only the ends of a very long step", function()
    local folder <close> = command.scratch()
    local rules = folder.write(
      "long.lua",
      (RULES:gsub('board:has "%*" end', "print(1) print(2) print(3) print(4) end"))
    )
    local _, out = command.run({ "explain", "--rules", rules, "-", "--moves", "R" }, PACK)
    assert.matches("... more, which --all shows", out, 1, true)
    assert.is_true(select(2, out:gsub("print: %d", "")) < 40)
  end)

  it("stops at a move that is refused, or that wins", function()
    local status, out = run("explain", "--level", "2", "--moves", "R U R", "--json")
    local told = json.decode(out)
    assert.same({ 0, "long", 2, "refused" }, { status, told.name, told.number, told.status })
    status, out = run("explain", "--moves", "RRL")
    assert.equal(0, status)
    assert.matches("^short, move 2: R %(the later moves are not made%).*This is a win.\n$", out)
  end)

  it("refuses a move or a level that there is not", function()
    local status, out = run("explain", "--moves", "jump")
    assert.equal(2, status)
    assert.matches("The rules offer: L R U D\n$", out)
    local _, _, err = run("explain", "--level", "3")
    assert.matches("a number from 1 to 2", err)
  end)

  it("has solve --show list the variables as they change", function()
    local _, out = run("solve", "--show")
    assert.matches('@.*\nfixed = "x"\nmade = 0\n\n1. R\n.@*\nmade = 1\n\n', out, 1, true)
  end)
end)
