-- Rules for the specs of `gp.grid`: a walk along one row to E. A door, D, and a key, k, do nothing.
local gp = require "gridpuzzle"

local BASE = [[
return require("gridpuzzle").grid {
  pieces = "@k",
  floors = "ED",
  move = function(board)
    local from = board:find "@"
    local to = from:next(board:choose { "L", "R" })
    if to:is "#" then return nil, "a wall" end
    from:move_to(to)
  end,
  win = function(board) return board:find("@").floor == "E" end,
}]]

local base = assert(load(BASE, "=walker.lua"))()

-- The rules with some fields changed, by a file "mine.lua" that has globals of its own, which are
-- returned too. `locals` are declared on its first line.
return function(fields, locals)
  local globals = setmetatable({ gp = gp, walker = base }, { __index = _G })
  local source = ("local %s; return (walker:with { %s })"):format(locals or "_", fields or "")
  return assert(load(source, "=mine.lua", "t", globals))(), globals
end
