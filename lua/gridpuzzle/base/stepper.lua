local now = require("gridpuzzle.core").now
local options = require "gridpuzzle.base.options"

---Makes the four values of a `for` loop over the steps of a core object. The object is closed at
---the last step or when the loop is left, and only time spent inside the iterator counts as work.
---@param caller string
---@param object? { close: function }
---@param max_seconds? number
---@param advance fun(out_of_time: boolean): table Makes the next step.
---@return fun(): table?
---@return nil
---@return nil
---@return any
return function(caller, object, max_seconds, advance)
  local seconds_left, busy, over = max_seconds, false, false
  local function next_step()
    if over then return nil end
    if busy then options.misuse("%s: the previous step failed, or is not yet made", caller) end
    busy = true
    local began = seconds_left and now()
    local step = advance(seconds_left ~= nil and seconds_left <= 0)
    seconds_left = seconds_left and seconds_left - (now() - began)
    busy, over = false, step.event == "end"
    if over and object then object:close() end
    return step
  end
  return next_step, nil, nil, object
end
