-- The public face of a map: a puzzle explored once, which then answers without searching.
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.MapOptions: gridpuzzle.SearchOptions
---@field progress? fun(states: integer) Called now and then.

---@class gridpuzzle.PuzzleMap
---@field states integer How many positions it holds.
---@field limit? "moves"|"states"|"memory"|"seconds" The one that cut it short.
---@field reason? string Why its start cannot be won, where that is plain.
---@field warnings? string[]
---@field package puzzle gridpuzzle.Puzzle
---@field package all? gridpuzzle.Map Until it is closed.
local Map = { __name = "gridpuzzle.Map" }
Map.__index = Map

local IS_MAP = options.instance(Map)
local OPTIONS = search.with_options { progress = options.typed "function" }

---@param caller string
---@param self gridpuzzle.PuzzleMap
---@return gridpuzzle.Map
local function open(caller, self)
  options.argument(caller, "self", self, IS_MAP)
  return self.all or options.misuse("%s: this map is closed", caller) --[[@as gridpuzzle.Map]]
end

---@param caller string
---@param self gridpuzzle.PuzzleMap
---@param given any
---@return integer? distance
---@return any state_or_status
---@return number? cost
local function locate(caller, self, given)
  local all = open(caller, self)
  if given == nil then options.misuse("%s: the state is nil", caller) end
  local game, state = puzzles.open(caller, self.puzzle, given)
  if game:won(state) then return 0, state, 0 end
  local id = all.swept and all:find(state)
  local distance, cost, _
  if id then
    distance, _, cost = all:proved_distance(id)
  end
  if distance == math.huge or id and all.reason then return nil, "unsolvable" end
  if not distance then return nil, all.limit and "limit" or "unreachable" end
  return math.tointeger(distance), state, cost or distance
end

---The fewest moves of a best solution; or nil, and "unsolvable", "limit" or "unreachable".
---@param state any
---@return integer?
---@return string? status
function Map:moves_left(state)
  local distance, status = locate("moves_left", self, state)
  if distance then return distance end
  return nil, status
end

---As `moves_left`, for the cost of that solution. Without costs, each move costs 1.
---@param state any
---@return number?
---@return string? status
function Map:cost_left(state)
  local _, status, cost = locate("cost_left", self, state)
  if cost then return math.tointeger(cost) or cost end
  return nil, status
end

---As `puzzle:hint`: a best move and the moves left with it, or nil and a status.
---@param state any
---@return string? move
---@return integer|string left_or_status
function Map:hint(state)
  local distance, found = locate("hint", self, state)
  if not distance or distance == 0 then return nil, distance and "solved" or found end
  return self.all:best_moves(found)[1].move, distance
end

---Iterates over the best solutions from a state. There are none unless `moves_left` is known.
---@param state any
---@return fun(): string[]?
function Map:solutions(state)
  local distance, found = locate("solutions", self, state)
  local next_solution = distance and self.all:solutions(found)
  return function()
    open("solutions", self)
    return next_solution and next_solution()
  end
end

---Frees the map's memory at once.
function Map:close()
  options.argument("close", "self", self, IS_MAP)
  local _ <close> = self.all
  self.all = nil
end
Map.__close = Map.close

---@param puzzle gridpuzzle.Puzzle
---@param given? gridpuzzle.MapOptions
---@return gridpuzzle.PuzzleMap
return function(puzzle, given)
  local settings = options.check("map", given, OPTIONS)
  local game, from = puzzles.open("map", puzzle, settings.from)
  local all = map.audited(game, from, settings)
  local self = { puzzle = puzzle, all = all, states = all.count, limit = all.limit }
  self.reason, self.warnings = all.reason, all.warnings
  return setmetatable(self, Map)
end
