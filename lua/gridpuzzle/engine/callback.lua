-- The functions that a rule file hands over: where each is written, and what it may not return.
local quote = require("gridpuzzle.base.text").quote

local callback = {}

---Where a function is written, as `file:line`.
---@param rule function
---@return string
function callback.place(rule)
  local info = debug.getinfo(rule, "S")
  return ("%s:%d"):format(info.short_src, info.linedefined)
end

---A message such as "door.lua:12: apply returned 3, not a state".
---@param rule function
---@param name string
---@param what string
---@return string
function callback.returned(rule, name, what)
  return ("%s: %s returned %s"):format(callback.place(rule), name, what)
end

---Raises an error that names the function which returned nonsense.
---@param rule function
---@param name string
---@param what string
function callback.blame(rule, name, what) error(callback.returned(rule, name, what), 0) end

---Whether a rule's answer is a win. A number is refused, since to Lua a count of 0 is true too.
---@param rule function
---@param name string
---@param answer any
---@return boolean
function callback.is_win(rule, name, answer)
  if type(answer) == "number" then
    callback.blame(rule, name, quote(answer) .. ", not true or false")
  end
  return not not answer
end

return callback
