-- The calls that the scenarios make to the public functions and methods, by name.
local gp = require "gridpuzzle"
local scenarios = require "spec.support.faults.scenarios"

local puzzle = gp.rules("marbles"):load "RBO"
local OWNERS = {
  ["gp."] = gp,
  ["rules:"] = getmetatable(gp.rules "marbles"),
  ["puzzle:"] = getmetatable(puzzle),
  ["search:"] = getmetatable(puzzle:search()),
}

local calls, restorers = {}, {}
for prefix, owner in pairs(OWNERS) do
  for name, original in pairs(owner) do
    if type(original) == "function" and not name:find "^__" then
      local made = { callee = original }
      calls[prefix .. name] = made
      owner[name] = function(...)
        made[#made + 1] = table.pack(...)
        return original(...)
      end
      restorers[#restorers + 1] = function() owner[name] = original end
    end
  end
end

for _, scenario in ipairs(scenarios) do
  if not scenario.is_large then scenario.prepare()() end
end
for _, restore in ipairs(restorers) do
  restore()
end

-- These calls are for changing, and a changed path could name a file that matters.
calls["gp.write_pack"] = nil

return calls
