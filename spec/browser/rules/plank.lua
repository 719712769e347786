-- @ takes one step left or two right, and is lost at the end. The x looks shut until it has moved.
local gp = require "gridpuzzle"

return gp.define {
  start = function() return { col = 3, steps = 0 } end,
  moves = function() return { "L", "R" } end,
  apply = function(state, move)
    state.col = state.col + (move == "R" and 2 or -1)
    state.steps = 1
    if state.col > 4 then return nil, "the plank ends" end
    return state
  end,
  won = function(state) return state.col == 1 end,
  draw = function(state) return ("x...."):sub(1, state.col - 1) .. "@" .. ("."):rep(5 - state.col) end,
  looks = { x = { name = "ship", shut = function(state) return state.steps == 0 end } },
}
