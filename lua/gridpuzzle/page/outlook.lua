-- What a page may say of the way from a position to a win.
local steps = require "gridpuzzle.engine.steps"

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
  local found = result.moves and result or result.best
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

---A move that is on offer and does the same, since people may spell one in other ways.
---@param game gridpuzzle.Game
---@param step gridpuzzle.Step
---@return string?
local function offered_as(game, step)
  local same
  for _, move in ipairs(game:attempts(step.from)) do
    if move == step.move then return move end
    local reached = not same and game:attempt(step.from, move) or nil
    if reached ~= nil and game:key(reached) == game:key(step.state) then same = move end
  end
  return same
end

---The level's own `solution:`, if it has one that wins.
---@param game gridpuzzle.Game
---@return gridpuzzle.Outlook?
function outlook.intended(game)
  local text = game.level and game.level.properties.solution
  if not text then return nil end
  local moves = {}
  local cost = 0
  for step in steps.of_replay("solution", game, game.start, text) do
    if step.result then
      if step.result.status ~= "solved" then return nil end
    else
      local move = offered_as(game, step)
      if not move then return nil end
      table.insert(moves, move)
      cost = cost + game:cost(step.from, move)
    end
  end
  return { status = "solved", moves = moves, cost = game.has_costs and cost or nil }
end

---The best that is known of a level's start.
---@param game gridpuzzle.Game
---@param result gridpuzzle.Result
---@return gridpuzzle.Outlook
function outlook.of_start(game, result)
  local found = outlook.of_result(result)
  local own = result.status == "limit" and outlook.intended(game)
  if not own then return found end
  if found.moves and (found.cost or #found.moves) <= (own.cost or #own.moves) then return found end
  return own
end

return outlook
