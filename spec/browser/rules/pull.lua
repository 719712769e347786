-- Has two kinds of move for each heading.
local gp = require "gridpuzzle"

local BACK = { L = "R", R = "L" }

return gp.grid {
  pieces = "@$",
  move = function(board)
    local mode, heading = board:choose { "walk", "pull" }, board:choose { "L", "R" }
    local from = board:find "@"
    local to, behind = from:next(heading), from:next(BACK[heading])
    if not to:is "." or mode == "pull" and not behind:is "$" then return nil, "blocked" end
    from:move_to(to)
    if mode == "pull" then behind:move_to(from) end
  end,
  win = function(board) return board:at(1, 3):is "$" end,
}
