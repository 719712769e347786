-- Ways to make a snake game smaller, boldest first.
local inputs = require "gridpuzzle.classic.snake.inputs"
local lists = require "gridpuzzle.base.lists"

---@param size integer
---@param apples integer[][]
---@param turns table[]
---@return table? game if it is within the judge's bounds
local function build(size, apples, turns)
  if size < 2 or #turns == 0 then return nil end
  for index, turn in ipairs(turns) do
    if turn[1] <= (index > 1 and turns[index - 1][1] or 0) then return nil end
  end
  return { size = size, apples = inputs.allowed_apples(size, apples), turns = turns }
end

---@param turns table[]
---@param first integer
---@param seconds integer
---@return table[] turns with those from `first` on that much earlier
local function hasten(turns, first, seconds)
  return lists.map(
    turns,
    function(turn, index) return index < first and turn or { turn[1] - seconds, turn[2] } end
  )
end

---Closes up rows (axis 1) or columns (axis 2) `first` to `last`. The route keeps its shape.
---@param game table
---@param axis 1|2
---@param first integer
---@param last integer
---@return table?
local function squeeze(game, axis, first, last)
  local function moved(cell)
    local result = { cell[1], cell[2] }
    result[axis] = cell[axis] - math.max(0, math.min(cell[axis], last) - first + 1)
    return result
  end
  local track = inputs.track(game.turns, game.turns[#game.turns][1])
  local from, time = { 1, 1 }, 0
  local turns = lists.map(game.turns, function(turn)
    local to = moved(track[turn[1]])
    time, from = time + math.abs(to[1] - from[1]) + math.abs(to[2] - from[2]), to
    return { time, turn[2] }
  end)
  return build(game.size, lists.map(game.apples, moved), turns)
end

---@param game table
---@param offer fun(smaller: table?)
return function(game, offer)
  local size, apples, turns = game.size, game.apples, game.turns
  for first, last in lists.spans(1, #turns) do
    local rest = lists.without(turns, first, last)
    local seconds = turns[last][1] - (first > 1 and turns[first - 1][1] or 0)
    offer(build(size, apples, hasten(rest, first, seconds)))
    offer(build(size, apples, rest))
  end
  for first, last in lists.spans(1, #apples) do
    offer(build(size, lists.without(apples, first, last), turns))
  end
  for cut in lists.halvings(size - 2) do
    offer(build(size - cut, apples, turns))
  end
  for first, last in lists.spans(2, size) do
    offer(squeeze(game, 1, first, last))
    offer(squeeze(game, 2, first, last))
  end
  for index, turn in ipairs(turns) do
    for seconds in lists.halvings(turn[1] - (index > 1 and turns[index - 1][1] or 0) - 1) do
      offer(build(size, apples, hasten(turns, index, seconds)))
    end
  end
end
