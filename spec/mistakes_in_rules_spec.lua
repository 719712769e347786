-- Slips that a newcomer makes in a first rule file, and what each is told.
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
    assert.equal("solved", outcome { flags = { alarm = false }, gone = "red" })
    assert.matches('no cell of this level sets the flag "kye"', outcome { flags = "kye" })
    assert.matches('no rule gives "~" the mark "wte"', outcome { marked = { ["~"] = "wte" } })
  end)

  it("that misspells an edge lists the edges", function()
    assert.error_matches(function() marbles:with { edge = "opne" } end, '"wall", "open", "wrap"')
  end)

  it("that calls a method with a dot is told so", function()
    assert.error_matches(function() marbles.with {} end, "call methods with a colon")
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
