-- Drives the core's queue and store with rules in Lua.
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

local now, count_distinct = clock.now, core.count_distinct

local MOST_CHECKED = 64

---@class gridpuzzle.DefinedDriver: gridpuzzle.Driver
---@field game gridpuzzle.DefinedGame
---@field by_cost boolean
---@field checked table<string[], true> Lists of moves that were found in order during this slice.
---@field checked_count integer
---@field depths table<integer, integer> Kept only while narrating.
local Driver = {}
Driver.__index = Driver

---@param game gridpuzzle.DefinedGame
---@param name "cost"|"heuristic"
---@param value any
---@return number
local function checked_amount(game, name, value)
  if not options.amount(value) or value == math.huge and name == "cost" then
    callback.blame(game.rules[name], name, quote(value) .. ", not a finite number, 0 or more")
  end
  return value
end

---@param game gridpuzzle.DefinedGame
---@param state any
---@param move string
---@return number
local function cost_of(game, state, move)
  if not game.rules.cost then return 1 end
  return checked_amount(game, "cost", game.rules.cost(core.plain_copy(state), move, game.data))
end

---Stores a state that a move reached, and returns its id if that is news.
---@param state any
---@param cost number
---@return integer?
function Driver:arrive(state, cost)
  local game, handle = self.game, self.handle
  local id = handle:offer(state, cost)
  if not id then return nil end
  if not self.by_cost then
    if game:won(state) then handle:accept(id) end
    return id
  end
  local heuristic, bound = game.rules.heuristic, 0
  if heuristic then
    bound = checked_amount(game, "heuristic", heuristic(core.plain_copy(state), game.data))
  end
  if bound < math.huge then handle:queue(id, bound) end
  return id
end

---Expands one position, with every check. False once the search has ended.
---@param tell? fun(step: table)
---@return boolean
function Driver:expand(tell)
  local game, handle = self.game, self.handle
  local from, state = handle:take()
  if not from then return false end
  if self.by_cost and not handle:test_goal(game:won(state)) then return true end
  local depth = tell and self.depths[from] + 1
  for _, move in ipairs(game:attempts(state)) do
    local reached, reason = game:attempt(state, move)
    local id = reached ~= nil and self:arrive(reached, cost_of(game, state, move))
    if tell then
      local running = handle:status() == "running"
      local step = { from = state, move = move, depth = depth, state = reached or state }
      step.event, step.reason = id and "visit" or "reject", not id and (reason or "seen") or nil
      if id then self.depths[id] = depth end
      if id or running then tell(step) end
      if not running then break end
    end
  end
  if tell and not self.by_cost then self.depths[from] = nil end
  return true
end
Driver.narrate = Driver.expand

---Many rules hand out the same few lists again and again, so those are checked once in a slice.
---@param moves any What the rules gave for a position.
---@param id integer
---@return string[]
function Driver:checked_moves(moves, id)
  if not count_distinct(moves) then return self.game:attempts(self.handle:state(id)) end
  if self.checked_count < MOST_CHECKED then
    self.checked[moves], self.checked_count = true, self.checked_count + 1
  end
  return moves
end

---As `expand` for `count` positions, where there are no costs. It is the hot loop of `gp.define`,
---so it leaves nonsense to be named by the slow path, and copies no state that cannot change.
---@param count integer
---@return boolean
function Driver:expand_quickly(count)
  local game, handle = self.game, self.handle
  local moves_of, apply, won, data = game.rules.moves, game.rules.apply, game.rules.won, game.data
  local take, offer, fetch, checked = handle.take, handle.offer, handle.state, self.checked
  for _ = 1, count do
    local from, state, mutable, previous = take(handle)
    if not from then return false end
    local moves = moves_of(state, data)
    if not checked[moves] then moves = self:checked_moves(moves, from) end
    for index = 1, #moves do
      local reached = apply(mutable and fetch(handle, from) or state, moves[index], data)
      if reached and reached ~= previous then
        local id, fault, is_table = offer(handle, reached)
        if id then
          -- `apply` may have returned a table that it keeps, which is not for `won` to change.
          local answer = won(is_table and fetch(handle, id) or reached, data)
          if answer and callback.is_win(won, "won", answer) then handle:accept(id) end
        elseif fault then
          callback.blame(game.rules.apply, "apply", "a state that holds " .. fault)
        end
      end
    end
  end
  return true
end

function Driver:advance(seconds)
  local count = 1
  self.checked, self.checked_count = {}, 0
  clock.run_until(clock.deadline(seconds), function()
    if not self.handle:prepare() then return false end
    local began = now()
    local more = self.by_cost and self:expand() or not self.by_cost and self:expand_quickly(count)
    -- Look at the clock less often only while the rules prove quick.
    count = now() - began < 1e-4 and count * 2 or 1
    return not more
  end)
end

function Driver:solution(ids)
  local game, moves, total = self.game, {}, 0
  for index = 2, #ids do
    local state, target = self.handle:state(ids[index - 1]), game:key(self.handle:state(ids[index]))
    local least = math.huge
    for _, move in ipairs(game:attempts(state)) do
      local reached = game:attempt(state, move)
      local cost = reached ~= nil and game:key(reached) == target and cost_of(game, state, move)
      if cost and cost < least then
        moves[index - 1], least = move, cost
      end
    end
    if least == math.huge then
      callback.blame(
        game.rules.apply,
        "apply",
        "another state when asked again; rules must be pure"
      )
    end
    total = total + least
  end
  return moves, game.rules.cost and total
end

---@param game gridpuzzle.DefinedGame
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Driver?
return function(game, from, settings)
  local by_cost = not settings.records_graph and (game.rules.cost or game.rules.heuristic) ~= nil
  local memory = settings.max_memory or options.DEFAULT_MEMORY
  local handle = core.lua_search(
    by_cost,
    settings.records_graph,
    settings.max_moves,
    settings.max_states,
    memory
  )
  if not handle then return nil end
  local driver = { game = game, handle = handle, by_cost = by_cost, depths = { 0 } }
  setmetatable(driver, Driver):arrive(from, 0)
  return driver
end
