-- Marble boards built to reach what a program might get wrong.
local inputs = require "gridpuzzle.classic.marbles.inputs"

---@type gridpuzzle.TestRecipe[]
local recipes = {}

---@param name string
---@param make fun(random: gridpuzzle.Sampler): table
local function add(name, make) recipes[#recipes + 1] = { name = name, make = make } end

---@param name string
---@param inside string
local function add_four_ways(name, inside)
  for _, board in ipairs(inputs.four_ways(inside)) do
    add(name, function() return board end)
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

add_four_ways("longest-roll", "R......O/B#######")
-- With no tilt to spare, a roll that is cut short changes even a yes to a no.
add_four_ways(
  "longest-roll-of-ten",
  "R......./#######./######../#####..#/####..##/###..###/B##O####"
)
-- Found by simulated annealing on the number of tilts, which takes too long to do for each seed.
add_four_ways(
  "exactly-77-tilts",
  "##....##/#..#..#O/..#..#RB/.#..#.../#..##.##/..#...../.#..#.#./...#...."
)
add(
  "open-and-hopeless",
  function()
    return inputs.walled(
      "R......./.B....../" .. ("......../"):rep(3) .. "....O.../......../........"
    )
  end
)
for _, tilts in ipairs { 6, 10, 11, 12 } do
  add_needing(tilts, 6, 7)
end
add_needing(10, inputs.MAX_SIDE, inputs.MAX_SIDE)
add_needing(11, inputs.MAX_SIDE, inputs.MAX_SIDE)
add_needing(21, inputs.MAX_SIDE, inputs.MAX_SIDE)
-- Far from square, for programs that mix up rows and columns.
for short = 4, 5 do
  for tilts = 7, 9, 2 do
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
