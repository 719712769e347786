-- Moves with names of their own, and a drawing that is no board.
local gp = require "gridpuzzle"

local MOVES =
  { "fill big", "fill small", "big to small", "small to big", "empty big", "<i>spill</i>" }

return gp.define {
  goal = "Measure <b>4</b> litres.",
  start = function() return { big = 0, small = 0 } end,
  moves = function() return MOVES end,
  apply = function(jugs, move)
    local into_small, into_big =
      math.min(jugs.big, 3 - jugs.small), math.min(jugs.small, 5 - jugs.big)
    local changes = {
      { 5, jugs.small },
      { jugs.big, 3 },
      { jugs.big - into_small, jugs.small + into_small },
      { jugs.big + into_big, jugs.small - into_big },
      { 0, jugs.small },
    }
    for index, change in ipairs(changes) do
      if move == MOVES[index] then return { big = change[1], small = change[2] } end
    end
    return nil, "mind the <u>floor</u>"
  end,
  won = function(jugs) return jugs.big == 4 end,
  draw = function(jugs) return ("big: %d of 5\nsmall: %d of 3"):format(jugs.big, jugs.small) end,
}
