-- Drives the core's queue and store with rules in Lua.
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"
local watch = require "gridpuzzle.engine.watch"

local now = clock.now
local count_distinct = core.count_distinct

local MOST_CHECKED = 64

---@class gridpuzzle.DefinedDriver: gridpuzzle.Driver
---@field handle gridpuzzle.core.LuaSearch
---@field game gridpuzzle.DefinedGame
---@field checked table<string[], true> Lists of moves that were found in order during this slice.
---@field checked_count integer
local Driver = {}
Driver.__index = Driver

---@param state any
---@param cost number Of the move that reached it.
function Driver:arrive(state, cost)
  local id = self.handle:offer(state, cost)
  if not id then return end
  if self.is_best_first then
    local bound = self.game:lower_bound(state)
    if bound < math.huge then self.handle:queue(id, bound) end
  elseif self.game:won(state) then
    self.handle:accept(id)
  end
end

function Driver:step()
  local game = self.game
  local from, state = self.handle:take()
  if not from then return nil end
  if self.is_best_first and not self.handle:test_goal(game:won(state)) then return nil end
  for _, move in ipairs(game:attempts(state)) do
    local reached = game:attempt(state, move)
    if reached ~= nil then self:arrive(reached, game:cost(state, move)) end
  end
  return from
end

function Driver:is_hopeless(state) return self.game:lower_bound(state) == math.huge end

---Many rules hand out the same few lists again and again, so those are checked once in a slice.
---@param moves any What the rules gave for a position.
---@param id integer
---@return string[]
function Driver:checked_moves(moves, id)
  if not count_distinct(moves) then return self.game:attempts(self.handle:state(id)) end
  if self.checked_count < MOST_CHECKED then
    self.checked[moves] = true
    self.checked_count = self.checked_count + 1
  end
  return moves
end

---As `step` for `count` positions, where there are no costs. It is the hot loop of `gp.define`,
---so it leaves nonsense to be named by the slow path, and copies no state that cannot change.
---@param count integer
function Driver:step_quickly(count)
  local rules = self.game.rules
  local moves_of, apply, won = rules.moves, rules.apply, rules.won
  local data = self.game.data
  local handle = self.handle
  local take, offer, fetch = handle.take, handle.offer, handle.state
  local checked = self.checked
  local _ <close> = watch.call(rules.callbacks)
  for _ = 1, count do
    local from, state, mutable, previous = take(handle)
    if not from then return end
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
          callback.blame(apply, "apply", "a state that holds " .. fault)
        end
      end
    end
  end
end

function Driver:advance(seconds)
  local count = 1
  self.checked = {}
  self.checked_count = 0
  clock.run_until(clock.deadline(seconds), function()
    if not self.handle:prepare() then return false end
    local began = now()
    if self.is_best_first or self.game.has_costs then
      self:step()
    else
      self:step_quickly(count)
    end
    -- Look at the clock less often only while the rules prove quick.
    count = now() - began < 1e-4 and count * 2 or 1
    return self.handle:status() ~= "running"
  end)
end

---The first of the cheapest moves from one stored position to another.
---@param from integer
---@param to integer
---@return string move
---@return number cost
function Driver:move_between(from, to)
  local game = self.game
  local state = self.handle:state(from)
  local target = game:key(self.handle:state(to))
  local best, least
  for _, move in ipairs(game:attempts(state)) do
    local reached = game:attempt(state, move)
    if reached ~= nil and game:key(reached) == target then
      local cost = game:cost(state, move)
      if not best or cost < least then
        best = move
        least = cost
      end
    end
  end
  if not best then
    callback.blame(game.rules.apply, "apply", "another state when asked again; rules must be pure")
  end
  return best, least
end

function Driver:solution(ids)
  local moves = {}
  local total = 0
  for index = 2, #ids do
    local move, cost = self:move_between(ids[index - 1], ids[index])
    moves[index - 1] = move
    total = total + cost
  end
  return moves, self.game.has_costs and total or nil
end

---@param game gridpuzzle.DefinedGame
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Driver?
return function(game, from, settings)
  if settings.finds then
    local beam = require "gridpuzzle.games.defined.beam"(game, from, settings)
    local function advance(_, seconds) beam:run(seconds) end
    return setmetatable({ game = game, handle = beam, advance = advance }, Driver)
  end
  local is_best_first = not settings.records_graph and (game.has_costs or game:trusts "heuristic")
  local handle = core.lua_search(
    is_best_first or game.has_costs,
    settings.records_graph,
    settings.max_moves,
    settings.max_states,
    settings.max_memory or options.DEFAULT_MEMORY
  )
  if not handle then return nil end
  local driver =
    setmetatable({ game = game, handle = handle, is_best_first = is_best_first }, Driver)
  driver:arrive(from, 0)
  return driver
end
