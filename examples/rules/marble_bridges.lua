-- Marbles with water, ~. A marble that rolls onto a switch, s, raises each lowered bridge, =, and
-- lowers each raised one, -. Bridges have a layer, so a marble can stand on one.
local gp = require "gridpuzzle"

return gp.grid {
  pieces = "RB",
  layers = { "=-" },
  floors = "Os~",
  legend = { ["="] = { "=", on = "~" }, ["-"] = { "-", on = "~" } },
  count = { R = 1, B = 1, O = 1 },
  steps = {
    roll = function(board, cell, heading)
      local ahead = cell:next(heading)
      if not ahead:is "." or ahead:is "-" then return end
      cell:move_to(ahead)
      if ahead.floor == "~" and not ahead:is "=" then return nil, "a marble sinks" end
      if ahead.floor == "s" then board:each("=-", "swing") end
      if ahead.floor ~= "O" then return board:run("roll", ahead, heading) end
      if ahead:is "B" then return nil, "blue fell" end
      ahead:set "."
    end,
    swing = function(_, cell)
      if cell:is "RB" then return nil, "a bridge tips a marble into the water" end
      cell:set(cell:is "=" and "-" or "=")
    end,
  },
  move = function(board)
    local heading = board:choose { "L", "R", "U", "D" }
    -- The marble in front goes first.
    local each = heading:find "[LU]" and board.each or board.each_reversed
    each(board, "RB", "roll", heading)
  end,
  win = function(board) return not board:has "R" end,
  looks = {
    R = { name = "red marble", shape = "ball", color = "red", glyph = "" },
    B = { name = "blue marble", shape = "ball", color = "blue", glyph = "" },
    O = { name = "hole", shape = "hole" },
    s = { name = "switch", shape = "target", help = "It swings every bridge." },
    ["~"] = { name = "water", shape = "water", help = "A marble that rolls in is lost." },
    ["="] = { name = "lowered bridge", shape = "tile", color = "#d9b382", glyph = "" },
    ["-"] = { name = "raised bridge", shape = "door", color = "brown", help = "It stops a marble." },
  },
  random_level = {
    size = { 7, 7 },
    border = "#",
    place = { s = 1, ["~"] = { 1, 3 }, ["-"] = { 1, 2 }, ["="] = { 0, 1 } },
  },
  goal = "Tilt the board until the red marble drops into the hole. The blue one must not.",
}
