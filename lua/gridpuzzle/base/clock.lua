-- Wall-clock time, and the one loop that does long work in slices.
local clock = {}

local now = require("gridpuzzle.core").now

clock.now = now

-- The interpreter notices Ctrl-C only between calls into C.
clock.SLICE = 0.02

---The moment that is `seconds` from now; never, without them.
---@param seconds? number
---@return number
function clock.deadline(seconds) return seconds and now() + seconds or math.huge end

---The seconds until a deadline, or 0 once it has passed.
---@param deadline number
---@return number
function clock.left(deadline) return math.max(deadline - now(), 0) end

---Calls `work` at least once, and again until it returns a true value or the deadline passes.
---@generic T
---@param deadline number
---@param work fun(seconds: number): T It is given the length of its slice.
---@return T? outcome nil if time ran out.
function clock.run_until(deadline, work)
  repeat
    local outcome = work(math.min(clock.left(deadline), clock.SLICE))
    if outcome then return outcome end
  until now() >= deadline
  return nil
end

return clock
