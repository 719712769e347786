-- Runs the sides of a workload as processes, and reads their answers, times and peak memory.
local file = require "gridpuzzle.base.file"
local uv = require "luv"

---@class bench.Run
---@field answer string
---@field work integer States, or whatever else the workload counts.
---@field seconds number
---@field bytes integer The process's peak resident memory.
---@field stored? integer The states of its largest search.

---@alias bench.Job { side: "ours"|"baseline"|"grown", input: string }

local measure = {}

local FOLDER = (os.getenv "GRIDPUZZLE_BUILD" or "build") .. "/bench"
local INPUT, OUTPUT, PEAK = FOLDER .. "/input", FOLDER .. "/output", FOLDER .. "/peak"

---Runs a command from INPUT to OUTPUT, with no shell to add to its time.
---@param command string[]
---@return number seconds
local function run(command)
  local streams = { assert(uv.fs_open(INPUT, "r", 0)), assert(uv.fs_open(OUTPUT, "w", 420)), 2 }
  local began, seconds, failed = uv.hrtime(), 0, false
  local options = { args = { table.unpack(command, 2) }, stdio = streams }
  local child = assert(uv.spawn(command[1], options, function(status, signal)
    seconds, failed = (uv.hrtime() - began) / 1e9, status + signal > 0
  end))
  uv.run()
  child:close()
  uv.run()
  uv.fs_close(streams[1])
  uv.fs_close(streams[2])
  if failed then error(table.concat(command, " ") .. " failed", 0) end
  return seconds
end

---@param name string
---@param workload bench.Workload
---@param side string
---@return string[]
local function command_of(name, workload, side)
  local what = workload[side]
  if type(what) == "function" then return { "lua5.4", "bench/side.lua", name, side } end
  if type(what) == "table" then return { "bin/gridpuzzle", table.unpack(what) } end
  local program = FOLDER .. "/" .. what
  run { os.getenv "CC" or "cc", "-O2", "-o", program, ("bench/baselines/%s.c"):format(what) }
  return { program }
end

---@param workload bench.Workload
---@param job bench.Job
---@param command string[]
---@return bench.Run
local function run_once(workload, job, command)
  assert(file.write(INPUT, job.input))
  run { "/usr/bin/time", "-f", "%M", "-o", PEAK, table.unpack(command) }
  local bytes = 1024 * math.tointeger(tonumber(file.read(PEAK)))
  if workload.work then
    local seconds, answer = run(command), assert(file.read(OUTPUT))
    return { answer = answer, work = workload.work(job.input), seconds = seconds, bytes = bytes }
  end
  local answer, work, seconds, stored =
    assert(file.read(OUTPUT)):match "^(.*)\n(%d+) (%S+) ?(%d*)\n$"
  return {
    answer = answer,
    work = tonumber(work),
    seconds = tonumber(seconds),
    bytes = bytes,
    stored = tonumber(stored),
  }
end

---Runs the jobs by turns, so that the machine's moods fall on all alike, and gives each one's best.
---@param name string
---@param workload bench.Workload
---@param jobs bench.Job[]
---@param rounds? integer In place of the workload's.
---@return bench.Run ...
function measure.best(name, workload, jobs, rounds)
  uv.fs_mkdir(FOLDER, 493)
  assert(file.write(INPUT, ""))
  local commands, best = {}, {}
  for _ = 1, rounds or workload.rounds or 3 do
    for index, job in ipairs(jobs) do
      commands[index] = commands[index] or command_of(name, workload, job.side)
      local result = run_once(workload, job, commands[index])
      if not best[index] or result.seconds < best[index].seconds then best[index] = result end
    end
  end
  return table.unpack(best)
end

return measure
