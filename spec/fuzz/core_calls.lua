-- Finds the core's functions and methods, and records the calls that the scenarios make to them.
-- Load it before the library, which keeps some of those functions in locals.
--
-- A call has `name`, `callee`, `arguments`, and `sources`: for each argument that an earlier call
-- returned, that call and the result's number. A session is the calls of one scenario.
local core = require "gridpuzzle.core"

local recorded = { callees = {}, calls = {} }
local session, sources, restorers, seen = {}, {}, {}, {}

local function snapshot(value, depth)
  if type(value) ~= "table" or depth == 0 then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = snapshot(item, depth - 1)
  end
  return copy
end

local watch

local function note_results(call, ...)
  for index = 1, select("#", ...) do
    local result = select(index, ...)
    if type(result) == "userdata" then
      local meta = debug.getmetatable(result)
      watch(meta.__name .. ":", meta.__index)
    end
    if type(result) == "userdata" or type(result) == "string" then
      sources[result] = { call = call, index = index }
    end
  end
  return ...
end

function watch(prefix, owner)
  if seen[owner] then return end
  seen[owner] = true
  for key, callee in pairs(owner) do
    if type(callee) == "function" then
      local name, calls = prefix .. key, {}
      recorded.callees[name], recorded.calls[name] = callee, calls
      owner[key] = function(...)
        local arguments = snapshot(table.pack(...), 5)
        local call = { name = name, callee = callee, arguments = arguments, sources = {} }
        for index = 1, arguments.n do
          local source = sources[arguments[index] or false]
          local is_handle = type(arguments[index]) == "userdata"
          call.sources[index] = source and (is_handle or source.call.session == session) and source
        end
        call.session, session[#session + 1], calls[#calls + 1] = session, call, call
        return note_results(call, callee(...))
      end
      restorers[#restorers + 1] = function() owner[key] = callee end
    end
  end
end

-- With changed arguments, this one would write files anywhere.
local replace_file = core.replace_file
core.replace_file = nil
watch("core.", core)
core.replace_file = replace_file
-- With the clock stopped, the calls do not depend on the machine's speed.
core.now = function() return 0 end
for _, scenario in ipairs(require "spec.support.faults.scenarios") do
  session = {}
  if not scenario.is_large then scenario.prepare()() end
end
for _, restore in ipairs(restorers) do
  restore()
end

-- Whoever uses the library next gets the real functions.
for name in pairs(package.loaded) do
  if name:find "^gridpuzzle%.." and name ~= "gridpuzzle.core" then package.loaded[name] = nil end
end
package.loaded["spec.support.faults.scenarios"] = nil

return recorded
