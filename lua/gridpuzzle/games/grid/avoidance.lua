-- Keeps pieces off the cells that a puzzle avoids: from being put on one, if only for a moment, and
-- from passing over one. A piece has passed over the cells that its rule saw empty on its way.
--
-- A state says in a hidden variable what is avoided. Every step asks that first, so one world's
-- trees serve all its puzzles.
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local runs = require "gridpuzzle.games.grid.runs"

---@alias gridpuzzle.Forbidden table<integer, table<any, true>|true> By slot: some kinds, or all.
---A piece of a lower layer is kept off a cell only by its kind, and passes over none.

---Stands in for the core while one step runs.
---@class gridpuzzle.Guard
---@field world gridpuzzle.World
---@field core gridpuzzle.core.Grid
---@field forbidden gridpuzzle.Forbidden
---@field first_kinds table<integer, any> What forbidden slots held before they were written.
---@field open table<any, true> The cells that were seen empty, and the blocks that fitted.
---@field vacated table<gridpuzzle.GridCell, any> The kind that was taken off each.
---@field arrivals { to: gridpuzzle.GridCell, kind: any, from: gridpuzzle.GridCell? }[]
---@field lifted gridpuzzle.Block[]
local Guard = {}
Guard.__index = Guard

for name in ("find count has choose choose_cell add_cost call refuse"):gmatch "%S+" do
  Guard[name] = function(self, ...) return self.core[name](self.core, ...) end
end

local EMPTY = 0 -- the number of the first set, and of the first value
local DIAGONALS = { "UL", "UR", "DL", "DR" }

---@param slot integer
---@return gridpuzzle.Value
function Guard:value_at(slot)
  local value = self.world.values.list[self.core:get(slot) or runs.interrupt(self.world)]
  return value.unheld or value
end

---@param slot integer|false
---@param kind any
---@return boolean
function Guard:forbids(slot, kind)
  local kinds = self.forbidden[slot]
  return kinds == true or kinds ~= nil and kinds[kind] == true
end

function Guard:trespass() runs.refuse(self.world, "it touches a cell to be avoided") end

function Guard:is(slot, set)
  if slot < self.world.top_slots and self.core:is(slot, EMPTY) then
    self.open[self.world:cell_of(slot)] = true
  end
  return self.core:is(slot, set)
end

function Guard:get(slot)
  local id = self.core:get(slot)
  if id == EMPTY and slot < self.world.top_slots then self.open[self.world:cell_of(slot)] = true end
  return id
end

---@param slot integer A cell's.
---@param value gridpuzzle.Value
---@param from? gridpuzzle.GridCell
function Guard:write(slot, value, from)
  local cell = self.world:cell_of(slot)
  local before = self:value_at(slot).kind
  if self.first_kinds[slot] == nil then self.first_kinds[slot] = before end
  local is_new = value.id ~= EMPTY and value.kind ~= self.first_kinds[slot]
  if is_new and self:forbids(slot, value.kind) then self:trespass() end
  if slot ~= cell.slot then return end
  if value.id == EMPTY then
    self.vacated[cell] = before
  elseif from or not value.shape then
    table.insert(self.arrivals, { to = cell, kind = value.kind, from = from })
  end
end

function Guard:set(slot, id)
  local value = self.world.indexes[slot] and self.world.values.list[id]
  if value then self:write(slot, value.unheld or value) end
  return self.core:set(slot, id)
end

function Guard:copy(to, from)
  self:write(to, self:value_at(from), self.world:cell_of(from))
  return self.core:copy(to, from)
end

---Whether a way leads from a place to another that passes a test.
---@generic T
---@param start T
---@param neighbours fun(place: T): T[]
---@param is_open fun(place: T): any
---@param is_end fun(place: T): any
---@return boolean
local function connects(start, neighbours, is_open, is_end)
  local queue = { start }
  local seen = { [start] = true }
  for _, place in ipairs(queue) do
    for _, near in pairs(neighbours(place)) do
      if is_end(near) then return true end
      if not seen[near] and is_open(near) then table.insert(queue, near) end
      seen[near] = true
    end
  end
  return false
end

---Refuses the move if there are ways over open places, and each has a barred one.
---@generic T
---@param start T
---@param neighbours fun(place: T): T[]
---@param is_barred fun(place: T): boolean
---@param is_end fun(place: T): any
---@return boolean has_way
function Guard:check_way(start, neighbours, is_barred, is_end)
  local function is_open(place) return self.open[place] end
  local function is_clear(place) return self.open[place] and not is_barred(place) end
  if not connects(start, neighbours, is_open, is_end) then return false end
  if not connects(start, neighbours, is_clear, is_end) then self:trespass() end
  return true
end

---@param names string[]
---@return fun(place: gridpuzzle.GridCell|gridpuzzle.Block): any[]
local function towards(names)
  return function(place)
    local found = {}
    for index, heading in ipairs(names) do
      found[index] = place:next(heading)
    end
    return found
  end
end

local STRAIGHT = { towards(headings.ALL), towards(DIAGONALS) }
-- Rules with a lattice of their own have the headings that they have used.
local KNOWN = { function(place) return place.around end }

---@return (fun(place: any): any[])[]
function Guard:lattices() return self.world.spec.neighbour and KNOWN or STRAIGHT end

---@param from gridpuzzle.GridCell
---@param to gridpuzzle.GridCell
---@param kind any
function Guard:check_cells(from, to, kind)
  local function is_barred(cell) return self:forbids(cell.slot, kind) end
  local function is_end(cell) return cell == to end
  for _, neighbours in ipairs(self:lattices()) do
    if self:check_way(from, neighbours, is_barred, is_end) then return end
  end
end

---Where a rule empties one cell and fills another, it has moved the nearest piece of that kind.
---@param to gridpuzzle.GridCell
---@param kind any
---@return gridpuzzle.GridCell?
function Guard:origin(to, kind)
  local nearest
  local least = math.huge
  for cell, taken in pairs(self.vacated) do
    local distance = math.abs(cell.row - to.row) + math.abs(cell.col - to.col)
    local rank = distance * self.world.values.cells + cell.slot
    if taken == kind and rank < least then
      nearest = cell
      least = rank
    end
  end
  return nearest
end

function Guard:finish(...)
  for _, arrival in ipairs(self.arrivals) do
    local from = arrival.from or self:origin(arrival.to, arrival.kind)
    if from and from ~= arrival.to then self:check_cells(from, arrival.to, arrival.kind) end
  end
  return self.core:finish(...)
end

---Whether a block would cover a forbidden cell that one of its kind was not on already.
---@param block gridpuzzle.Block
---@return boolean
function Guard:bars(block)
  for _, cell in ipairs(block.cells) do
    local slot = cell.slot --[[@as integer]]
    local is_forbidden = self:forbids(slot, block.kind)
    if is_forbidden and (self.first_kinds[slot] or self:value_at(slot).kind) ~= block.kind then
      return true
    end
  end
  return false
end

---@param block gridpuzzle.Block One that is being put down.
function Guard:check_block(block)
  local function is_barred(place) return self:bars(place) end
  local function is_end(place) return place == block end
  for index = #self.lifted, 1, -1 do
    local from = self.lifted[index]
    if from == block then return end
    if
      from.shape == block.shape and self:check_way(from, self:lattices()[1], is_barred, is_end)
    then
      return
    end
  end
end

---What a world knows once one of its puzzles avoids anything.
---@class gridpuzzle.Avoidance
---@field world gridpuzzle.World
---@field slot integer The hidden variable's.
---@field variable gridpuzzle.Variable
local Avoidance = {}
Avoidance.__index = Avoidance

---Call it as a step begins.
function Avoidance:begin_step()
  local world = self.world
  local core = world.guard and world.guard.core or world.handle
  local forbidden = self.variable.values[core:get(self.slot) or runs.interrupt(world)]
  if not forbidden then return end
  local guard = { world = world, core = core, forbidden = forbidden }
  for _, name in ipairs { "first_kinds", "open", "vacated", "arrivals", "lifted" } do
    guard[name] = {}
  end
  world.guard = setmetatable(guard, Guard)
  world.handle = world.guard --[[@as any]]
end

---The same position, in a puzzle that avoids these cells.
---@param state string
---@param forbidden? gridpuzzle.Forbidden
---@return string
function Avoidance:marked(state, forbidden)
  local core = self.world.core
  local id = self.world.values:number(self.variable, forbidden)
  self.world.run = nil
  core:begin(state)
  core:set(self.slot, id)
  local marked = core:position()
  core:stop()
  return marked
end

---The cells that a game avoids, and these too.
---@param game gridpuzzle.GridGame
---@param cells integer[][]
---@param kind any
---@return gridpuzzle.Forbidden?
return function(game, cells, kind)
  local world = game.world
  local forbidden = options.merged(game.forbidden)
  for _, cell in ipairs(cells) do
    local slot = world:at(cell[1], cell[2]).slot
    slot = slot and world:slot_for(slot, kind)
    if slot and kind == nil then
      forbidden[slot] = true
    elseif slot and forbidden[slot] ~= true then
      local kinds = options.set_of { kind }
      for earlier in pairs(forbidden[slot] or {}) do
        kinds[earlier] = true
      end
      forbidden[slot] = kinds
    end
  end
  if not next(forbidden) then return nil end
  if not world.avoidance then
    local variable = world.values:add_variable()
    runs.forget(world)
    world.avoidance =
      setmetatable({ world = world, variable = variable, slot = variable.slot }, Avoidance)
  end
  return world.values:key(forbidden)
end
