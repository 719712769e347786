-- One floor under some rules: its cells, and all that has been learned on it. Whatever else a level
-- has is a piece or a variable, so levels with the same floor share a world.
local Cell = require "gridpuzzle.games.grid.cell"
local Values = require "gridpuzzle.games.grid.values"
local callback = require "gridpuzzle.engine.callback"
local core = require "gridpuzzle.core"
local headings = require "gridpuzzle.base.headings"
local new_board = require "gridpuzzle.games.grid.board"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local runs = require "gridpuzzle.games.grid.runs"

---A cell's index counts from 1 in reading order. Its slot counts from 0, and leaves out the walls.
---Both go on through the lower layers, each of which has the whole board again.
---@class gridpuzzle.World: gridpuzzle.Runner
---@field spec gridpuzzle.GridSpec
---@field rows integer
---@field cols integer
---@field floors string[] By index.
---@field thin_walls? integer[] By index, a bit for each heading.
---@field top_slots integer How many a layer has.
---@field slots table<integer, integer> By index.
---@field indexes table<integer, integer> By slot.
---@field cells table<integer, gridpuzzle.GridCell> By index, as far as they have been needed.
---@field outside gridpuzzle.GridCell
---@field values gridpuzzle.Values
---@field sets table<any, gridpuzzle.Set> Those of `values`.
---@field board gridpuzzle.Board
---@field cell_lists table<any, gridpuzzle.GridCell[]> The answers of `board:cells`.
---@field block_sets table<any, integer> The sets of blocks' first cells, by the kinds asked for.
---@field chain_sets table<any, table> By kind: the set of each part, and the chain at each head.
local World = {}
World.__index = World

-- Values that earlier levels left behind widen every key.
local MOST_SHARED_VALUES = 32
local MOST_SHARED_BYTES = 1 << 20

local DIAGONALS = { UL = { -1, -1 }, UR = { -1, 1 }, DL = { 1, -1 }, DR = { 1, 1 } }

---@param spec gridpuzzle.GridSpec
---@param layout gridpuzzle.Layout
---@return gridpuzzle.World
local function new(spec, layout)
  local world = {
    spec = spec,
    rows = layout.rows,
    cols = layout.cols,
    floors = layout.cells,
    thin_walls = layout.walls,
    slots = {},
    indexes = {},
    cells = {},
    cell_lists = {},
    block_sets = {},
    chain_sets = {},
    runs = 0,
    idle_questions = 0,
    most_bytes = math.huge,
  }
  local count = 0
  for index, char in ipairs(layout.cells) do
    if spec.roles[char] ~= "wall" then
      world.slots[index] = count
      world.indexes[count] = index
      count = count + 1
    end
  end
  local layers = spec.lower_layers + 1
  for slot = count, count * layers - 1 do
    local index = world.indexes[slot - count] + #layout.cells
    world.slots[index] = slot
    world.indexes[slot] = index
  end
  world.top_slots = count
  world.core = core.grid(count, layers) or error("not enough memory", 0)
  world.values = Values.new(spec, world.core, count * layers)
  world.sets = world.values.sets
  world.board = new_board(world)
  world.outside = Cell.new(world, 0, 0, "#", false)
  runs.forget(world)
  return setmetatable(world, World)
end

---@param spec gridpuzzle.GridSpec
---@param layout gridpuzzle.Layout
---@return gridpuzzle.World
function World.of(spec, layout)
  local key = layout.cols
    .. " "
    .. table.concat(layout.cells)
    .. table.concat(layout.walls or {}, " ")
  local world = spec.worlds[key]
  local values = world and world.values
  if
    not world
    or world.run
    or #values.list >= MOST_SHARED_VALUES
    or values.bytes > MOST_SHARED_BYTES
  then
    world = new(spec, layout)
  end
  spec.worlds[key] = world
  spec.latest_world = world
  return world
end

---Drops all that the rules have answered, unless one of them is running.
function World:forget()
  if self.run then return end
  runs.forget(self)
  self:forget_neighbours()
end

function World:forget_neighbours()
  if not self.spec.neighbour then return end
  for _, cell in pairs(self.cells) do
    cell.around = {}
  end
  for _, value in ipairs(self.values.list) do
    for _, block in pairs(value.index == 1 and value.shape.blocks or {}) do
      block.around = {}
    end
  end
end

---@param index integer
---@return gridpuzzle.GridCell
function World:cell(index)
  local cell = self.cells[index]
  if cell then return cell end
  if index > #self.floors then return self:cell(index - #self.floors) end
  local row, col = (index - 1) // self.cols + 1, (index - 1) % self.cols + 1
  self.cells[index] = Cell.new(self, row, col, self.floors[index], self.slots[index] or false)
  return self.cells[index]
end

---@param slot integer
---@return gridpuzzle.GridCell
function World:cell_of(slot)
  local index = self.indexes[slot]
  return self.cells[index] or self:cell(index)
end

---A cell's slot in the layer of a kind of piece.
---@param slot integer In any layer.
---@param kind any
---@return integer
function World:slot_for(slot, kind)
  return slot % self.top_slots + self.top_slots * (self.spec.layer_of[kind] or 0)
end

---The cell at a row and column, round the edges if the rules wrap.
---@param row integer
---@param col integer
---@return gridpuzzle.GridCell
function World:at(row, col)
  if self.spec.wrap then
    row, col = (row - 1) % self.rows + 1, (col - 1) % self.cols + 1
  elseif row < 1 or row > self.rows or col < 1 or col > self.cols then
    return self.outside
  end
  return self:cell((row - 1) * self.cols + col)
end

---A cell's neighbour on the square lattice.
---@param cell gridpuzzle.GridCell
---@param heading any
---@return gridpuzzle.GridCell
function World:beside(cell, heading)
  local step = headings.STEPS[heading] or DIAGONALS[heading]
  if not step then
    options.misuse("next: a heading is L, R, U, D, UL, UR, DL or DR, not %s", quote(heading))
  end
  local walls = self.thin_walls and self.thin_walls[(cell.row - 1) * self.cols + cell.col]
  if walls and not DIAGONALS[heading] and walls >> headings.NUMBERS[heading] & 1 == 1 then
    return self.outside
  end
  return self:at(cell.row + step[1], cell.col + step[2])
end

---What a value on a cell adds to the lower bound. A block counts at its first cell, and a chain at
---its head.
---@param cell gridpuzzle.GridCell
---@param value gridpuzzle.Value
---@param level gridpuzzle.LoadedLevel
---@return number
function World:bound(cell, value, level)
  local rule = self.spec.rules.heuristic
  if (value.index or 1) > 1 or value.heading or value.unheld then return 0 end
  local bound = runs.statically(self, rule, cell, value.kind, level) or 0
  if not options.amount(bound) then
    callback.blame(rule.run, "heuristic", quote(bound) .. ", not a number, 0 or more")
  end
  return bound
end

return World
