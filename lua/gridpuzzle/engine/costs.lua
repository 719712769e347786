-- Which of two solutions is better: the cheaper where moves have costs, and else the shorter.
local costs = {}

---@class gridpuzzle.Solution
---@field moves string[]
---@field length integer
---@field cost? number

-- Sums in another order round otherwise. The core's graph of moves allows as much.
local ROUNDING = 1e-12
local MOST_ROUNDING = 0.25

---@param a number
---@param b number
---@return boolean
function costs.is_less(a, b) return a + math.min(a * ROUNDING, MOST_ROUNDING) < b end

---@param a number
---@param b number
---@return boolean
function costs.are_equal(a, b) return not costs.is_less(a, b) and not costs.is_less(b, a) end

---What a search makes as small as it can.
---@param solution gridpuzzle.Solution|gridpuzzle.Result
---@return number
function costs.of(solution)
  return solution.cost or solution.length --[[@as integer]]
end

---A result's solution, or the best that it knows of.
---@param result gridpuzzle.Result
---@return gridpuzzle.Solution?
function costs.known(result)
  if result.moves then
    return { moves = result.moves, length = result.length, cost = result.cost }
  end
  return result.best
end

---Makes a solution the `best` of a search that a limit stopped, unless that knows one as good.
---@param result gridpuzzle.Result
---@param solution? gridpuzzle.Solution
function costs.offer(result, solution)
  if result.status ~= "limit" or not solution then return end
  if not result.best or costs.is_less(costs.of(solution), costs.of(result.best)) then
    result.best = solution
  end
end

---@param game gridpuzzle.Game
---@param state any
---@param moves string[] Legal ones.
---@return gridpuzzle.Solution
function costs.solution(game, state, moves)
  local solution = { moves = moves, length = #moves }
  if not game.has_costs then return solution end
  local total = 0
  for _, move in ipairs(moves) do
    total = total + game:cost(state, move)
    state = game:apply(state, move)
  end
  solution.cost = math.tointeger(total) or total
  return solution
end

return costs
