-- Reads and writes what a cell holds in the top layer, as a value.
local misuse = require("gridpuzzle.base.options").misuse
local runs = require "gridpuzzle.games.grid.runs"

local interrupt = runs.interrupt

local contents = {}

---@alias gridpuzzle.ValueTest fun(value: gridpuzzle.Value, spec: gridpuzzle.GridSpec): any

---@param cell gridpuzzle.GridCell One that is no wall.
---@param set integer
---@return boolean
function contents.is_in(cell, set)
  local answer = cell.world.handle:is(cell.slot --[[@as integer]], set)
  if answer == nil then return interrupt(cell.world) end
  return answer
end

---@param cell gridpuzzle.GridCell One that is no wall.
---@return gridpuzzle.Value
function contents.value_of(cell)
  local world = cell.world
  return world.values.list[world.handle:get(cell.slot) or interrupt(world)]
end

---@param cell gridpuzzle.GridCell
---@param caller string
---@return any
function contents.refuse_wall(cell, caller)
  local what = cell.row == 0 and "outside the board" or ("%s is a wall, and"):format(cell)
  misuse("%s: the cell %s can hold nothing", caller, what)
end

---@param cell gridpuzzle.GridCell
---@param value gridpuzzle.Value
function contents.write(cell, value)
  local world = cell.world
  if not world.handle:set(cell.slot or contents.refuse_wall(cell, "set"), value.id) then
    interrupt(world)
  end
end

---The set of the values that pass a test.
---@param world gridpuzzle.World
---@param test gridpuzzle.ValueTest
---@return integer
function contents.set_of(world, test)
  local set = world.sets[test]
    or world.values:new_set(test, function(value) return test(value, world.spec) end)
  return set.id
end

---@param cell gridpuzzle.GridCell
---@param test gridpuzzle.ValueTest
---@return boolean
function contents.holds(cell, test)
  return cell.slot ~= false and contents.is_in(cell, contents.set_of(cell.world, test))
end

return contents
