local Problem = require "gridpuzzle.classic.tiles.problem"
local now = require("gridpuzzle.core").now
local parse = require "gridpuzzle.classic.tiles.parse"

---@param input string|gridpuzzle.TilesLevel
---@param given? gridpuzzle.TilesOptions
---@return gridpuzzle.TilesResult?
---@return string? message
return function(input, given)
  local began = now()
  local problem, message = Problem.open("solve_tiles", input, given, parse.board)
  if not problem then return nil, message end
  local search <close> = problem:search()
  if not search then return problem:result(nil, 0, "memory") end
  local states, max_seconds = 0, problem.options.max_seconds or math.huge
  while now() - began < max_seconds do
    local ending
    states, ending = search:run()
    if ending then return problem:result(search, states, ending) end
  end
  return problem:result(search, states, "seconds")
end
