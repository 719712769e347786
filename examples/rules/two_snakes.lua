-- Snake with a second snake, &. A move steers one of the two, as in "&:L".
local gp = require "gridpuzzle"

local ONE_AT_A_TIME = "A move steers one snake, and the other waits."

return gp.rules("snake"):with {
  chains = "&",
  count = { ["&"] = 1 },
  steps = {
    enter = function(board, cell, head)
      if cell:is(head == "@" and "&" or "@") then return nil, "the snake hits the other one" end
      return board:super(cell, head)
    end,
  },
  move = function(board) board:run("crawl", board:choose { "@", "&" }) end,
  looks = {
    ["@"] = { name = "green snake", color = "green", help = ONE_AT_A_TIME },
    ["&"] = { name = "blue snake", color = "blue", help = ONE_AT_A_TIME },
  },
  goal = "Eat every apple with either snake, and hit neither a wall nor a snake.",
}
