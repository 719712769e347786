local gp = require "gridpuzzle"

describe("a piece that pushes", function()
  it("is turned once by the cell that it leaves, not again after the push", function()
    local clockwise = { U = "R", R = "D", D = "L", L = "U" }
    local rules = gp.rules("sokoban"):with {
      leave = { ["~"] = function(piece) return { turn = clockwise[piece.heading] } end },
    }
    local puzzle = assert(rules:load "@$.\n---\nunder: 1 1 ~")
    assert.equal("~@*\n---", puzzle:draw(puzzle:apply(puzzle.start, "U")))
  end)
end)
