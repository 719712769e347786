-- usage: lua5.4 spec/faults/fail_allocations.lua [STRIDE [PATTERN]]
-- Fails each allocation of each scenario in turn: alone, or along with all later ones.
-- A stride makes it quick: it takes only every n-th of Lua's, and leaves out large scenarios.
-- With SHARD=K/N in the environment, it takes only the K-th of every N scenarios.
dofile "spec/support/faults/paths.lua"
local allocator = require "spec.support.faults.allocator"
local scenarios = require "spec.support.faults.scenarios"
local same = require "spec.support.faults.same"

local STRIDE, PATTERN = tonumber(arg[1] or 1), arg[2] or ""
local SHARD, SHARDS = (os.getenv "SHARD" or "1/1"):match "^(%d+)/(%d+)$"
-- Lua's failure ends the use with an error, so whether it lasts matters only to the unwinding.
local LASTING_STRIDE = 10

-- Lua collects all garbage at each refusal, which is the quicker the fewer modules there are.
local function unload_library()
  for name in pairs(package.loaded) do
    if name:find "^gridpuzzle%." and name ~= "gridpuzzle.core" then package.loaded[name] = nil end
  end
end

-- Twice, since what a finalizer has seen lives on until the next cycle.
local function core_bytes_in_use()
  collectgarbage()
  collectgarbage()
  return allocator.core_bytes()
end

local function check_outcome(scenario, right, finished, result)
  if not finished then
    assert(tostring(result):find "not enough memory", "an unclear error: " .. tostring(result))
  elseif not same(result, right) and not scenario.excuses(result, right) then
    error("a wrong result: " .. require("gridpuzzle.base.json").encode(result), 0)
  end
end

-- Returns whether the scenario made that many requests.
local function fail_one(scenario, right, side, turn, lasts)
  local use = scenario.prepare()
  -- Garbage that lingers would save some requests, and shift the numbers of the rest.
  collectgarbage()
  local struck, finished, result = allocator.failing(side, turn, lasts, use)
  check_outcome(scenario, right, finished, result)
  assert(same(use(), right), "a wrong result once there was memory again")
  return struck
end

local function sweep(scenario, failed)
  unload_library()
  local right = scenario.prepare()()
  local before = core_bytes_in_use()
  for side, stride in pairs { core = 1, lua = STRIDE } do
    for turn = 1 + #scenario.name % stride, math.maxinteger, stride do
      local struck
      local also_lasting = side == "core" or failed.lua % LASTING_STRIDE == 0
      for _, lasts in ipairs(also_lasting and { false, true } or { false }) do
        local passed, outcome = pcall(fail_one, scenario, right, side, turn, lasts)
        if not passed then
          local place = "%s allocation %d%s: %s"
          error(place:format(side, turn, lasts and " and on" or "", outcome), 0)
        end
        struck = struck or outcome
      end
      if not struck then break end
      failed[side] = failed[side] + 1
    end
  end
  assert(core_bytes_in_use() <= before, "the core has kept memory")
end

-- It comes last, since it replaces the methods of the handles.
table.insert(scenarios, {
  name = "loading the core",
  prepare = function()
    local path = assert(package.searchpath("gridpuzzle.core", package.cpath))
    local open = assert(package.loadlib(path, "luaopen_gridpuzzle_core"))
    return function() return open().plain_copy { "state", key = 1 } end
  end,
  excuses = function() return false end,
})

local failed, passes, failures = { core = 0, lua = 0 }, 0, 0
for index = tonumber(SHARD), #scenarios, tonumber(SHARDS) do
  local scenario = scenarios[index]
  if scenario.name:find(PATTERN) and not (scenario.is_large and STRIDE > 1) then
    local passed, cause = pcall(sweep, scenario, failed)
    if not passed then print(("%s: %s"):format(scenario.name, cause)) end
    passes, failures = passes + (passed and 1 or 0), failures + (passed and 0 or 1)
  end
end
print(("allocations failed: %d of the core's, %d of Lua's"):format(failed.core, failed.lua))
print(("%d passed, %d failed"):format(passes, failures))
os.exit(failures == 0, true)
