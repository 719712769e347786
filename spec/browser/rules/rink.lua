-- @ skates until it is stopped. It is lost on thin ice, ~, and leaves by x without entering it.
local gp = require "gridpuzzle"

return gp.grid {
  pieces = "@",
  floors = "~x",
  move = function(board)
    local skater = board:find "@"
    local heading = board:choose { "L", "R", "U", "D" }
    while skater:next(heading):is "." do
      local next = skater:next(heading)
      if next.floor == "x" then return skater:set "." end
      skater:move_to(next)
      skater = next
      if skater.floor == "~" then return nil, "the ice breaks" end
    end
  end,
  win = function(board) return not board:has "@" end,
}
