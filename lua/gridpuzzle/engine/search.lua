-- A search under any rules: its clock, its result and its end. A driver does the work.
local audit = require "gridpuzzle.engine.audit"
local clock = require "gridpuzzle.base.clock"
local options = require "gridpuzzle.base.options"

local now = clock.now

---@class gridpuzzle.SolverOptions: gridpuzzle.Limits
---@field threads? integer How many to use; by default, as many as pay.

---@class gridpuzzle.SearchOptions: gridpuzzle.SolverOptions
---@field from? any The state to start from, instead of the level's own.

---@class gridpuzzle.Result
---@field status "solved"|"unsolvable"|"limit" Without warnings, "unsolvable" is a proof.
---@field limit? "moves"|"states"|"memory"|"seconds" The one that stopped the search.
---@field moves? string[] A shortest solution, or with costs a cheapest one.
---@field length? integer `#moves`
---@field cost? number Where the rules give costs.
---@field reason? string Why it is unsolvable, where that is plain.
---@field warnings? string[] Mistakes in the rules, which may make the result wrong.
---@field states integer Positions seen; a diagnostic that may change between releases.

---A search that runs when you let it.
---@class gridpuzzle.Search
---@field states integer Positions seen so far.
---@field result? gridpuzzle.Result Set once it has ended.
---@field package driver? gridpuzzle.Driver
---@field package conclude gridpuzzle.Conclude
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

---The ids from a start to `id`.
---@param handle gridpuzzle.core.Search
---@param id integer?
---@return integer[]
function search.path(handle, id)
  local ids = {}
  while id do
    ids[#ids + 1] = id
    id = handle:parent(id)
  end
  for index = 1, #ids // 2 do
    ids[index], ids[#ids + 1 - index] = ids[#ids + 1 - index], ids[index]
  end
  return ids
end

---@param status string The core's, or the name of a limit.
---@param states integer
---@param moves? string[]
---@param cost? number
---@return gridpuzzle.Result
local function result_of(status, states, moves, cost)
  if moves then
    return { status = "solved", moves = moves, length = #moves, cost = cost, states = states }
  end
  if status == "exhausted" then return { status = "unsolvable", states = states } end
  return { status = "limit", limit = status, states = states }
end

---@param self gridpuzzle.Search
---@param driver gridpuzzle.Driver
---@param slice number How long the checks of a result may take.
local function read_status(self, driver, slice)
  local status, states, last = driver.handle:status()
  local result
  self.states = last or states
  if status == "solved" then
    result = result_of(status, self.states, driver:solution(search.path(driver.handle, last)))
  elseif status ~= "running" or self.seconds_left <= 0 then
    result = result_of(status == "running" and "seconds" or status, states)
  end
  if result then self.conclude(result, math.min(slice, self.seconds_left), driver.handle) end
  self.result = result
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
  local slice = seconds or clock.SLICE
  local began = now()
  self.busy = true
  work(driver, math.min(slice, self.seconds_left))
  self.seconds_left = self.seconds_left - (now() - began)
  read_status(self, driver, slice)
  self.busy = false
end

---@param driver gridpuzzle.Driver
---@param seconds number
local function advance(driver, seconds) driver:advance(seconds) end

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
---@return gridpuzzle.Result?
local function plainly_unsolvable(game, from)
  local reason = game:unsolvable(from)
  return reason and { status = "unsolvable", reason = reason, states = 1 } or nil
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@param conclude gridpuzzle.Conclude
---@param result? gridpuzzle.Result One that is known without a search.
---@return gridpuzzle.Search
local function begin(game, from, settings, conclude, result)
  local self = { states = 0, seconds_left = settings.max_seconds or math.huge, conclude = conclude }
  if not result then self.driver = game:drive(from, settings) end
  if not self.driver then
    self.result = result or result_of("memory", 0)
    self.states = self.result.states
    conclude(self.result, FIRST_SLICE)
  end
  return setmetatable(self, Search)
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Search
function search.new(game, from, settings)
  return begin(game, from, settings, audit.begin(game, from), plainly_unsolvable(game, from))
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Result
function search.solve(game, from, settings)
  local conclude = audit.begin(game, from)
  local result = plainly_unsolvable(game, from)
  local is_metered = settings.max_states or settings.max_memory or settings.max_seconds
  if not (result or is_metered or settings.shortcuts) then
    local status, states, moves = game:solve_at_once(from, settings.max_moves)
    if status then result = result_of(status, states, moves) end
  end
  if result then
    conclude(result, FIRST_SLICE)
    return result
  end
  local running <close> = begin(game, from, settings, conclude)
  return running.result or running:run() --[[@as gridpuzzle.Result]]
end

return search
