-- Marble boards built to reach what a program might get wrong.
local level = require "gridpuzzle.judge.marbles.level"

---@type gridpuzzle.Recipe[]
local recipes = {}

---@param name string
---@param make fun(random: gridpuzzle.Dice): table
local function add(name, make) recipes[#recipes + 1] = { name = name, make = make } end

---Adds a board facing each way, since a program often has code of its own for each.
---@param name string
---@param inside string
local function add_four_ways(name, inside)
  local board = level.walled(inside)
  for _, way in ipairs { "right", "down", "left", "up" } do
    local turned = board
    add(name .. "-" .. way, function() return turned end)
    board = level.rotate(board)
  end
end

---@param tilts integer
---@param height integer
---@param width integer
local function add_needing(tilts, height, width)
  add(("exactly-%d-tilts-%dx%d"):format(tilts, height, width), function(random)
    while true do
      local board, score = level.breed(random, height, width, 500, level.needing(tilts))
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
    function(random) return (level.breed(random, level.MAX_SIDE, level.MAX_SIDE, tries, score)) end
  )
end

add_four_ways("smallest", "ROB")
add_four_ways("blue-follows-red", "BRO")
add_four_ways("blue-leads-red", "RBO")
add_four_ways("longest-roll", "R......O/B#######")
add_four_ways("red-stops-at-blue", "R..B/##O#")
add_four_ways("blue-stops-at-red", "B..R/###O")
add_four_ways("hole-on-the-way", "R.O./B...")
add("smallest-square", function() return level.walled "RB/O." end)
add("nothing-moves", function() return level.walled "R#B#O" end)
add("blue-follows-from-afar", function() return level.walled "B.....RO" end)
add(
  "open-and-hopeless",
  function()
    return level.walled(
      "R......./.B....../" .. ("......../"):rep(3) .. "....O.../......../........"
    )
  end
)
for tilts = 2, 12 do
  add_needing(tilts, 6, tilts < 7 and 6 or 7)
end
for side = 8, level.MAX_SIDE do
  add_needing(10, side, side)
  add_needing(11, side, side)
end
add_needing(21, level.MAX_SIDE, level.MAX_SIDE)
-- Far from square, for programs that mix up rows and columns.
for short = 4, 5 do
  for tilts = 7, 9 do
    add_needing(tilts, short, level.MAX_SIDE)
    add_needing(tilts, level.MAX_SIDE, short)
  end
end
add_largest("most-tilts", 2500, function(result) return result.length or -1 end)
add_largest("most-positions", 1500, function(result) return result.states end)
add_largest(
  "most-positions-and-hopeless",
  1500,
  function(result) return result.status == "solved" and -1 or result.states end
)

return recipes
