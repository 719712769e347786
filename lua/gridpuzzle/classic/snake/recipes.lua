-- Snake games built to reach what a program might get wrong.
local inputs = require "gridpuzzle.classic.snake.inputs"

---@param name string
---@param size integer
---@param route string
---@param meals? integer
---@return gridpuzzle.TestRecipe
local function game(name, size, route, meals)
  return { name = name, make = function() return inputs.from_route(size, route, meals) end }
end

---@return table
local function apples_on_far_edges()
  local result = inputs.from_route(100, "99D99D2D1D1D")
  result.apples = { { 100, 100 }, { 1, 100 }, { 100, 99 }, { 100, 1 }, { 99, 100 } }
  return result
end

---The last apple listed is the one that makes the snake long enough to meet its tail.
---@return table
local function every_apple_counts()
  local result = inputs.from_route(100, "49D1D49D1D", 99)
  table.insert(result.apples, 1, { 100, 100 })
  return result
end

---@type gridpuzzle.TestRecipe[]
return {
  game("smallest", 2, "1D"),
  game("smallest-full-of-apples", 2, "1D1D1D1D", 3),
  game("just-misses-its-tail", 4, "2D1D1D1D1D1D1D1D", 2),
  game("largest-right-wall", 100, "10000D"),
  game("largest-bottom-wall", 100, "99D"),
  game("largest-left-wall", 100, "99D99D"),
  game("largest-top-wall", 100, "99D99D99D"),
  { name = "apples-on-the-far-edges", make = apples_on_far_edges },
  { name = "every-apple-counts", make = every_apple_counts },
  game("longest-snake-misses-its-tail", 100, ("50D1D"):rep(8), 100),
  game("longest-snake-bites-itself", 100, "99D1D20D", 100),
  game("every-turn-counts", 100, ("1D1L"):rep(49) .. "1D1D"),
  game("latest-turns", 100, "50D9850L" .. ("1L1D"):rep(48) .. "3L1D"),
  game("longest-game", 100, ("99D"):rep(100)),
  game("longest-game-and-snake", 100, ("99D"):rep(100), 100),
}
