-- The tile searches that students write, right and wrong.
local inputs = require "gridpuzzle.classic.tiles.inputs"

local model = {}

---Which half of another tile a program takes this one to touch.
---@alias gridpuzzle.Touching fun(size: integer, half: integer, way: string): integer?

---@param board table
---@param tile integer
---@param touching gridpuzzle.Touching
---@return integer[]
local function neighbours(board, tile, touching)
  local found = {}
  for _, way in ipairs(inputs.WAYS) do
    for half = 2 * tile - 1, 2 * tile do
      local other = touching(board.size, half, way)
      if other and board.halves[other] == board.halves[half] then
        found[#found + 1] = inputs.tile_of(other)
      end
    end
  end
  return found
end

---A breadth-first search.
---@param board table
---@param touching? gridpuzzle.Touching
---@return table<integer, integer> lengths of the paths to the tiles reached
---@return integer highest
function model.search(board, touching)
  local lengths, queue, highest = { 1 }, { 1 }, 1
  for _, tile in ipairs(queue) do
    highest = math.max(highest, tile)
    for _, other in ipairs(neighbours(board, tile, touching or inputs.touching)) do
      if not lengths[other] then
        lengths[other], queue[#queue + 1] = lengths[tile] + 1, other
      end
    end
  end
  return lengths, highest
end

---A breadth-first search in which each half is a step.
---@param board table
---@param starts integer[] halves of tile 1
---@param goals table<integer, true> halves
---@param allowed? table<integer, true> the only tiles to step on
---@return integer? halves on the shortest path to a goal
function model.search_halves(board, starts, goals, allowed)
  local queue = {}
  local lengths = {}
  local function reach(half, length)
    if lengths[half] or allowed and not allowed[inputs.tile_of(half)] then return end
    lengths[half] = length
    queue[#queue + 1] = half
  end
  for _, half in ipairs(starts) do
    reach(half, 1)
  end
  for _, half in ipairs(queue) do
    if goals[half] then return lengths[half] end
    reach(half % 2 == 1 and half + 1 or half - 1, lengths[half] + 1)
    for _, way in ipairs(inputs.WAYS) do
      local other = inputs.touching(board.size, half, way)
      if other and board.halves[other] == board.halves[half] then
        reach(other, lengths[half] + 1)
      end
    end
  end
end

return model
