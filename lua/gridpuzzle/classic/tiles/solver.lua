-- A wall of tiles with its options, from which searches are made.
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.classic.tiles"

---@class gridpuzzle.TilesOptions: gridpuzzle.Limits
---@field start? integer Tile 1 unless given.
---@field goal? integer The last tile unless given.
---@field match? fun(from: integer, to: integer): boolean? May one step from this half to that one?
---@field cost? fun(from: integer, to: integer): number The price of such a step.

---@class gridpuzzle.TilesResult
---@field status "solved"|"partial"|"limit"
---@field path? integer[]
---@field length? integer The tiles on the path, both ends included.
---@field cost? number
---@field limit? "moves"|"states"|"memory"|"seconds"
---@field states integer The tiles visited.

---@class gridpuzzle.TilesSolver
---@field board gridpuzzle.TilesBoard
---@field options gridpuzzle.TilesOptions
---@field start integer
---@field goal integer
---@field matches? string
---@field costs? string
local Solver = {}
Solver.__index = Solver

local WHOLE = options.integer(1, math.maxinteger)
local OPTIONS = options.with_limits {
  start = WHOLE,
  goal = WHOLE,
  match = options.typed "function",
  cost = options.typed "function",
}

---@param caller string
---@param input string|gridpuzzle.TilesLevel
---@param given? gridpuzzle.TilesOptions
---@param read fun(caller: string, input: any): gridpuzzle.TilesBoard?, string?
---@return gridpuzzle.TilesSolver?
---@return string? message
function Solver.open(caller, input, given, read)
  given = options.check(caller, given, OPTIONS)
  local board, message = read(caller, input)
  if not board then return nil, message end
  local start = math.floor(given.start or 1)
  local goal = math.floor(given.goal or board.count)
  if math.max(start, goal) > board.count then
    local name = start > board.count and "start" or "goal"
    return nil, ("%s: there is no tile %d; the last is %d"):format(name, given[name], board.count)
  end
  local solver = { board = board, options = given, start = start, goal = goal }
  if given.match or given.cost then
    solver.matches, solver.costs = require("gridpuzzle.classic.tiles.answers").ask(board, given)
  end
  return setmetatable(solver, Solver), nil
end

---@return gridpuzzle.core.Tiles? search Nil if there is no memory.
function Solver:search()
  local board = self.board
  local given = self.options
  return core.tiles(
    board.rows,
    board.cols,
    board.halves,
    self.start,
    self.goal,
    self.matches,
    self.costs,
    given.max_moves,
    given.max_states,
    given.max_memory or options.DEFAULT_MEMORY
  )
end

---A sum of costs as the user sees it: nil without the option, and an integer if it is whole.
---@param sum number
---@return number?
function Solver:cost(sum) return self.costs and (math.tointeger(sum) or sum) end

---@param search? gridpuzzle.core.Tiles
---@param states integer
---@param ending string
---@return gridpuzzle.TilesResult
function Solver:result(search, states, ending)
  if not search or ending ~= "solved" and ending ~= "partial" then
    return { status = "limit", limit = ending, states = states }
  end
  local path, cost = search:path()
  return { status = ending, length = #path, path = path, cost = self:cost(cost), states = states }
end

---@param input string|gridpuzzle.TilesLevel
---@param given? gridpuzzle.TilesOptions
---@return gridpuzzle.TilesResult?
---@return string? message
function Solver.solve(input, given)
  local began = clock.now()
  local solver, message = Solver.open("solve_tiles", input, given, parse.board)
  if not solver then return nil, message end
  local search <close> = solver:search()
  if not search then return solver:result(nil, 0, "memory") end
  local states = 0
  local deadline = began + (solver.options.max_seconds or math.huge)
  local function work()
    local ending
    states, ending = search:run()
    return ending
  end
  local ending = clock.left(deadline) > 0 and clock.run_until(deadline, work)
  return solver:result(search, states, ending or "seconds")
end

return Solver
