-- A walker pushes three boxes on a hundred by a hundred cells. It is there for its memory.
local gp = require "gridpuzzle"
local grids = require "bench.grids"

local SIDE, STATES = 100, 1000000

local rules = gp.grid {
  pieces = "@$",
  floors = "o",
  move = function(board)
    local from, heading = board:find "@", board:choose { "L", "R", "U", "D" }
    local to = from:next(heading)
    if to:is "$" and to:next(heading):is "." then
      to:move_to(to:next(heading))
    elseif not to:is "." then
      return nil, "the way is blocked"
    end
    from:move_to(to)
  end,
  win = function(board)
    for _, goal in ipairs(board:cells "o") do
      if not goal:is "$" then return false end
    end
    return true
  end,
}

local rows = {}
for row = 1, SIDE do
  local middle = ({ [1] = "ooo", [48] = "$", [50] = "..@.$", [53] = ".$" })[row] or ""
  rows[row] = (("."):rep(SIDE // 2) .. middle .. ("."):rep(SIDE)):sub(1, SIDE)
end
local HALL = table.concat(rows, "\n")

return grids.workload(rules, HALL, STATES, {
  state_bytes = 64,
  input = function() return HALL end,
  ours = function(level) return grids.run_to(rules, level, { max_states = STATES }) end,
  check = function(_, ours) assert(ours == "states", "the search did not reach its limit") end,
})
