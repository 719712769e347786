-- Holds back Ctrl-C and its kin while programs run. Those are in sessions of their own, where such
-- signals do not reach, so the command must live long enough to kill them.
local core = require "gridpuzzle.core"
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

---Holds signals back for `check`, until the result is closed. One that `nohup` ignores stays so.
---@param stop fun(signal: integer) Raises an error, which ends the work.
---@return table
function signals.hold(stop)
  local traps = {}
  for _, number in ipairs(NUMBERS) do
    if not core.ignores_signal(number) then
      local trap = uv.new_signal()
      trap:start(number, function() received = number end)
      table.insert(traps, trap)
    end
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
