-- usage: lua5.4 spec/fuzz/run.lua [--count N] [--seconds S] [--seed N] [--first N] [TARGET...]
-- Gives each file of targets/ random cases. A seed and a number fix a case, wherever a run began.
dofile "spec/support/faults/paths.lua"
local allocator = require "spec.support.faults.allocator"
require "spec.fuzz.core_calls"
local new_random = require "gridpuzzle.base.random"
local now = require("gridpuzzle.core").now

local TARGETS = { "inputs", "packs", "formats", "levels", "outputs", "api", "core" }
local WEIGHTS = { core = 8, levels = 3 }
local MOST_BYTES, MOST_FAULTS, SLOW_SECONDS = 256 << 20, 5, 2

local parser = require "argparse" "spec/fuzz/run.lua"
parser:argument("targets"):args("*"):choices(TARGETS)
parser:option("--count", "Cases for each target."):convert(tonumber)
parser
  :option("--seconds", "Time for all targets, of which the core gets the most.")
  :convert(tonumber)
parser:option("--seed", nil, "1"):convert(tonumber)
parser:option("--first", "The number of the first case.", "1"):convert(tonumber)
parser:option("--trail", "A file that names the current case, should it crash.")
local args = parser:parse()
local targets = args.targets[1] and args.targets or TARGETS
local trail = args.trail and assert(io.open(args.trail, "w"))

local function describe(value, depth)
  if type(value) == "string" then return ("%q"):format(value:sub(1, 600)) end
  if type(value) ~= "table" or getmetatable(value) or depth == 0 then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do
    if #parts < 12 then parts[#parts + 1] = ("%s = %s"):format(key, describe(item, depth - 1)) end
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

-- Returns whether the case passed. A target tells of what it tries through `note`.
local function run_case(name, target, number)
  local again = ("lua5.4 spec/fuzz/run.lua --seed %d --first %d --count 1 %s"):format(
    args.seed,
    number,
    name
  )
  if trail then
    assert(trail:seek "set" and trail:write(("%-99s\n"):format(again)) and trail:flush())
  end
  local notes, began = {}, os.clock()
  local function note(value)
    notes[#notes + 1] = value
    return value
  end
  local passed, cause = xpcall(target, debug.traceback, new_random(args.seed, number), note)
  local seconds = os.clock() - began
  if not passed or seconds > SLOW_SECONDS then
    local verdict = passed and ("slow: %.1f s"):format(seconds) or cause
    print(("%s\n%s\n%s\n"):format(again, describe(notes, 5), verdict))
  end
  return passed
end

local function share_of(name)
  local total = 0
  for _, each in ipairs(targets) do
    total = total + (WEIGHTS[each] or 1)
  end
  return (WEIGHTS[name] or 1) / total
end

-- Returns the numbers of cases and of faults.
local function run_target(name)
  local target, cases, faults = require("spec.fuzz.targets." .. name), 0, 0
  local deadline = now() + (args.seconds or math.huge) * share_of(name)
  local most = args.count or args.seconds and math.huge or 1000
  while cases < most and now() < deadline and faults < MOST_FAULTS do
    if not run_case(name, target, args.first + cases) then faults = faults + 1 end
    cases = cases + 1
  end
  return cases, faults
end

allocator.cap(MOST_BYTES)
local total, failures = 0, 0
for _, name in ipairs(targets) do
  local cases, faults = run_target(name)
  print(("%s: %d cases, %d faults"):format(name, cases, faults))
  io.stdout:flush()
  total, failures = total + cases, failures + math.min(faults, 1)
end
print(("fuzz inputs: %d, from seed %d"):format(total, args.seed))
print(("%d passed, %d failed"):format(#targets - failures, failures))
if trail then os.remove(args.trail) end
os.exit(failures == 0, true)
