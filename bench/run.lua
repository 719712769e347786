-- usage: make bench ARGS="[--scale] [WORKLOAD[=FILE]...]"
-- Times each workload beside its baseline, or with --scale beside itself at ten times the size.
-- FILE takes the place of the workload's own input.
local measure = require "bench.measure"

local NAMES = {
  "tiles",
  "marbles",
  "tilt",
  "ricochet",
  "gadgets",
  "mirrors",
  "sokoban",
  "win",
  "define",
  "snake",
  "generate",
}

---Each side runs in a process of its own, on the same input.
---@class bench.Workload
---@field target? number The least ratio that is wanted.
---@field rounds? integer Runs of each side, of which the best counts; 3 unless given.
---@field input fun(scale: integer): string
---@field ours bench.Side|string[] A function, or the command's arguments, to time its process.
---@field baseline bench.Side|string A function, or the name of a program in baselines/.
---@field check? fun(input: string, ours: string, baseline: string) Where the sides do different
---work, raises if an answer is wrong. The ratio is then that of their work a second.
---@field grown? fun(scale: integer): states: integer, work: integer Where no input sets the size.
---@field work? fun(input: string): integer The size of a command's work.

---@alias bench.Side fun(input: string): answer: any, work: integer

---@param run bench.Run
---@return number
local function rate(run) return run.work / run.seconds end

---@param name string
---@param workload bench.Workload
---@param input string
local function compare(name, workload, input)
  local ours, baseline = measure.best(name, workload, {
    { side = "ours", input = input },
    { side = "baseline", input = input },
  })
  if workload.check then
    workload.check(input, ours.answer, baseline.answer)
  elseif ours.answer ~= baseline.answer then
    error(("%s: we answer %.60s, the baseline %.60s"):format(name, ours.answer, baseline.answer), 0)
  end
  local ratio = workload.check and rate(ours) / rate(baseline) or baseline.seconds / ours.seconds
  local target = workload.target
  print(
    ("%-9s %9.4f %9.4f %8.2f %7s %12.0f %8.1f %8.1f  %s"):format(
      name,
      ours.seconds,
      baseline.seconds,
      ratio,
      target or "-",
      rate(ours),
      ours.bytes / 1e6,
      baseline.bytes / 1e6,
      target and ratio < target and "short" or ""
    )
  )
end

---@param name string
---@param workload bench.Workload
local function scale(name, workload)
  local jobs = {}
  for index, size in ipairs { 1, 10 } do
    jobs[index] = workload.grown and { side = "grown", input = tostring(size) }
      or { side = "ours", input = workload.input(size) }
  end
  local small, large = measure.best(name, workload, jobs)
  print(
    ("%-9s %12d %8.1f %8.1f %9.1f %9.3f %8.1f %12s"):format(
      name,
      large.work,
      large.work / small.work,
      large.seconds / small.seconds,
      large.bytes / small.bytes,
      large.seconds,
      large.bytes / 1e6,
      workload.grown and ("%.1f"):format(large.bytes / tonumber(large.answer)) or "-"
    )
  )
end

local chosen, scales = {}, false
for _, word in ipairs(arg) do
  if word == "--scale" then
    scales = true
  elseif
    (" " .. table.concat(NAMES, " ") .. " "):find(" " .. word:match "^[^=]*" .. " ", 1, true)
  then
    chosen[#chosen + 1] = word
  else
    io.stderr:write(("no workload %s; there are: %s\n"):format(word, table.concat(NAMES, " ")))
    os.exit(2)
  end
end

print(
  scales and "workload          work   x work   x time  x memory   seconds       MB  bytes/state"
    or "workload    seconds  baseline    ratio  target  work/second       MB baseline"
)
for _, word in ipairs(#chosen > 0 and chosen or NAMES) do
  local name, path = word:match "^([^=]*)=?(.*)$"
  local workload = require("bench.workloads." .. name)
  if scales then
    scale(name, workload)
  else
    local input = path == "" and workload.input(1)
      or assert(require("gridpuzzle.base.file").read(path))
    compare(name, workload, input)
  end
  io.stdout:flush()
end
