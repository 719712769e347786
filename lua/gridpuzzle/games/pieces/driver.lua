-- Lets the core search a board, and answers what only Lua can: a win predicate, a rule's error.
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"

local now = clock.now
local USE_FAST_LOOPS, USE_PRUNING = core.constants.USE_FAST_LOOPS, core.constants.USE_PRUNING

---@class gridpuzzle.Visited
---@field state string The search may have swapped like kinds in its own copy.
---@field depth integer
---@field expanded? boolean

---@class gridpuzzle.PieceDriver: gridpuzzle.Driver
---@field game gridpuzzle.PieceGame
---@field from string
---@field records_graph? boolean
---@field visited? table<integer, gridpuzzle.Visited> Kept only while narrating.
local Driver = {}
Driver.__index = Driver

---@param deadline number Positions that are left then wait for the next slice, if one comes.
function Driver:answer(deadline)
  local game, handle = self.game, self.handle
  for count = 1, game.spec.win.when and math.maxinteger or 0 do
    local id = handle:candidate()
    if not id then break end
    if game:approves(handle:state(id)) then handle:accept(id) end
    if count % 4 == 0 and now() >= deadline and handle:status() == "running" then return end
  end
  local status, _, stuck = handle:status()
  if status ~= "suspended" then return end
  -- Making the same moves here raises the rule's own error.
  local state = handle:state(stuck --[[@as integer]])
  for _, move in ipairs(game:attempts(state)) do
    game:attempt(state, move)
  end
  error("a rule failed in the search, and not when asked again", 0)
end

function Driver:advance(seconds)
  -- A map may be swept after any slice, and must know all its wins by then.
  local deadline = self.records_graph and math.huge or clock.deadline(seconds)
  self.handle:run(seconds)
  self:answer(deadline)
end

---What one move came to in the pass that the core has just made; nothing if it was another's.
---@param here gridpuzzle.Visited
---@param move string
---@param delta integer
---@param known integer How many positions there were before.
---@return table? step
---@return integer? id If it is new.
function Driver:step_of(here, move, delta, known)
  local handle = self.handle
  local reached, reason = self.game:attempt(here.state, move)
  local step = { event = "reject", from = here.state, move = move, depth = here.depth + 1 }
  local bound = reached and handle:bound(reached)
  step.state, step.reason = reached or here.state, reason or not bound and "hopeless" or nil
  if not bound then return not here.expanded and step or nil end
  local id = 1 + bound - handle:bound(here.state) == delta and handle:find(reached)
  if not id then return nil end
  if id <= known or self.visited[id] then
    step.reason = "seen"
    return step
  end
  step.event, self.visited[id] = "visit", { state = step.state, depth = step.depth }
  return step, id
end

function Driver:narrate(tell)
  local handle = self.handle
  self.visited = self.visited or { { state = self.from, depth = 0 } }
  local _, known = handle:status()
  local from, delta = handle:step(), handle:delta()
  self:answer(math.huge)
  if not from then return end
  local here, winner = self.visited[from], select(3, handle:status())
  for _, move in ipairs(self.game:attempts(here.state)) do
    local step, id = self:step_of(here, move, delta, known)
    if step then tell(step) end
    if id and id == winner then break end
  end
  -- With a lower bound a position is expanded at deltas 0, 1 and 2; without, at 1 alone.
  if delta == 2 or delta == 1 and not here.expanded then self.visited[from] = nil end
  here.expanded = true
end

function Driver:solution(ids)
  local moves, state = {}, self.records_graph and self.handle:state(ids[1]) or self.from
  for index = 2, #ids do
    local code
    code, state = self.handle:retrace(state, ids[index])
    moves[index - 1] = self.game:move_name(code)
  end
  return moves
end

---@param game gridpuzzle.PieceGame
---@param from string
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Driver?
return function(game, from, settings)
  local handle = core.piece_search(
    game.board,
    from,
    settings.shortcuts or settings.records_graph and USE_FAST_LOOPS or USE_FAST_LOOPS | USE_PRUNING,
    settings.threads or 0,
    settings.records_graph,
    settings.max_moves,
    settings.max_states,
    settings.max_memory or options.DEFAULT_MEMORY
  )
  return handle
    and setmetatable(
      { game = game, handle = handle, from = from, records_graph = settings.records_graph },
      Driver
    )
end
