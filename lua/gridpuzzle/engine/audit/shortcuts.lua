-- Tries the shortcuts that rules declare: `heuristic`, `unsolvable` and `interchangeable`. One that
-- is seen to be false is set aside for good.
local costs = require "gridpuzzle.engine.costs"
local quote = require("gridpuzzle.base.text").quote

local shortcuts = {}

local ROUNDING = 1e-9
local SWAPS_TRIED = 16 -- positions
-- A trial may take this much effort, or else this many positions.
local TRIAL_EFFORT = 60000
local TRIAL_STATES = 2000

---@param cost number
---@param other number
---@return boolean
local function exceeds(cost, other) return cost > other + ROUNDING * (other + 1) end

---@param game gridpuzzle.Game
---@param state any
local function try_swaps(game, state)
  local name = game:trusts "interchangeable" and game:tells_apart(state)
  if not name then return end
  game.audit:set_aside("interchangeable", game:callbacks()[name], name .. " tells pieces apart")
end

---No shortcut may contradict a way to win.
---@param game gridpuzzle.Game
---@param from any
---@param moves string[]
function shortcuts.check_path(game, from, moves)
  local audit = game.audit ---@cast audit -nil
  local states = { from }
  for index, move in ipairs(moves) do
    states[index + 1] = game:attempt(states[index], move)
    if states[index + 1] == nil then return end
  end
  try_swaps(game, states[#states])
  if not game:won(states[#states]) then return end
  audit.has_won = true
  local reason = game:trusts "unsolvable" and game:unsolvable(from)
  if reason then
    local evidence = ("unsolvable returned %s for a position that can be won"):format(quote(reason))
    audit:set_aside("unsolvable", audit.shortcuts.unsolvable, evidence)
  end
  local left = 0
  for index = #states, 1, -1 do
    if not game:trusts "heuristic" then break end
    if moves[index] then left = left + game:cost(states[index], moves[index]) end
    local estimate = game:lower_bound(states[index])
    if exceeds(estimate, left) then
      local evidence = "heuristic returned %.14g where %.14g is enough to win"
      audit:set_aside("heuristic", audit.shortcuts.heuristic, evidence:format(estimate, left))
    end
  end
end

---@param audited gridpuzzle.Audited
function shortcuts.check(audited)
  local game = audited.game
  if audited.moves then shortcuts.check_path(game, audited.from, audited.moves) end
  if not (audited.is_early and audited.handle and game:trusts "interchangeable") then return end
  local _, count = audited.handle:status()
  for id = 1, count, (count - 1) // SWAPS_TRIED + 1 do
    try_swaps(game, audited.handle:state(id))
  end
end

---A result that rests on a shortcut is tried against a search that takes none, as far as a small
---share of the work allows.
---@param game gridpuzzle.Game
---@param result gridpuzzle.Result
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Settings? trial The limits of that search, if there is to be one.
function shortcuts.trial(game, result, settings)
  local audit = game.audit ---@cast audit -nil
  local is_searched = not result.reason
  local swaps = is_searched and game:trusts "interchangeable"
  local rests = swaps or game:trusts(is_searched and "heuristic" or "unsolvable")
  if not rests or result.length == 0 or result.shortest == false then return nil end
  local most = math.max(TRIAL_EFFORT // game.effort, TRIAL_STATES)
  if swaps and result.status == "unsolvable" and not audit.has_won then
    -- Swapping may have hidden every win, and only a win can show that it has not.
    most = settings.max_states or math.huge
  elseif audit.allowance <= 0 then
    return nil
  end
  local trial = { max_states = most, max_memory = settings.max_memory, threads = settings.threads }
  if result.length and not result.cost then trial.max_moves = result.length - 1 end
  if not trial.max_moves then trial.max_moves = settings.max_moves end
  return trial
end

---@param game gridpuzzle.Game
---@param from any
---@param result gridpuzzle.Result
---@param trial gridpuzzle.Result
function shortcuts.compare(game, from, result, trial)
  local audit = game.audit ---@cast audit -nil
  local trusted = audit.shortcuts
  audit.allowance = audit.allowance - trial.states * game.effort
  if not trial.moves then return end
  shortcuts.check_path(game, from, trial.moves)
  local is_beaten = result.status == "unsolvable" or result.limit == "moves"
  if result.moves then is_beaten = exceeds(costs.of(result), costs.of(trial)) end
  if is_beaten and audit.shortcuts == trusted then
    audit:set_aside("interchangeable", game:callbacks().move, "swapping hides a solution")
  end
end

return shortcuts
