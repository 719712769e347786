-- The judge's six problems: which puzzle each poses, and how its answer is printed.
local gp = require "gridpuzzle"

local problems = {}

---@class gridpuzzle.Problem
---@field number string
---@field puzzle "snake"|"marbles"|"tiles"
---@field max_moves? number The judge's own limit, past which a board counts as impossible.
---@field prints "time"|"verdict"|"length"|"moves"|"path"

---@type gridpuzzle.Problem[]
local ALL = {
  { number = "3190", puzzle = "snake", prints = "time" },
  { number = "13459", puzzle = "marbles", prints = "verdict", max_moves = 10 },
  { number = "13460", puzzle = "marbles", prints = "length", max_moves = 10 },
  { number = "15644", puzzle = "marbles", prints = "moves", max_moves = 10 },
  { number = "15653", puzzle = "marbles", prints = "length", max_moves = math.huge },
  { number = "5213", puzzle = "tiles", prints = "path" },
}

problems.CHOICES = "3190 (or snake), 13459 (or marbles), 13460, 15644, 15653, or 5213 (or tiles)"

---A puzzle's name stands for its first problem.
---@param name string
---@return gridpuzzle.Problem?
---@return string? message
function problems.find(name)
  for _, problem in ipairs(ALL) do
    if name == problem.number or name == problem.puzzle then return problem end
  end
  return nil, ("unknown problem '%s': choose %s"):format(name, problems.CHOICES)
end

---One of the files that each puzzle's folder here has.
---@param problem gridpuzzle.Problem
---@param name "level"|"cases"|"mistakes"|"smaller"|"judge"
---@return any
function problems.part(problem, name)
  return (require(("gridpuzzle.judge.%s.%s"):format(problem.puzzle, name)))
end

---The library's options for a problem: the user's limits, within the judge's.
---@param problem { max_moves: number? }
---@param limits? gridpuzzle.Limits
---@return table
function problems.options(problem, limits)
  local options = {}
  for name, value in pairs(limits or {}) do
    options[name] = value
  end
  if problem.max_moves then
    options.max_moves = math.min(problem.max_moves, options.max_moves or math.huge)
  end
  return options
end

---@param problem gridpuzzle.Problem
---@param input string|table
---@param limits? gridpuzzle.Limits
---@return table? result
---@return string? message
function problems.solve(problem, input, limits)
  return gp["solve_" .. problem.puzzle](input, problems.options(problem, limits))
end

---Says which limit, other than the judge's own, left a result without an answer.
---@param problem gridpuzzle.Problem
---@param result table
---@param limits gridpuzzle.Limits
---@return string?
function problems.cut_short(problem, result, limits)
  if result.status ~= "limit" then return nil end
  local judges = problem.max_moves ~= math.huge and problem.max_moves
  if result.limit == "moves" and judges and (limits.max_moves or judges) >= judges then
    return nil
  end
  return ("no answer within the limit on %s: raise --max-%s"):format(result.limit, result.limit)
end

---Nearly twice as quick as `table.concat`, which makes a string of each number.
---@param numbers integer[]
---@return string
local function join(numbers)
  local parts, batch = {}, 1000
  for first = 1, #numbers, batch do
    local last = math.min(first + batch - 1, #numbers)
    local format = ("%d"):rep(last - first + 1, " ")
    parts[#parts + 1] = format:format(table.unpack(numbers, first, last))
  end
  return table.concat(parts, " ")
end

---The judge's output for a result.
---@param problem gridpuzzle.Problem
---@param result table
---@return string
function problems.output(problem, result)
  local prints = problem.prints
  if prints == "time" then return result.time .. "\n" end
  if prints == "path" then return ("%d\n%s\n"):format(result.length, join(result.path)) end
  if prints == "verdict" then return result.status == "solved" and "1\n" or "0\n" end
  if result.status ~= "solved" then return "-1\n" end
  if prints == "length" then return result.length .. "\n" end
  return ("%d\n%s\n"):format(result.length, table.concat(result.moves))
end

return problems
