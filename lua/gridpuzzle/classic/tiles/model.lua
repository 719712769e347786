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

---The length of the path that a depth-first search finds.
---@param board table
---@param goal integer within reach
---@param backwards boolean whether it tries the last neighbour first
---@return integer
function model.depth_first(board, goal, backwards)
  local trail, visited = { 1 }, { true }
  while trail[#trail] ~= goal do
    local choice
    for _, other in ipairs(neighbours(board, trail[#trail], inputs.touching)) do
      if not visited[other] and (backwards or not choice) then choice = other end
    end
    if choice then
      trail[#trail + 1], visited[choice] = choice, true
    else
      trail[#trail] = nil
    end
  end
  return #trail
end

---A breadth-first search in which each half is a step.
---@param board table
---@param starts integer[] halves of tile 1
---@param goals table<integer, true> halves
---@param allowed? table<integer, true> the only tiles to step on
---@return integer? halves on the shortest path to a goal
---@return integer? tiles the fewest on any such path
function model.search_halves(board, starts, goals, allowed)
  local seen, layer, halves = {}, {}, 1
  for _, half in ipairs(starts) do
    layer[half] = 1
  end
  while next(layer) do
    local following, fewest = {}, nil
    local function reach(half, tiles)
      if seen[half] or layer[half] or allowed and not allowed[inputs.tile_of(half)] then return end
      following[half] = math.min(following[half] or tiles, tiles)
    end
    for half, tiles in pairs(layer) do
      seen[half] = true
      if goals[half] then fewest = math.min(fewest or tiles, tiles) end
      reach(half % 2 == 1 and half + 1 or half - 1, tiles)
      for _, way in ipairs(inputs.WAYS) do
        local other = inputs.touching(board.size, half, way)
        if other and board.halves[other] == board.halves[half] then reach(other, tiles + 1) end
      end
    end
    if fewest then return halves, fewest end
    layer, halves = following, halves + 1
  end
end

return model
