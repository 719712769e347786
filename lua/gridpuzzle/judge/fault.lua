-- Decides what, if anything, went wrong in an output or in a run.
local words = require "gridpuzzle.classic.common.words"

local fault = {}

---@class gridpuzzle.Fault
---@field kind "wrong"|"crash"|"timeout"|"flood"|"memory"
---@field reason string
---@field case gridpuzzle.Case
---@field run gridpuzzle.Run

local SIGNALS = {
  [4] = "an illegal instruction, as when a function fails to return a value",
  [6] = "it aborted, as after a failed assertion or an uncaught exception",
  [8] = "an arithmetic error, such as a division by zero",
  [11] = "a segmentation fault, as from an index out of range or too deep a recursion",
}

---Why an output is wrong, or nil if it is right. White space does not matter.
---@param case gridpuzzle.Case
---@param output string
---@return string?
function fault.in_output(case, output)
  if output == case.expected then return nil end
  return case.problem.puzzle.explain(case, words.of(output))
end

---What went wrong with a run, whatever it printed.
---@param run gridpuzzle.Run
---@return string? kind
---@return string? reason
function fault.mishap(run)
  if run.stopped == "cpu" then
    return "timeout", ("it was still running after %g s of CPU time"):format(run.limits.cpu)
  elseif run.stopped == "idle" then
    local format = "it was still running after %g s asleep or blocked, and %.2f s of CPU time"
    return "timeout", format:format(run.limits.idle, run.seconds)
  elseif run.stopped == "flood" then
    return "flood", "it printed far more than any answer, and was stopped"
  elseif run.stopped == "memory" then
    return "memory", "it took far more memory than the judge allows, and was stopped"
  elseif run.signal ~= 0 then
    local meaning = SIGNALS[run.signal]
    return "crash", ("signal %d ended it%s"):format(run.signal, meaning and ": " .. meaning or "")
  elseif run.code ~= 0 then
    return "crash", ("it exited with status %d"):format(run.code)
  end
end

---@param case gridpuzzle.Case
---@param run gridpuzzle.Run
---@return gridpuzzle.Fault?
function fault.in_run(case, run)
  local kind, reason = fault.mishap(run)
  if reason and kind ~= "flood" and not fault.in_output(case, run.output) then
    reason = reason .. ", though its output was right"
  end
  reason = reason or fault.in_output(case, run.output)
  return reason and { kind = kind or "wrong", reason = reason, case = case, run = run }
end

return fault
