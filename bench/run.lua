-- usage: make bench ARGS="[--scale] [WORKLOAD[=FILE]...]"
-- Times each workload beside its baseline, or with --scale beside itself at ten times the size.
-- FILE takes the place of the workload's own input.
-- `hardest[=SEED]` and `tools[=KIND]` have no baseline, and print tables of their own. The first is
-- part of a whole run, and the second of a whole run with --scale.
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
  "rush_hour",
  "blocks",
  "peg",
  "snake",
  "sliding",
  "snakebird",
  "walker",
  "whole_board",
  "define",
  "judge_snake",
  "generate",
  "startup",
}

local REPORTS = { hardest = true, tools = true }

---Each side runs in a process of its own, on the same input.
---@class bench.Workload
---@field target? number The least ratio that is wanted.
---@field state_bytes? number The most memory that is wanted, for each state of the largest search.
---@field max_memory? number The most memory that is wanted in all.
---@field rounds? integer Runs of each side, of which the best counts; 3 unless given.
---@field input fun(scale: integer): string
---@field ours bench.Side|string[] A function, or the command's arguments, to time its process.
---@field baseline? bench.Side|string[]|string The same, or the name of a program in baselines/.
---@field check? fun(input: string, ours: string, baseline: string) Where the sides do different
---work, or there is only ours, raises if an answer is wrong. A ratio is then of work a second.
---@field grown? fun(scale: integer): any, integer, integer A side, where no input sets the size.
---@field work? fun(input: string): integer The size of a command's work.

---@alias bench.Side fun(input: string): answer: any, work: integer, stored: integer?

local ROW = "%-11s" .. (" %11s"):rep(8) .. "  %s"

---@param run bench.Run
---@return number
local function rate(run) return run.work / run.seconds end

---@param run bench.Run
---@return number?
local function state_bytes(run) return run.stored and run.bytes / run.stored end

---@param decimals integer
---@param number? number
---@return string
local function figure(decimals, number)
  return number and ("%." .. decimals .. "f"):format(number) or "-"
end

---@param workload bench.Workload
---@param run bench.Run
---@return string
local function memory_note(workload, run)
  local most = workload.state_bytes and workload.state_bytes * run.stored or workload.max_memory
  return most and run.bytes > most and "too large" or ""
end

---@param name string
---@param workload bench.Workload
---@param input string
local function compare(name, workload, input)
  local ours, baseline = measure.best(name, workload, {
    { side = "ours", input = input },
    workload.baseline and { side = "baseline", input = input },
  })
  if workload.check then
    workload.check(input, ours.answer, baseline and baseline.answer)
  elseif ours.answer ~= baseline.answer then
    error(("%s: we answer %.60s, the baseline %.60s"):format(name, ours.answer, baseline.answer), 0)
  end
  local ratio = baseline
    and (workload.check and rate(ours) / rate(baseline) or baseline.seconds / ours.seconds)
  local target = workload.target
  print(
    ROW:format(
      name,
      figure(4, ours.seconds),
      figure(4, baseline and baseline.seconds),
      figure(2, ratio),
      target or "-",
      figure(0, rate(ours)),
      figure(1, ours.bytes / 1e6),
      figure(1, baseline and baseline.bytes / 1e6),
      figure(1, workload.state_bytes and state_bytes(ours)),
      (target and ratio < target and "too slow " or "") .. memory_note(workload, ours)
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
  local small, large = measure.best(name, workload, jobs, 1)
  print(
    ROW:format(
      name,
      large.work,
      figure(1, large.work / small.work),
      figure(1, large.seconds / small.seconds),
      figure(1, large.bytes / small.bytes),
      figure(3, large.seconds),
      figure(1, large.bytes / 1e6),
      workload.grown and large.stored or "-",
      figure(1, workload.grown and state_bytes(large)),
      memory_note(workload, large)
    )
  )
end

local chosen, reports, scales = {}, {}, false
for _, word in ipairs(arg) do
  if word == "--scale" then
    scales = true
  elseif REPORTS[word:match "^[^=]*"] then
    reports[#reports + 1] = word
  elseif
    (" " .. table.concat(NAMES, " ") .. " "):find(" " .. word:match "^[^=]*" .. " ", 1, true)
  then
    chosen[#chosen + 1] = word
  else
    io.stderr:write(
      ("no workload %s; there are: %s\n"):format(word, table.concat(NAMES, " ") .. " hardest tools")
    )
    os.exit(2)
  end
end

if not (chosen[1] or reports[1]) then
  chosen, reports = NAMES, { scales and "tools" or "hardest" }
end

local headings = scales
    and { "work", "x work", "x time", "x memory", "seconds", "MB", "states", "bytes/state", "" }
  or { "seconds", "baseline", "ratio", "target", "work/second", "MB", "baseline", "bytes/state", "" }
if chosen[1] then print(ROW:format("workload", table.unpack(headings))) end
for _, word in ipairs(chosen) do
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
for _, word in ipairs(reports) do
  local name, argument = word:match "^([^=]*)=?(.*)$"
  require("bench." .. name)(argument ~= "" and argument or nil)
end
