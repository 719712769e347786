-- A worm, P, climbs on its own body, o. Apples, A, have a layer, so a crate, C, can cover one.
local gp = require "gridpuzzle"

local function crawl(board, head, heading)
  board.height = heading == "U" and board.height + 1 or 1
  head:set "o"
  head:next(heading):set "P"
  return head:next(heading)
end

return gp.grid {
  pieces = "PCo",
  layers = { "A" },
  floors = "E",
  count = { P = 1 },
  variables = { height = 1 },
  steps = { vanish = function(_, cell) cell:set "." end },
  move = function(board)
    local head = board:find "P"
    local heading = board:choose { "L", "R", "U", "D" }
    local ahead = head:next(heading)
    if heading == "U" and board.height >= 4 then return nil, "the worm can rear no higher" end
    local meets_crate = heading:find "[LR]" and ahead:is "C"
    if meets_crate and ahead:next(heading):is "." then ahead:move_to(ahead:next(heading)) end
    if heading ~= "D" and not ahead:is "." then return nil, "the way is blocked" end
    if heading ~= "D" then head = crawl(board, head, heading) end
    if head:is "A" then board:each("o", "vanish") end
    head:set(".", "A")
    while head:next("D"):is "." do
      head = crawl(board, head, "D")
    end
    board:fall "C"
  end,
  win = function(board) return board:count("P", "E") == 1 end,
  looks = {
    P = {
      name = "worm",
      shape = "player",
      color = "pink",
      help = "It rears up to four cells high, and falls unless something holds it. Down waits.",
    },
    o = { name = "body", shape = "block", color = "#d9a0b8", help = "It stays, and bears weight." },
    C = {
      name = "crate",
      shape = "box",
      glyph = "",
      help = "It can be pushed, one at a time, and falls.",
    },
    A = { name = "apple", shape = "apple", help = "Eating it rids the worm of its body." },
    E = { name = "exit", shape = "flag" },
  },
  random_level = { size = { 7, 9 }, border = "#", place = { C = { 1, 2 }, A = { 0, 1 } } },
  goal = "Bring the worm's head to rest on the exit.",
}
