-- Tries `interchangeable` on one position: swapping two of its kinds must change no answer.
local states = require "gridpuzzle.games.grid.states"

local ENTRY = states.ENTRY

---A state in which each of two kinds has become the other.
---@param world gridpuzzle.World
---@param state string
---@param a integer A place in `interchangeable`.
---@param b integer
---@return string
local function swapped(world, state, a, b)
  -- Like parts of these kinds are numbered side by side.
  local shifts = { [a] = b - a, [b] = a - b }
  local entries = {}
  for at = 1, #state, ENTRY:packsize() do
    local slot, id = ENTRY:unpack(state, at)
    local member = world.indexes[slot] and world.spec.members[world.values.list[id].kind]
    entries[#entries + 1] = ENTRY:pack(slot, id + (shifts[member] or 0))
  end
  return table.concat(entries)
end

---Where the moves from a state lead, and at what least cost.
---@param game gridpuzzle.GridGame
---@param state string
---@return table<string, number>
local function successors(game, state)
  local costs = {}
  for _, outcome in ipairs((game:outcomes(state))) do
    local reached = outcome.state
    if reached then costs[reached] = math.min(outcome.cost, costs[reached] or math.huge) end
  end
  return costs
end

---@param game gridpuzzle.GridGame
---@param state string
---@param a integer
---@param b integer
---@return string?
local function compare(game, state, a, b)
  local other = swapped(game.world, state, a, b)
  local is_won = game:won(state)
  if game:won(other) ~= is_won then return "win" end
  if is_won then return nil end
  local unmatched = successors(game, other)
  for reached, cost in pairs(successors(game, state)) do
    local twin = swapped(game.world, reached, a, b)
    if math.abs((unmatched[twin] or math.huge) - cost) > 1e-9 * cost then return "move" end
    unmatched[twin] = nil
  end
  return next(unmatched) and "move"
end

---@param game gridpuzzle.GridGame
---@param state string
---@return string? name The rule that tells them apart.
return function(game, state)
  local world = game.world
  if game.forbidden then return nil end
  -- A level need know only of the kinds that it begins with.
  local present = {}
  for _, value in pairs((states.contents(world, game.start))) do
    local member = world.spec.members[value.kind]
    if member then present[member] = true end
  end
  local first = next(present)
  if not first then return nil end
  for member in next, present, first do
    local name = compare(game, state, first, member)
    if name then return name end
  end
end
