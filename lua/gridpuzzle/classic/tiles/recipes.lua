-- Tile boards built to reach what a program might get wrong.
local inputs = require "gridpuzzle.classic.tiles.inputs"

---@type gridpuzzle.TestRecipe[]
local recipes = {}

---@param name string
---@param size integer
---@param make fun(size: integer, random: gridpuzzle.Sampler): table
local function add(name, size, make)
  local function make_board(random) return make(size, random) end
  recipes[#recipes + 1] = { name = name, make = make_board, large = size > 20 }
end

---@param size integer
---@return table
local function open(size)
  return inputs.pattern(size, function() return 6 end)
end

---One path along every row in turn: an even row opens upwards at its right end, down at its left.
---@param size integer
---@return table
local function winding(size)
  return inputs.pattern(size, function(row, col)
    local door = row % 2 == 0 and (col == 2 and 1 or col == 2 * size - 1 and -1)
    return (row + (door or 0)) % 3 + 1
  end)
end

---@param size integer
---@return table
local function last_cut_off(size)
  local board = open(size)
  board.halves[#board.halves - 1], board.halves[#board.halves] = 1, 1
  return board
end

for _, size in ipairs { 2, 3, 4, 12 } do
  add("all-open", size, open)
  add("winding", size, winding)
end
add("all-open", 40, open)
add(
  "maze",
  60,
  function(size, random) return inputs.maze(random, size, inputs.tile_count(size)) end
)
add("winding", 101, winding)
add("longest-queue", inputs.MAX_SIZE, open)
add("longest-path", inputs.MAX_SIZE, winding)
add("largest-odd-last-tile-out-of-reach", inputs.MAX_SIZE - 1, last_cut_off)
add("largest-scattered", inputs.MAX_SIZE, function(size, random)
  local board = inputs.scatter(random, size, 0.2, 2)
  -- An open start, so that chance does not shut tile 1 in.
  for half = 1, 40 do
    board.halves[half] = 1
  end
  return board
end)

return recipes
