-- Snake with a second snake, &. A move steers one of the two, as in "&:L".
local gp = require "gridpuzzle"

return gp.rules("snake"):with {
  chains = "&",
  count = { ["&"] = 1 },
  move = function(board) board:run("crawl", board:choose { "@", "&" }) end,
}
