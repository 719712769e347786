-- Slips that a newcomer makes in a first rule file, and what each is told.
local command = require "spec.support.command"
local gp = require "gridpuzzle"

describe("a slip in rules", function()
  local marbles, BOARD = gp.rules "marbles", "R~O\nB.."

  it("that misspells a flag of the win is not taken for an unsolvable level", function()
    local rules = marbles:with { cells = { ["~"] = { set = "key", mark = "wet" } } }
    local function outcome(win)
      local result, message = rules:with({ win = win }):solve(BOARD)
      return result and result.status or message
    end
    assert.equal("solved", outcome { flags = "key", marked = { ["~"] = "wet" } })
    assert.error_matches(
      function() outcome { flags = "kye" } end,
      '"kye" is read, but no rule sets'
    )
    assert.matches(
      'no cell of this level sets the flag "key"',
      select(2, rules:with({ win = { flags = "key" } }):solve "RO\nB.")
    )
    assert.matches('no rule gives "~" the mark "wte"', outcome { marked = { ["~"] = "wte" } })
  end)

  it("that misspells an edge lists the edges", function()
    assert.error_matches(function() marbles:with { edge = "opne" } end, '"wall", "open", "wrap"')
  end)

  it("that calls a method with a dot is told so", function()
    assert.error_matches(function() marbles.with {} end, "call methods with a colon")
  end)

  it("that calls a level's method with a dot is told so", function()
    local level = assert(marbles:load "RO\nB.").level
    for _, name in ipairs { "find", "find_all" } do
      assert.error_matches(function() level[name] "R" end, "call methods with a colon")
    end
    assert.error_matches(function() level.at(1, 2) end, "call methods with a colon")
  end)

  it("that returns a count for a win is not taken for one", function()
    local counting = gp.define {
      start = function() return 0 end,
      moves = function() return { "+" } end,
      apply = function(n) return n + 1 end,
      won = function(n) return n == 2 and 0 end,
    }
    assert.error_matches(function() counting:solve() end, "won returned 0, not true")
    local rules = marbles:with { win = function(position) return #position:pieces "red" end }
    assert.error_matches(function() rules:solve "RO\nB." end, "win returned 1, not true or false")
  end)

  it("that asks for a character in place of a kind lists the kinds", function()
    local puzzle = assert(gp.rules("tilt"):load "GO")
    local position = puzzle:position(puzzle.start)
    assert.same({}, position:pieces "blue")
    assert.error_matches(function() position:pieces "G" end, 'one of "blue", "green", not "G"')
    assert.error_matches(function() position:find "G" end, 'one of "blue", "green", not "G"')
  end)

  it("in the last line of a file is placed there, and a file is offered for its stem", function()
    local folder = command.scratch()
    finally(folder.remove)
    local path = folder.write("mine.lua", '\nreturn require("gridpuzzle").pieces { cell = {} }')
    assert.matches('mine.lua:2: pieces: unknown option "cell"', select(2, pcall(gp.rules, path)))
    local _, _, err = command.shell(("cd %s; $GRIDPUZZLE solve --rules mine -"):format(folder.path))
    assert.matches('for the file, write "mine.lua"', err)
  end)

  it("that passes rules for a puzzle names both", function()
    assert.error_matches(function() gp.analyze(marbles) end, "Puzzle.*not a gridpuzzle.Rules")
  end)

  it("that gives a hint a second state to start from is refused", function()
    local puzzle = assert(marbles:load "RO\nB.")
    assert.error_matches(
      function() puzzle:hint(puzzle.start, { from = puzzle.start }) end,
      'unknown option "from"'
    )
  end)
end)
