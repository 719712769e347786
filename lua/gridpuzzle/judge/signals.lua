-- Holds back Ctrl-C and its kin while programs run. Those are in sessions of their own, where such
-- signals do not reach, so the command must live long enough to kill them.
local uv = require "luv"

local signals = {}

local NUMBERS = { 1, 2, 3, 15 } -- hang-up, interrupt, quit, terminate

local on_signal, received

---Acts on a signal, if one has come.
function signals.check()
  if not on_signal then return end
  uv.run "nowait"
  if received then on_signal(received) end
end

---Holds signals back for `check`, until the result is closed.
---@param stop fun(signal: integer) Raises an error, which ends the work.
---@return table
function signals.hold(stop)
  local traps = {}
  for index, number in ipairs(NUMBERS) do
    traps[index] = uv.new_signal()
    traps[index]:start(number, function() received = number end)
  end
  on_signal = stop
  local function release()
    on_signal = nil
    for _, trap in ipairs(traps) do
      trap:close()
    end
    uv.run "nowait"
  end
  return setmetatable({}, { __close = release })
end

return signals
