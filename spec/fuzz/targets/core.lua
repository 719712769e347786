-- Replays real calls to the core with changes. A call may raise, but none may crash or leak.
local allocator = require "spec.support.faults.allocator"
local mutate = require "spec.fuzz.mutate"
local options = require "gridpuzzle.base.options"
local recorded = require "spec.fuzz.core_calls"
local restless_collector = require "spec.support.faults.restless_collector"

local pick = mutate.pick
local NAMES, MOST_CALLS = options.sorted_keys(recorded.callees), 150

local Replay = {}
Replay.__index = Replay

-- Returns whether the call gave anything.
function Replay:keep(call, finished, ...)
  if not finished then return false end
  self.results[call] = table.pack(...)
  for index = 1, select("#", ...) do
    local result = select(index, ...)
    if type(result) == "userdata" then table.insert(self.handles, result) end
    if type(result) ~= "table" then table.insert(self.values, result) end
  end
  return ... ~= nil
end

function Replay:play(call, arguments)
  arguments = arguments or self:arguments_of(call)
  return self:keep(call, pcall(call.callee, table.unpack(arguments, 1, arguments.n)))
end

-- The recorded arguments, with this replay's own handles and states in place of the old.
function Replay:arguments_of(call)
  local arguments = table.move(call.arguments, 1, call.arguments.n, 1, { n = call.arguments.n })
  for index = 1, arguments.n do
    local source = call.sources[index]
    if source and not self.results[source.call] and type(arguments[index]) == "userdata" then
      self:play(source.call)
    end
    local results = source and self.results[source.call]
    if results then arguments[index] = results[source.index] end
  end
  return arguments
end

function Replay:change(call)
  local random, arguments = self.random, self:arguments_of(call)
  for _ = 1, random(3) do
    arguments = mutate.arguments(random, arguments)
  end
  if self.values[1] and random(8) == 1 then
    arguments[random(arguments.n)] = pick(random, self.values)
  end
  return self:play(call, arguments)
end

-- Any method at all of one of the handles, with the arguments of some call to it.
function Replay:improvise()
  local random = self.random
  if not self.handles[1] then return end
  local handle = self.handles[math.max(random(#self.handles), random(#self.handles))]
  local meta = debug.getmetatable(handle)
  local key = pick(random, options.sorted_keys(meta.__index))
  if key == "close" and random(8) > 1 then return end
  local models = recorded.calls[meta.__name .. ":" .. key]
  local model = models[1] and pick(random, models).arguments or { n = 3 }
  local arguments = { handle, n = model.n }
  for index = 2, model.n do
    local is_borrowed = (model[index] == nil or type(model[index]) == "string") and random(2) == 1
    arguments[index] = is_borrowed and pick(random, self.values) or model[index]
  end
  self:play({ callee = meta.__index[key] }, arguments)
end

function Replay:starve(call)
  local random, arguments = self.random, self:arguments_of(call)
  local side, turn, lasts =
    pick(random, { "core", "core", "lua" }), random(random(12)), random(2) == 1
  local function outcome(_, ...) return self:keep(call, ...) end
  return outcome(
    allocator.failing(side, turn, lasts, call.callee, table.unpack(arguments, 1, arguments.n))
  )
end

function Replay:close_all()
  for _, handle in ipairs(self.handles) do
    handle:close()
  end
end

-- Has a finalizer close every handle while the call makes one of its strings, tables or handles.
function Replay:ambush(call)
  local arguments, cycles_left = self:arguments_of(call), self.random(3)
  local Trap = {}
  function Trap.__gc()
    cycles_left = cycles_left - 1
    if cycles_left == 0 then self:close_all() end
    if cycles_left > 0 then setmetatable({}, Trap) end
  end
  local function enter(...)
    setmetatable({}, Trap)
    return call.callee(...)
  end
  local _ <close> = restless_collector()
  self:play({ callee = enter }, arguments)
  cycles_left = 0
  return true
end

function Replay:disturb(call)
  local roll = self.random(100)
  if roll <= 10 then return self:improvise() end
  if roll <= 20 then return self:starve(call) end
  if roll <= 22 then return self:ambush(call) end
  -- A skipped call is a change too.
  return roll <= 25 or self:change(call)
end

return function(random, note)
  local name = note(pick(random, NAMES))
  local replay = setmetatable({ random = random, results = {}, handles = {}, values = {} }, Replay)
  local calls = recorded.calls[name]
  local chosen = calls[1] and pick(random, calls)
    or { callee = recorded.callees[name], arguments = { n = 0 }, sources = {} }
  local session = chosen.session or { chosen }
  for index, call in ipairs(session) do
    local is_disturbed = call == chosen or random(2 * #session) == 1
    if call == chosen or index <= MOST_CALLS then
      -- A refused call is made again as it was, so that those after it have something to work on.
      if not (is_disturbed and replay:disturb(call)) then replay:play(call) end
    end
  end
  for _ = 1, random(0, 20) do
    replay:improvise()
  end
  if random(2) == 1 then replay:close_all() end
end
