-- The rules of the snake's statement, and tiny games that each of them decides.
local inputs = require "gridpuzzle.classic.snake.inputs"
local play = require "gridpuzzle.classic.snake.model"
local words = require "gridpuzzle.classic.common.words"

---A last turn comes long after the end, so that running out of turns takes no part.
---@param size integer
---@param route string
---@param ... integer[] apples
---@return table
local function game(size, route, ...)
  local level = inputs.from_route(size, route .. "50D")
  level.apples = { ... }
  return level
end

---@param excess fun(level: table): integer the seconds by which a program's answer is too high
---@return gridpuzzle.Repair
local function less(excess)
  return function(answer, case)
    local time = words.number(answer[1])
    return { time and tostring(time - excess(case.level)) }
  end
end

---@param seconds integer
---@return gridpuzzle.Repair
local function counted_over(seconds)
  return less(function() return seconds end)
end

---@param seconds integer
---@return gridpuzzle.Repair
local function turned_late(seconds)
  return less(function(level) return play(level, { late = seconds }) - play(level, {}) end)
end

-- After the rule on an apple's place, apples lie so that rows and columns could be swapped.
---@type gridpuzzle.StatementRule[]
local rules = {
  {
    name = "straight-on",
    says = "The snake starts on (1,1) heading right, and the second in which it crashes counts.",
    levels = { game(2, ""), game(3, ""), game(4, "") },
    mends = { counted_over(-1), counted_over(1) },
  },
  {
    name = "turn-after-the-end",
    says = "The game ends at the crash, whatever turns are left.",
    levels = { game(2, "2D"), game(3, "3L"), game(3, "4D1D9900L") },
    needs = "straight-on",
  },
  {
    name = "eats-and-goes-on",
    says = "The head moves onto an apple as onto any other cell, and goes on from there.",
    levels = { game(4, "", { 1, 2 }), game(5, "", { 1, 2 }, { 1, 3 }) },
    needs = "straight-on",
  },
  {
    name = "apples-on-the-edges",
    says = "An apple may lie in the last row or the last column.",
    levels = { game(3, "", { 3, 2 }), game(3, "", { 2, 3 }, { 3, 3 }) },
    needs = "straight-on",
  },
  {
    name = "turns-right",
    says = "D turns the snake to its own right.",
    levels = { game(5, "2D") },
    needs = "straight-on",
  },
  {
    name = "turns-left",
    says = "L turns the snake to its own left.",
    levels = { game(5, "3L") },
    needs = "turns-right",
  },
  {
    name = "moves-then-turns",
    says = "In second X the snake moves first, and then turns.",
    levels = { game(4, "1D"), game(4, "2D"), game(4, "3D") },
    needs = "turns-right",
    mends = { turned_late(-1), turned_late(1) },
  },
  {
    name = "after-the-last-turn",
    says = "After its last turn, the snake goes on until it crashes.",
    levels = { inputs.from_route(3, "1D"), inputs.from_route(5, "2D") },
    needs = "turns-right",
  },
  {
    name = "times-from-the-start",
    says = "The time X of each turn counts from the start of the game.",
    levels = { game(4, "3D1D"), game(6, "4D1D1D") },
    needs = "turns-right",
  },
  {
    name = "every-heading",
    says = "L and D turn the snake from any heading, and each of the four walls ends the game.",
    levels = { game(3, "1D1L"), game(3, "2D2D1D"), game(4, "2D2L1L1L1L"), game(4, "2D2D1D1D") },
    needs = "times-from-the-start",
  },
  {
    name = "frees-its-tail",
    says = "In a second with no apple, the tail's cell is freed.",
    levels = { game(3, "1D1D1D1D1D"), game(4, "2D1D1D1D1D1D1D1D1D", { 2, 2 }) },
    needs = "times-from-the-start",
  },
  {
    name = "grows",
    says = "An apple, at its row and column from 1, adds a cell to the body, which the head can hit.",
    levels = { game(5, "4D1D1D1D1D", { 1, 2 }, { 1, 3 }, { 1, 4 }, { 2, 4 }) },
    needs = "times-from-the-start",
  },
  {
    name = "meets-its-tail",
    says = "The head moves before the tail does, so it can hit the tail, even on (1,1).",
    levels = {
      game(3, "1D1D1D1D1D", { 1, 2 }, { 2, 1 }, { 2, 2 }),
      game(4, "2D1D1D1D1D", { 1, 2 }, { 2, 1 }, { 2, 2 }, { 1, 3 }, { 3, 1 }),
    },
    needs = "times-from-the-start",
  },
  {
    name = "crosses-eaten-apples",
    says = "An apple that has been eaten is gone.",
    levels = {
      game(3, ("1D"):rep(9), { 1, 2 }, { 2, 1 }),
      game(4, "2D" .. ("1D"):rep(16), { 1, 2 }, { 2, 1 }),
    },
    needs = "times-from-the-start",
  },
}

---@type gridpuzzle.Card
return {
  rules = rules,
  label = function(step) return step.time .. " s" end,
  answer_in = function(output) return words.last_number(output, 0) end,
}
