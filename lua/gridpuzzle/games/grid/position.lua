-- A state of `gp.grid`, read out for people.
local options = require "gridpuzzle.base.options"
local states = require "gridpuzzle.games.grid.states"

---@class gridpuzzle.GridPosition
---@field variables table<string, any>
---@field flags table<string, any> The variables again, as under `gp.pieces`.
---@field package world gridpuzzle.World
---@field package values table<integer, gridpuzzle.Value>
local Position = { __name = "gridpuzzle.GridPosition" }
Position.__index = Position

local IS_POSITION = options.instance(Position)
local NUMBER = options.typed "number"

---The pieces, or those of this kind, in reading order: the top layer, and then each of `layers`.
---@param kind? any
---@return { kind: any, row: integer, col: integer }[]
function Position:pieces(kind)
  options.argument("pieces", "self", self, IS_POSITION)
  local pieces = {}
  for _, index in ipairs(options.sorted_keys(self.values)) do
    local own = self.values[index].kind
    if kind == nil or own == (self.world.spec.alike[kind] or kind) then
      local cell = self.world:cell(index)
      pieces[#pieces + 1] = { kind = own, row = cell.row, col = cell.col }
    end
  end
  return pieces
end

---The first cell that holds a piece of this kind; nothing if none does.
---@param kind any
---@return integer? row
---@return integer? col
function Position:find(kind)
  local first = Position.pieces(self, kind)[1]
  if first then return first.row, first.col end
end

---The uppermost piece on a cell, if there is one.
---@param row integer
---@param col integer
---@return any
function Position:at(row, col)
  options.argument("at", "self", self, IS_POSITION)
  options.argument("at", "the row", row, NUMBER)
  options.argument("at", "the column", col, NUMBER)
  local world = self.world
  local index = (row - 1) * world.cols + col
  if col < 1 or col > world.cols or not world.floors[index] then return end
  if self.values[index] then return self.values[index].kind end
  local lower = states.lower(world, self.values, index)
  if lower[1] then return lower[#lower] end
end

---A cell's floor or wall, and its own flags, of which it has none; nothing outside the board.
---@param row integer
---@param col integer
---@return string?
---@return table?
function Position:cell(row, col)
  options.argument("cell", "self", self, IS_POSITION)
  options.argument("cell", "the row", row, NUMBER)
  options.argument("cell", "the column", col, NUMBER)
  local world = self.world
  local floor = col >= 1 and col <= world.cols and world.floors[(row - 1) * world.cols + col]
  if floor then return floor, {} end
  return nil
end

---@param world gridpuzzle.World
---@param state string
---@return gridpuzzle.GridPosition
return function(world, state)
  local values, variables = states.contents(world, state)
  return setmetatable(
    { world = world, values = values, variables = variables, flags = variables },
    Position
  )
end
