-- Lets the core search a board, and answers what only Lua can: a win predicate, a rule's error.
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"

local now = clock.now
local USE_FAST_LOOPS = core.constants.USE_FAST_LOOPS
local USE_PRUNING = core.constants.USE_PRUNING

---@class gridpuzzle.PieceDriver: gridpuzzle.Driver
---@field handle gridpuzzle.core.PieceSearch
---@field game gridpuzzle.PieceGame
---@field from string
---@field records_graph? boolean
local Driver = { is_best_first = false }
Driver.__index = Driver

---Puts the positions that meet the rest of the goal to the rules' predicate.
---@param deadline number Positions that are left then wait for the next slice, if one comes.
function Driver:judge_candidates(deadline)
  local handle = self.handle
  local count = 0
  for id in handle.candidate, handle do
    if self.game:approves(handle:state(id)) then handle:accept(id) end
    count = count + 1
    if count % 4 == 0 and now() >= deadline and handle:status() == "running" then return end
  end
end

---@param deadline number
function Driver:answer(deadline)
  local game = self.game
  if game.spec.win.when then self:judge_candidates(deadline) end
  local status, _, stuck = self.handle:status()
  if status ~= "suspended" then return end
  -- Making the same moves here raises the rule's own error.
  local state = self.handle:state(stuck --[[@as integer]])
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

function Driver:step()
  local from = self.handle:step()
  self:answer(math.huge)
  return from
end

function Driver:is_hopeless(state) return self.handle:is_hopeless(state) end

function Driver:solution(ids)
  local moves = {}
  local state = self.records_graph and self.handle:state(ids[1]) or self.from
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
  local records_graph = settings.records_graph
  local safe_shortcuts = records_graph and USE_FAST_LOOPS or USE_FAST_LOOPS | USE_PRUNING
  local handle = core.piece_search(
    game.board,
    from,
    settings.finds and "finder" or "layers",
    settings.shortcuts or safe_shortcuts,
    settings.threads or 0,
    records_graph,
    settings.max_moves,
    settings.max_states,
    settings.max_memory or options.DEFAULT_MEMORY
  )
  if not handle then return nil end
  if settings.placements then handle:add_placements(settings.placements) end
  return setmetatable(
    { game = game, handle = handle, from = from, records_graph = records_graph },
    Driver
  )
end
