-- Lets the core search on the trees, and teaches it each branch that it finds missing.
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"
local runs = require "gridpuzzle.games.grid.runs"

---@class gridpuzzle.GridDriver: gridpuzzle.Driver
---@field handle gridpuzzle.core.GridSearch
---@field game gridpuzzle.GridGame
---@field world gridpuzzle.World
---@field tree_bytes number The most that the trees may take.
---@field from string
---@field swaps boolean The search keeps positions with their interchangeable kinds swapped.
---@field earlier_runs integer Those of Lua, before this search.
---@field reviewed_at integer The count of runs at which to ask whether learning pays.
---@field guide? gridpuzzle.Guide For the finder.
---@field bounded? integer The values up to this one have their lower bounds.
local Driver = {}
Driver.__index = Driver

-- Any rule may need this many runs of Lua, about two seconds' worth, and so many more for a cell.
local PATIENT_RUNS = 200000
local RUNS_PER_CELL = 32

---Asks the heuristic about each value that is new, on every cell.
function Driver:give_bounds()
  local world = self.world
  while self.bounded and self.bounded < #world.values.list do
    local value = world.values.list[self.bounded + 1]
    local bounds = {}
    for slot = 0, world.values.cells - 1 do
      bounds[slot + 1] = world:bound(world:cell_of(slot), value, self.game.level)
    end
    self.handle:set_bounds(value.id, bounds)
    self.bounded = value.id
  end
end

---@param rule gridpuzzle.Rule
---@param cases string
function Driver:warn_slow(rule, cases)
  local advice = "%s has %s, so the search runs at the speed of Lua; "
    .. "split it into steps that each look at a few cells"
  self.world.spec.audit:warn("trees", rule.run, advice, rule.name, cases)
end

---If a missing branch has suspended the search, teaches it and resumes.
---@param seconds? number After about this long, the rest is left for the next suspension.
---@return boolean was_suspended
function Driver:teach(seconds)
  local handle = self.handle
  local root, spare_bytes, state = handle:missed()
  if not root then return false end
  local most_bytes = math.min(self.tree_bytes, spare_bytes)
  local result, costliest = runs.teach(self.world, state, root, most_bytes, clock.deadline(seconds))
  if result == nil then
    ---@cast costliest -nil
    local advice = "%s has more cases than fit in memory, from one position"
    self.world.spec.audit:warn("room", costliest.run, advice, costliest.name)
    handle:give_up()
  elseif costliest and self.tree_bytes <= spare_bytes then
    self:warn_slow(costliest, "more cases than fit in memory")
  elseif self.world.runs > self.reviewed_at then
    self.reviewed_at = self.world.runs + PATIENT_RUNS
    if self.world.runs - self.earlier_runs > select(2, handle:status()) then
      self:warn_slow(self.world.interner:costliest(), "a new case at nearly every position")
    end
  end
  handle:resume()
  return true
end

function Driver:advance(seconds)
  clock.run_until(clock.deadline(seconds), function(slice)
    if self.guide and not self.guide:serve(self.handle, slice) then return false end
    self:give_bounds()
    self.handle:run(slice)
    return not self:teach(slice)
  end)
  self.handle:stop_threads()
end

function Driver:step()
  self:give_bounds()
  local from = self.handle:step()
  self:teach()
  return from
end

function Driver:is_hopeless(state) return self.game:lower_bound(state) == math.huge end

---The first of the cheapest moves from a state to a stored position.
---@param state string
---@param id integer
---@return gridpuzzle.Outcome? move nil only if a swap has proved false.
function Driver:move_to(state, id)
  local handle = self.handle
  local target = not self.swaps and handle:state(id) or nil
  local best
  local outcomes, counts = self.game:outcomes(state, target)
  for _, outcome in ipairs(outcomes) do
    local leads_there = not self.swaps or outcome.state and handle:find(outcome.state) == id
    if leads_there and (not best or outcome.cost < best.cost) then best = outcome end
  end
  -- Listing the moves is an error if two of them share a name.
  if best and counts[best.name] > 1 then self.game:list(state) end
  if best then return best end
  local move = self.world.spec.move
  if not self.swaps then
    error(callback.at(move, "move is not pure: it led elsewhere when made again"), 0)
  end
  self.game.audit:set_aside("interchangeable", move, "move tells pieces apart")
end

function Driver:solution(ids)
  local move_cost = self.world.spec.cost
  local state = self.swaps and self.from or self.handle:state(ids[1])
  local moves = {}
  local total = 0
  for index = 2, #ids do
    local best = self:move_to(state, ids[index])
    if not best then break end
    moves[index - 1] = best.name
    total = total + (move_cost or 1) + best.cost
    state = best.state
  end
  return moves, move_cost and (math.tointeger(total) or total)
end

---@param game gridpuzzle.GridGame
---@param from string
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Driver?
return function(game, from, settings)
  local world = game.world
  local spec = world.spec
  local memory = settings.max_memory or options.DEFAULT_MEMORY
  local is_best_first = not settings.records_graph and (game.has_costs or game:trusts "heuristic")
  local method = is_best_first and "best_first" or "layers"
  if settings.finds then method = "finder" end
  local swaps = game:trusts "interchangeable" and not settings.records_graph and not game.forbidden
  if world.core:size() + world.interner.bytes > memory / 4 then
    world.core:limit(0)
    runs.forget(world)
  end
  local handle = core.grid_search(
    world.core,
    from,
    method,
    spec.cost or nil,
    swaps,
    settings.threads or 0,
    settings.records_graph,
    settings.max_moves,
    settings.max_states,
    memory
  )
  return handle
    and setmetatable({
      game = game,
      world = world,
      from = from,
      swaps = swaps,
      handle = handle,
      tree_bytes = memory / 4,
      earlier_runs = world.runs,
      reviewed_at = world.runs + PATIENT_RUNS + RUNS_PER_CELL * world.values.cells,
      is_best_first = is_best_first,
      guide = settings.finds and require("gridpuzzle.games.grid.guide").new(game, from, memory)
        or nil,
      bounded = is_best_first and game:trusts "heuristic" and 0 or nil,
    }, Driver)
end
