-- What a page may say of the way from a position to a win.
local costs = require "gridpuzzle.engine.costs"
local intended = require "gridpuzzle.tools.intended"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"

---@class gridpuzzle.Outlook
---@field status "solved"|"unsolvable"|"unknown"
---@field moves? string[] The best solution that is known.
---@field cost? number Its cost, where the rules give costs.
---@field shortest? boolean It is proved that none is shorter, or with costs cheaper.
---@field limit? string The one that stopped the last search.
---@field done? boolean No more will be learned.

local outlook = {}

---@param result gridpuzzle.Result
---@return gridpuzzle.Outlook
function outlook.of_result(result)
  if result.status == "unsolvable" then return { status = "unsolvable", done = true } end
  local found = costs.known(result)
  if not found then return { status = "unknown", limit = result.limit } end
  local shortest = result.status == "solved" and result.shortest ~= false
  return {
    status = "solved",
    moves = found.moves,
    cost = found.cost,
    shortest = shortest,
    done = shortest,
  }
end

---The move on offer that does the same as a legal one, which people may spell in other ways.
---@param game gridpuzzle.Game
---@param state any
---@param move string
---@return string?
local function offered_as(game, state, move)
  local offered = game:attempts(state)
  if options.set_of(offered)[move] then return move end
  local wanted = game:key((game:apply(state, move)))
  for _, other in ipairs(offered) do
    local reached = game:attempt(state, other)
    if reached ~= nil and game:key(reached) == wanted then return other end
  end
end

---A level's own `solution:`, if it wins, in moves that a page has. Call it before any search.
---@param puzzle gridpuzzle.Puzzle
---@return gridpuzzle.Solution?
function outlook.intended(puzzle)
  local solution = intended.try(puzzle)
  if not solution then return nil end
  local game, state = puzzles.open("solution", puzzle)
  local moves = {}
  for index, move in ipairs(solution.moves) do
    moves[index] = offered_as(game, state, move)
    if not moves[index] then return nil end
    state = game:apply(state, move)
  end
  return costs.solution(game, game.start, moves)
end

return outlook
