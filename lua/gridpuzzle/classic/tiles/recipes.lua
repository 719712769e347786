-- Tile boards built to reach what a program might get wrong.
local inputs = require "gridpuzzle.classic.tiles.inputs"
local model = require "gridpuzzle.classic.tiles.model"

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

---@param size integer
---@return table
local function stuck(size)
  return inputs.pattern(size, function(row, col) return (row + col) % 2 + 1 end)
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

---The last row within reach ends with the number that begins the next.
---@param last_open integer
---@return fun(size: integer): table
local function row_ends_match(last_open)
  return function(size)
    return inputs.pattern(size, function(row, col)
      if row == last_open and col == 2 * size - 1 + row % 2 then return 6 end
      if row == last_open + 1 and col == 2 - row % 2 then return 6 end
      return math.max(row, last_open)
    end)
  end
end

---A maze whose goal cannot be reached without one of the twelve kinds of step.
---@param parity integer of the row
---@param side integer 1 for a left half, 0 for a right one
---@param needed string
---@return fun(size: integer, random: gridpuzzle.Sampler): table
local function needing(parity, side, needed)
  local function without(size, half, way)
    local banned = way == needed and half % 2 == side and inputs.locate(size, half) % 2 == parity
    return not banned and inputs.touching(size, half, way) or nil
  end
  return function(size, random)
    while true do
      local board = inputs.maze(random, size, inputs.tile_count(size))
      if select(2, model.search(board)) ~= select(2, model.search(board, without)) then
        return board
      end
    end
  end
end

add("smallest", 1, stuck)
for size = 2, 3 do
  add("stuck-at-the-start", size, stuck)
  add("last-tile-out-of-reach", size, last_cut_off)
end
for _, size in ipairs { 2, 3, 4, 12 } do
  add("all-open", size, open)
  add("winding", size, winding)
end
for parity, row in ipairs { "odd", "even" } do
  add("row-ends-match", 4, row_ends_match(parity))
  for side, half in ipairs { "left", "right" } do
    for _, way in ipairs(inputs.WAYS) do
      add(("needs-%s-%s-from-%s-row"):format(way, half, row), 5, needing(parity % 2, side % 2, way))
    end
  end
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
