-- Jellies slide and fall, and those of one colour stick together. A digit is a part of a stone.
-- The line "anchors: 4,2,D 3,7,L" joins the pieces on those cells to what is on those sides.
local gp = require "gridpuzzle"

local PIECES = "rgb0123456789"

return gp.grid {
  pieces = PIECES,
  bonds = true,
  setup = function(board, level)
    for row, col, side in (level.properties.anchors or ""):gmatch "(%d+),(%d+),([LRUD])" do
      local cell = board:at(tonumber(row, 10), tonumber(col, 10))
      if not cell:join(side) then return nil, "this anchor holds nothing", cell end
    end
    board:each(PIECES, "stick")
  end,
  steps = {
    stick = function(_, cell)
      if cell:next("R"):is(cell:get()) then cell:join "R" end
      if cell:next("D"):is(cell:get()) then cell:join "D" end
    end,
  },
  move = function(board)
    local cell = board:choose_cell(PIECES)
    -- Only a top left corner has moves, or every cell of a group would make the same ones.
    local is_corner = not cell:is_joined "L" and not cell:is_joined "U"
    local heading = board:choose(is_corner and { "L", "R" } or {})
    if not cell:push(heading) then return nil, "it is stuck" end
    board:fall(PIECES)
    board:each(PIECES, "stick")
  end,
  win = function(board)
    for _, colour in ipairs { "r", "g", "b" } do
      local first = board:find(colour)
      if first and #first:connected(colour) < board:count(colour) then return false end
    end
    return true
  end,
  looks = {
    r = {
      name = "red jelly",
      shape = "block",
      color = "red",
      help = "Push it left or right. It falls, and sticks to any of its colour that it touches.",
    },
    g = { name = "green jelly", shape = "block", color = "green" },
    b = { name = "blue jelly", shape = "block", color = "blue" },
    ["0123456789"] = {
      name = "stone",
      shape = "block",
      color = "gray",
      help = "It moves as a jelly does, but sticks to no other.",
    },
  },
  random_level = { size = { 6, 9 }, border = "#", place = { r = { 2, 3 }, b = 2 } },
  goal = "Join all the jellies of each colour.",
}
