-- Gives the finder its guess at the distance to the goal: what `win` wants, measured in the steps
-- that pieces are seen to take. It is no bound.
local clock = require "gridpuzzle.base.clock"
local constants = require("gridpuzzle.core").constants
local find_aims = require "gridpuzzle.games.grid.aims"
local headings = require "gridpuzzle.base.headings"
local states = require "gridpuzzle.games.grid.states"

---@class gridpuzzle.MeasuredAim: gridpuzzle.Aim
---@field distances? table<integer, integer> By top slot, to its target or its nearest home.
---@field column? integer Which of the core's targets it is.

---@class gridpuzzle.Guide
---@field game gridpuzzle.GridGame
---@field world gridpuzzle.World
---@field memory number
---@field aims gridpuzzle.MeasuredAim[]
---@field work? thread Finds and measures the aims, a little at a time.
---@field wholes table<any, integer> The first value of each kind.
---@field served integer The core has been told of the values up to this one.
local Guide = {}
Guide.__index = Guide

local BEARING = "=" .. ("B"):rep(constants.MAX_TARGETS) .. "i4"
local FAR = 100
local MOST_CELLS = 2048
local SAMPLED_POSITIONS = 100

---The one cell that holds a piece of an aim's in one position and not in another, if only one does.
---@param world gridpuzzle.World
---@param aim gridpuzzle.Aim
---@param cells table<integer, gridpuzzle.Value>
---@param others table<integer, gridpuzzle.Value>
---@return gridpuzzle.GridCell?
local function only_in(world, aim, cells, others)
  local found
  for index, value in pairs(cells) do
    if aim.has(value) and not (others[index] and aim.has(others[index])) then
      if found then return nil end
      found = world:cell(index)
    end
  end
  return found
end

---The cells before and after each move of a small search.
---@param from string
---@return table<integer, gridpuzzle.Value>[][]
function Guide:sample_moves(from)
  local moves = {}
  local driver = self.game:drive(from, { max_states = SAMPLED_POSITIONS, max_memory = self.memory })
  if not driver then return moves end
  local handle <close> = driver.handle
  while handle:status() == "running" do
    driver:advance(0)
    coroutine.yield()
  end
  local function contents(id) return (states.contents(self.world, handle:state(id))) end
  local _, count = handle:status()
  for id = 2, count do
    table.insert(moves, { contents(handle:parent(id)), contents(id) })
  end
  return moves
end

---The rows and columns by which an aim's pieces leap, in all directions; and whether they also
---step, which a slide or no move at all stands for.
---@param aim gridpuzzle.Aim
---@param moves table<integer, gridpuzzle.Value>[][]
---@return table<string, integer[]> leaps
---@return boolean steps
function Guide:gait(aim, moves)
  local leaps = {}
  local steps = false
  for _, move in ipairs(moves) do
    local from = only_in(self.world, aim, move[1], move[2])
    local to = from and only_in(self.world, aim, move[2], move[1])
    if from and to then
      local rows, cols = to.row - from.row, to.col - from.col
      steps = steps or rows == 0 or cols == 0
      if math.abs(rows) == math.abs(cols) then
        rows, cols = 1, 1
      end
      for _ = 1, 4 do
        rows, cols = cols, -rows
        leaps[rows .. " " .. cols] = { rows, cols }
        leaps[cols .. " " .. rows] = { cols, rows }
      end
    end
  end
  if steps or not next(leaps) then return {}, true end
  return leaps, false
end

---The moves to the nearest of some cells, for a piece that has the board to itself.
---@param goals integer[]
---@param leaps table<string, integer[]>
---@param steps boolean
---@return table<integer, integer>
function Guide:distances_to(goals, leaps, steps)
  local distances = {}
  local queue = {}
  local function reach(slot, distance)
    if not slot or distances[slot] or distance > FAR then return end
    distances[slot] = distance
    table.insert(queue, slot)
  end
  for _, slot in ipairs(goals) do
    reach(slot % self.world.top_slots, 0)
  end
  for _, slot in ipairs(queue) do
    local cell = self.world:cell_of(slot)
    for _, leap in pairs(leaps) do
      reach(self.world:at(cell.row + leap[1], cell.col + leap[2]).slot, distances[slot] + 1)
    end
    if steps then
      for _, heading in ipairs(headings.ALL) do
        reach(self.world:beside(cell, heading).slot, distances[slot] + 1)
      end
    end
  end
  return distances
end

---@param from string
function Guide:measure_aims(from)
  self.aims = find_aims(self.world, from, coroutine.yield) --[[@as gridpuzzle.MeasuredAim[] ]]
  local moves = self.aims[1] and self:sample_moves(from) or {}
  local columns = 0
  for _, aim in ipairs(self.aims) do
    if aim.target and columns < constants.MAX_TARGETS then
      columns = columns + 1
      aim.column = columns
      aim.distances = self:distances_to({ aim.target }, self:gait(aim, moves))
    elseif aim.homes then
      aim.distances = self:distances_to(aim.homes, self:gait(aim, moves))
    end
    coroutine.yield()
  end
end

---@param game gridpuzzle.GridGame
---@param from string
---@param memory number
---@return gridpuzzle.Guide
function Guide.new(game, from, memory)
  local world = game.world
  local self = setmetatable(
    { game = game, world = world, memory = memory, aims = {}, wholes = {}, served = 0 },
    Guide
  )
  self.work = coroutine.create(function()
    if not game:trusts "heuristic" and world.top_slots <= MOST_CELLS then
      self:measure_aims(from)
    end
  end)
  return self
end

---What a value on a cell adds to the guess, packed for the core.
---@param aims gridpuzzle.MeasuredAim[] Those that are about the value.
---@param value gridpuzzle.Value
---@param slot integer
---@param top integer The same cell's slot in the top layer.
---@return string
local function bearing(aims, value, slot, top)
  local fields = {}
  for column = 1, constants.MAX_TARGETS do
    fields[column] = constants.NO_WAY
  end
  local weight = 0
  for _, aim in ipairs(aims) do
    if aim.column then
      fields[aim.column] = aim.distances[top] or FAR
    elseif aim.homes then
      weight = weight + (aim.distances[top] or FAR)
    elseif aim.vacant == slot then
      weight = weight + 1
    elseif aim.surplus and not value.heading then
      -- A chain counts once, or growing would seem a loss.
      weight = weight + aim.surplus
    end
  end
  table.insert(fields, weight)
  return BEARING:pack(table.unpack(fields))
end

---@param value gridpuzzle.Value
---@return string? bearings nil if no aim is about it.
function Guide:bearings(value)
  local aims = {}
  for _, aim in ipairs(self.aims) do
    if aim.has(value) then table.insert(aims, aim) end
  end
  if not aims[1] then return nil end
  local bearings = {}
  for slot = 0, self.world.values.cells - 1 do
    bearings[slot + 1] = bearing(aims, value, slot, slot % self.world.top_slots)
  end
  return table.concat(bearings)
end

---@param handle gridpuzzle.core.GridSearch
function Guide:give_floors(handle)
  local world = self.world
  local floors = {}
  for slot = 0, world.values.cells - 1 do
    floors[slot + 1] = world.floors[world.indexes[slot % world.top_slots]]:sub(-1)
  end
  handle:set_floors(table.concat(floors))
end

---Gives the core a little of what it still lacks, and says whether it lacked nothing.
---@param handle gridpuzzle.core.GridSearch
---@return boolean
function Guide:serve_some(handle)
  local value = self.world.values.list[self.served + 1]
  if self.work then
    local ran, raised = coroutine.resume(self.work)
    if not ran then error(raised, 0) end
    if coroutine.status(self.work) == "dead" then
      self.work = nil
      self:give_floors(handle)
    end
  elseif value then
    self.wholes[value.kind] = self.wholes[value.kind] or value.id
    handle:describe(value.id, self.wholes[value.kind], self:bearings(value))
    self.served = value.id
  end
  return not self.work and not value
end

---Works for up to so long, and says whether the search may run.
---@param handle gridpuzzle.core.GridSearch
---@param seconds number
---@return boolean?
function Guide:serve(handle, seconds)
  return clock.run_until(clock.deadline(seconds), function() return self:serve_some(handle) end)
end

return Guide
