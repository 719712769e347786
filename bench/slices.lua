-- usage: make bench ARGS=--slices
-- The longest that `puzzle:search()` and `search:run(0.002)` hold up a game, where each is at its
-- worst. Every case runs for two seconds, in a process of its own.
local gp = require "gridpuzzle"
local now = require("gridpuzzle.base.clock").now

---@param side integer
---@param walls number The share of cells that are walls.
---@param things string
---@param floor? string
---@return gridpuzzle.Level
local function scattered(side, walls, things, floor)
  math.randomseed(1)
  local cells, rows = {}, {}
  for cell = 1, side * side do
    cells[cell] = math.random() < walls and "#" or floor or "."
  end
  for char in things:gmatch "." do
    cells[math.random(side * side)] = char
  end
  for row = 1, side do
    rows[row] = table.concat(cells, "", (row - 1) * side + 1, row * side)
  end
  return { rows = rows }
end

local function toggle(_, flags) return flags.on and { clear = "on" } or { set = "on" } end

local robots = gp.rules("ricochet"):with { thin_walls = false }
local CASES = {
  {
    "long slides",
    gp.rules("tilt"):with { cells = { ["."] = toggle } },
    { 1000, 0.002, "GGBBBBO" },
  },
  { "robots, 90x90", robots, { 90, 0.02, "RGBYrg" } },
  { "robots, 1000x1000", robots, { 1000, 0.002, "RGBYrg" } },
  { "sokoban, 1024x1024", gp.rules "sokoban", { 1024, 0.05, "@$$..", "-" } },
  {
    "gp.define",
    gp.define {
      start = function() return 1 end,
      moves = function() return { "0", "1" } end,
      apply = function(n, move) return 2 * n + (move == "1" and 1 or 0) end,
      won = function() return false end,
    },
  },
}

local case = CASES[tonumber(arg[1])]
if not case then
  print(("%-20s %12s %12s %10s"):format("case", "search(), ms", "slice, ms", "states"))
  io.flush()
  for index = 1, #CASES do
    assert(os.execute(("%s %s %d"):format(arg[-1], arg[0], index)))
  end
  return
end

local puzzle = assert(case[2]:load(case[3] and scattered(table.unpack(case[3]))))
collectgarbage()
local began = now()
local search <close> = puzzle:search()
local making, worst = now() - began, 0
repeat
  local before = now()
  local result = search:run(0.002)
  worst = math.max(worst, now() - before)
until result or now() > began + 2
print(("%-20s %12.1f %12.1f %10d"):format(case[1], making * 1e3, worst * 1e3, search.states))
