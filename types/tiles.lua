---@meta
-- The core's search over a wall of tiles.

---@alias gridpuzzle.core.TilesEnd "solved"|"partial"|"moves"|"states"|"memory"

---@class gridpuzzle.core.Tiles
---@field close fun(self: gridpuzzle.core.Tiles)
local Tiles = {} -- luacheck: ignore 241

---Searches until it has visited `states` tiles, but returns sooner after a few milliseconds.
---@param states? integer
---@return integer states
---@return gridpuzzle.core.TilesEnd? ending
function Tiles:run(states) end

---@return integer states
---@return "visit"|"seen"|"no match"|gridpuzzle.core.TilesEnd event
function Tiles:step() end

---The edge of the latest step.
---@return integer tile
---@return integer depth
---@return number cost
---@return integer? from
function Tiles:tried() end

---The way to the goal if it has been visited, or else to the highest tile that has.
---@return integer[] path
---@return number cost
function Tiles:path() end

---@param tile integer
---@return boolean
function Tiles:has_visited(tile) end

---@class gridpuzzle.core
local core = {} -- luacheck: ignore 241

---@param rows integer
---@param cols integer
---@param halves string
---@param start integer
---@param goal integer
---@param matches? string A byte for each `from << 8 | to`; nonzero for a match.
---@param costs? string A native double for each.
---@param max_moves? number
---@param max_states? number
---@param max_memory? number
---@return gridpuzzle.core.Tiles? search Nil if there is no memory.
function core.tiles(
  rows,
  cols,
  halves,
  start,
  goal,
  matches,
  costs,
  max_moves,
  max_states,
  max_memory
)
end
