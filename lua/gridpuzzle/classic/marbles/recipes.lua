-- Marble boards built to reach what a program might get wrong.
local inputs = require "gridpuzzle.classic.marbles.inputs"

---@type gridpuzzle.TestRecipe[]
local recipes = {}

---@param name string
---@param make fun(random: gridpuzzle.Sampler): table
local function add(name, make) recipes[#recipes + 1] = { name = name, make = make } end

---Adds a board facing each way, since a program often has code of its own for each.
---@param name string
---@param inside string
local function add_four_ways(name, inside)
  local board = inputs.walled(inside)
  for _, way in ipairs { "right", "down", "left", "up" } do
    local turned = board
    add(name .. "-" .. way, function() return turned end)
    board = inputs.rotate(board)
  end
end

---@param tilts integer
---@param height integer
---@param width integer
local function add_needing(tilts, height, width)
  add(("exactly-%d-tilts-%dx%d"):format(tilts, height, width), function(random)
    while true do
      local board, score = inputs.breed(random, height, width, 500, inputs.needing(tilts))
      if score == 0 then return board end
    end
  end)
end

---@param name string
---@param tries integer
---@param score fun(result: table): number
local function add_largest(name, tries, score)
  add(
    name,
    function(random) return (inputs.breed(random, inputs.MAX_SIDE, inputs.MAX_SIDE, tries, score)) end
  )
end

add_four_ways("smallest", "ROB")
add_four_ways("blue-follows-red", "BRO")
add_four_ways("blue-leads-red", "RBO")
add_four_ways("longest-roll", "R......O/B#######")
add_four_ways("red-stops-at-blue", "R..B/##O#")
add_four_ways("blue-stops-at-red", "B..R/###O")
add_four_ways("hole-on-the-way", "R.O./B...")
-- Found by simulated annealing on the number of tilts, which takes too long to do for each seed.
add_four_ways(
  "exactly-77-tilts",
  "##....##/#..#..#O/..#..#RB/.#..#.../#..##.##/..#...../.#..#.#./...#...."
)
add("smallest-square", function() return inputs.walled "RB/O." end)
add("nothing-moves", function() return inputs.walled "R#B#O" end)
add("blue-follows-from-afar", function() return inputs.walled "B.....RO" end)
add(
  "open-and-hopeless",
  function()
    return inputs.walled(
      "R......./.B....../" .. ("......../"):rep(3) .. "....O.../......../........"
    )
  end
)
for tilts = 2, 12 do
  add_needing(tilts, 6, tilts < 7 and 6 or 7)
end
for side = 8, inputs.MAX_SIDE do
  add_needing(10, side, side)
  add_needing(11, side, side)
end
add_needing(21, inputs.MAX_SIDE, inputs.MAX_SIDE)
-- Far from square, for programs that mix up rows and columns.
for short = 4, 5 do
  for tilts = 7, 9 do
    add_needing(tilts, short, inputs.MAX_SIDE)
    add_needing(tilts, inputs.MAX_SIDE, short)
  end
end
add_largest("many-tilts", 2500, function(result) return result.length or -1 end)
add_largest("most-positions", 1500, function(result) return result.states end)
add_largest(
  "most-positions-and-hopeless",
  1500,
  function(result) return result.status == "solved" and -1 or result.states end
)

return recipes
