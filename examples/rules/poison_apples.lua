-- Snake with poison apples, %. Each takes a cell off the snake, and kills one that has no body.
local gp = require "gridpuzzle"

return gp.rules("snake"):with {
  pieces = "%",
  steps = {
    enter = function(board, cell)
      if not cell:is "%" then return board:super(cell) end
      if board:count "@" == 1 then return nil, "the snake is poisoned" end
      board:chain("@"):shrink()
    end,
  },
  looks = { ["%"] = { name = "poison apple", color = "purple" } },
}
