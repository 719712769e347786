-- Stops a call of a rule that never ends, by counting Lua's instructions. Counting slows Lua down,
-- so a search with no time limit does it only while its rules are new.
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local debugging = require "gridpuzzle.base.debugging"
local options = require "gridpuzzle.base.options"

local watch = {}

watch.PERIOD = 1000 -- instructions from one tick to the next
watch.MOST_TICKS = 250000
watch.ENDLESS = "seems never to end: one call"

local TICKS_PER_CELL = 2
local TICKS_PER_LOOK = 100 -- at the clock and the memory
local TRIAL_PERIOD = 1000 -- calls and ticks, after which rules are no longer new
-- However small a search's limits are, a call is not taken for endless within these.
local LEAST_SECONDS = 1
local LEAST_BYTES = 64 << 20

---@class gridpuzzle.WatchedCall
---@field name string|table<string, function>
---@field ticks integer
---@field most_ticks integer
---@field began? number The time at the first look.
---@field bytes? number The memory then in use.
---@field outer? gridpuzzle.WatchedCall
---@field has_hooked? boolean False within another call.
---@field has_ended? boolean
local Call = {}

---@class gridpuzzle.WatchedSearch
---@field audit? gridpuzzle.Audit
---@field settings gridpuzzle.Settings
---@field outer? gridpuzzle.WatchedSearch
local Search = {}

local call ---@type gridpuzzle.WatchedCall?
local search ---@type gridpuzzle.WatchedSearch?

local function bytes_in_use() return collectgarbage "count" * 1024 end

---@param self gridpuzzle.WatchedCall
---@return string? excess
local function look(self)
  local settings = search and search.settings or {}
  self.began = self.began or clock.now()
  self.bytes = self.bytes or bytes_in_use()
  if self.ticks > self.most_ticks then
    return ("ran %d million instructions"):format(self.most_ticks * watch.PERIOD // 1000000)
  end
  if clock.now() - self.began > math.max(settings.max_seconds or math.huge, LEAST_SECONDS) then
    return "took more than max_seconds"
  end
  local most_bytes = math.max(settings.max_memory or options.DEFAULT_MEMORY, LEAST_BYTES)
  if bytes_in_use() - self.bytes <= most_bytes then return nil end
  collectgarbage()
  if bytes_in_use() - self.bytes > most_bytes / 2 then return "filled max_memory" end
end

---The hook. One that takes its place for a while must call it at the same period.
function watch.tick()
  -- A coroutine that a rule has made keeps the hook.
  if not call or call.has_ended then return core.unhook() end
  call.ticks = call.ticks + 1
  if search and search.audit then search.audit.watched = search.audit.watched + 1 end
  local excess = call.ticks % TICKS_PER_LOOK == 0 and look(call)
  if not excess then return end
  local name = call.name
  if type(name) == "table" then name = debugging.running(name) or "a rule" end
  options.misuse("%s %s %s", name, watch.ENDLESS, excess)
end

function Call:__close()
  if self.has_hooked then core.unhook() end
  self.has_ended = true
  call = self.outer
end

---Watches a call, for as long as a `<close>` variable holds the result.
---@param name string|table<string, function> The rule's, or the rules that may be called.
---@param cells? integer Those of the level, if the call may have work to do on each.
---@return gridpuzzle.WatchedCall?
function watch.call(name, cells)
  local audit = search and search.audit
  if audit then
    if audit.watched > TRIAL_PERIOD then return nil end
    audit.watched = audit.watched + 1
  end
  local most_ticks = watch.MOST_TICKS + TICKS_PER_CELL * (cells or 0)
  local self = setmetatable({ name = name, ticks = 0, most_ticks = most_ticks, outer = call }, Call)
  -- Room for these is made first: a lack of memory must not leave the hook behind.
  self.has_hooked = false
  self.has_ended = false
  self.has_hooked = core.hook(watch.tick, watch.PERIOD)
  call = self
  return self
end

function Search:__close()
  if search == self then search = self.outer end
end

---Holds calls to the limits of a search, for as long as a `<close>` variable holds the result.
---@param game gridpuzzle.Game
---@param settings gridpuzzle.Settings
---@return gridpuzzle.WatchedSearch
function watch.search(game, settings)
  local self = { settings = settings, outer = search }
  if (settings.max_seconds or math.huge) == math.huge then self.audit = game.audit end
  search = setmetatable(self, Search)
  return search
end

return watch
