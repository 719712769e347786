-- Marbles on a board with sticky cells, one-way cells, mirrors, portals, doors, cracks and mines.
local gp = require "gridpuzzle"

local function one_way(heading)
  return function(piece) return piece.heading == heading and "pass" or "block" end
end

local function mirror(turns)
  return function(piece) return { turn = turns[piece.heading] } end
end

local cells = {
  ["~"] = "stop",
  ["<"] = one_way "L",
  [">"] = one_way "R",
  ["^"] = one_way "U",
  v = one_way "D",
  ["/"] = mirror { R = "U", U = "R", L = "D", D = "L" },
  ["\\"] = mirror { R = "D", D = "R", L = "U", U = "L" },
  k = { set = "key" },
  D = function(_, flags) return flags.key and "pass" or "block" end,
  x = function(_, _, cell) return cell.broken and "block" or "pass" end,
  ["*"] = function(piece) return { "lose", reason = piece.kind .. " hit a mine" } end,
}
for digit = 1, 9 do
  cells[tostring(digit)] = "teleport"
end

local ONE_WAY = "A marble can enter it only in the direction of its arrows."
local MIRROR = "It turns a marble that enters it."

return gp.rules("marbles"):with {
  cells = cells,
  leave = { x = { mark = "broken" } },
  drawn = {
    k = function(flags) return flags.key and "." end,
    D = function(flags) return flags.key and "." end,
    x = function(_, cell) return cell.broken and "#" end,
  },
  looks = {
    ["<"] = { name = "one-way", shape = "left", help = ONE_WAY },
    [">"] = { name = "one-way", shape = "right", help = ONE_WAY },
    ["^"] = { name = "one-way", shape = "up", help = ONE_WAY },
    v = { name = "one-way", shape = "down", help = ONE_WAY },
    ["/"] = { name = "mirror", shape = "slash", help = MIRROR },
    ["\\"] = { name = "mirror", shape = "backslash", help = MIRROR },
    k = { name = "key", shape = "key", help = "Rolling over it opens every door." },
    D = {
      name = "door",
      shape = "door",
      help = "It is a wall until a marble takes a key.",
      after = { name = "open door", shape = "doorway" },
    },
    x = {
      name = "weak floor",
      shape = "crack",
      help = "It becomes a wall once a marble has left it.",
      after = { name = "rubble", shape = "rubble" },
    },
  },
}
