-- Adds a button and a gate to marbles, and shows what each rule does to one board.
local gp = require "gridpuzzle"

local BOARD = [[
########
#...#.O#
##BR=..#
#o..#..#
########
]]

local open = gp.rules("marbles"):with { cells = { o = "pass", ["="] = "pass" } }
local gated = open:with {
  cells = {
    o = { set = "pressed" },
    ["="] = function(_, flags) return flags.pressed and "pass" or "block" end,
  },
}
local red_only = gated:with {
  cells = { o = function(piece) return piece.kind == "red" and { set = "pressed" } or "pass" end },
}

---@param title string
---@param rules gridpuzzle.Rules
local function report(title, rules)
  local result = assert(rules:solve(BOARD))
  print(
    ("%-24s %s"):format(title, result.moves and table.concat(result.moves, " ") or result.status)
  )
end

print(BOARD)
report("the gate stands open", open)
report("a marble must press", gated)
report("red must press", red_only)
