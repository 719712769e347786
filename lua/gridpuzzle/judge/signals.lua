-- Holds back Ctrl-C and its kin while programs run. Those are in sessions of their own, where such
-- signals do not reach, so the command must live long enough to kill them.
local exit = require "gridpuzzle.cli.exit"

local signals = {}

local NUMBERS = { 1, 2, 3, 15 } -- hang-up, interrupt, quit, terminate

local holding, received = false, nil

---Stops the command if a signal has come. Long work calls this now and then.
function signals.check()
  if not holding then return end
  require("luv").run "nowait"
  if received then exit.stop(128 + received) end
end

---Holds signals back for `check`, until the result is closed.
---@return table
function signals.hold()
  local uv, traps = require "luv", {}
  for index, number in ipairs(NUMBERS) do
    traps[index] = uv.new_signal()
    traps[index]:start(number, function() received = number end)
  end
  holding = true
  local function release()
    holding = false
    for _, trap in ipairs(traps) do
      trap:close()
    end
    uv.run "nowait"
  end
  return setmetatable({}, { __close = release })
end

return signals
