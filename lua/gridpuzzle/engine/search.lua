-- A search under any rules: its clock, its result and its end. A driver does the work.
local Relay = require "gridpuzzle.engine.relay"
local audit = require "gridpuzzle.engine.audit"
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local options = require "gridpuzzle.base.options"
local watch = require "gridpuzzle.engine.watch"

local now = clock.now

---@class gridpuzzle.SolverOptions: gridpuzzle.Limits
---@field threads? integer How many to use; by default, as many as pay.
---@field any? boolean Stop at the first solution, where a solution is all that is wanted.

---@class gridpuzzle.SearchOptions: gridpuzzle.SolverOptions
---@field from? any The state to start from, instead of the level's own.

---@class gridpuzzle.Result
---@field status "solved"|"unsolvable"|"limit" "unsolvable" is a proof.
---@field limit? "moves"|"states"|"memory"|"seconds" The one that stopped the search.
---@field at_least? number At a limit: no solution is shorter, or with costs cheaper.
---@field best? gridpuzzle.Solution At a limit: the best that was found.
---@field shortest? boolean With `any`: whether `moves` is proved so.
---@field moves? string[] A shortest solution, or with costs a cheapest one.
---@field length? integer `#moves`
---@field cost? number Where the rules give costs.
---@field reason? string Why it is unsolvable, where that is plain.
---@field warnings? string[] Faults of the rules that leave the result right.
---@field states integer Positions seen; a diagnostic that may change between releases.

---A search that runs when you let it.
---@class gridpuzzle.Search
---@field states integer Positions seen so far.
---@field result? gridpuzzle.Result Set once it has ended.
---@field package driver? gridpuzzle.Relay
---@field package game gridpuzzle.Game
---@field package from any
---@field package settings gridpuzzle.Settings
---@field package review gridpuzzle.Review
---@field package on_trial? gridpuzzle.Result While the driver tries it without the shortcuts.
---@field package seconds_left number
---@field package busy? boolean
local Search = { __name = "gridpuzzle.Search" }
Search.__index = Search

local search = {}

local IS_SEARCH = options.instance(Search)
-- What a search may spend as it is made, which a game does within a frame.
local FIRST_SLICE = 0.004

search.THREADS = options.integer(1, require("gridpuzzle.base.limits").threads)

---Adds the options of `gridpuzzle.SearchOptions` to a schema.
---@param schema gridpuzzle.Schema
---@return gridpuzzle.Schema
function search.with_options(schema)
  schema.from = function() return true end
  schema.threads = search.THREADS
  return options.with_limits(schema)
end

---Frees the search's memory at once. A result that it has reached stays.
function Search:close()
  options.argument("close", "self", self, IS_SEARCH)
  if self.driver then self.driver.handle:close() end
  self.driver = nil
end
Search.__close = Search.close

---Begins with the shortcuts that are still trusted.
---@param self gridpuzzle.Search
---@return gridpuzzle.Result? result One that needs no driver.
local function begin(self)
  local game = self.game
  self.review = audit.begin(game, self.from)
  local reason = game:unsolvable(self.from)
  if reason then return { status = "unsolvable", reason = reason, states = 1 } end
  self.driver = Relay.new(game, self.from, self.settings)
  if not self.driver then
    return { status = "limit", limit = "memory", at_least = 0, states = 0 }
  end
end

---Takes what a driver has come to. The search then ends, or goes on with another driver: to try
---the result without the rules' shortcuts, or to begin again without one that has proved false.
---@param self gridpuzzle.Search
---@param result gridpuzzle.Result
---@param slice number How long the checks may take.
local function settle(self, result, slice)
  local review = self.review
  local trial
  if self.on_trial then
    review:compare(self.on_trial, result)
    result = self.on_trial
    self.on_trial = nil
  else
    self.states = result.states
    local handle = self.driver and not self.driver.is_spent and self.driver.handle or nil
    review:check(result, math.min(slice, self.seconds_left), handle)
    trial = self.seconds_left > 0 and review:trial(result, self.settings)
  end
  self:close()
  if trial then self.driver = Relay.new(self.game:without_shortcuts(), self.from, trial) end
  if self.driver then
    self.on_trial = result
  elseif review:stands() then
    result.warnings = review:warnings()
    self.result = result
  else
    local known = begin(self)
    if known then settle(self, known, slice) end
  end
end

---@param driver gridpuzzle.Driver
---@param seconds number
---@return true
local function advance(driver, seconds)
  driver:advance(seconds)
  return true
end

-- A search that a rule's error cut short is in no state to go on.
local Guard = {
  __close = function(guard)
    if guard[1].busy or guard[1].result then guard[1]:close() end
  end,
}

---Lets the driver work once, and counts the time.
---@param self gridpuzzle.Search
---@param work fun(driver: gridpuzzle.Driver, seconds: number)
---@param seconds? number
function search.work(self, work, seconds)
  local driver = self.driver
  if not driver then return options.misuse "this search is closed" end
  if self.busy then options.misuse "this search is already running" end
  local _ <close> = setmetatable({ self }, Guard)
  local _ <close> = watch.search(self.game, self.settings)
  local slice = seconds or clock.SLICE
  local began = now()
  self.busy = true
  local result
  if not self.on_trial then
    work(driver, math.min(slice, self.seconds_left))
  elseif not callback.try(advance, driver, math.min(slice, self.seconds_left)) then
    -- A trial goes where the search need not, so a rule's error there only ends it.
    result = { status = "limit", limit = "states", states = driver.states }
  end
  self.seconds_left = self.seconds_left - (now() - began)
  result = result or driver:outcome(self.seconds_left)
  if not self.on_trial then self.states = driver.states end
  if result then settle(self, result, slice) end
  self.busy = false
end

---Works for about `seconds`, or to the end. Returns the result, or nil while there is more to do.
---@param seconds? number
---@return gridpuzzle.Result?
function Search:run(seconds)
  options.argument("run", "self", self, IS_SEARCH)
  if seconds ~= nil then options.argument("run", "seconds", seconds, options.amount) end
  return self.result
    or clock.run_until(clock.deadline(seconds), function(slice)
      search.work(self, advance, slice)
      return self.result
    end)
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Search
function search.new(game, from, settings)
  local self = setmetatable({ game = game, from = from, settings = settings, states = 0 }, Search)
  self.seconds_left = settings.max_seconds or math.huge
  local _ <close> = watch.search(game, settings)
  local known = begin(self)
  if known then settle(self, known, FIRST_SLICE) end
  return self
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Result?
local function solve_at_once(game, from, settings)
  local is_metered = settings.max_states or settings.max_memory or settings.max_seconds
  if
    is_metered
    or settings.any
    or settings.shortcuts
    or game:callbacks()
    or game:unsolvable(from)
  then
    return
  end
  local status, states, moves = game:solve_at_once(from, settings.max_moves)
  if not status then return end
  local result = { status = "unsolvable", states = states }
  if moves then
    result = { status = "solved", moves = moves, length = #moves, states = states }
  elseif status ~= "exhausted" then
    local at_least = math.floor(settings.max_moves) + 1
    result = { status = "limit", limit = status, at_least = at_least, states = states }
  end
  audit.begin(game, from):conclude(result, FIRST_SLICE)
  return result
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Result
function search.solve(game, from, settings)
  local result = solve_at_once(game, from, settings)
  if result then return result end
  local running <close> = search.new(game, from, settings)
  return running.result or running:run() --[[@as gridpuzzle.Result]]
end

return search
