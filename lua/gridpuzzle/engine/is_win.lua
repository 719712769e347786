local quote = require("gridpuzzle.base.text").quote

---Whether a rule's answer is a win. A number is refused, since to Lua a count of 0 is true too.
---@param rule function
---@param name string
---@param answer any
---@return boolean
return function(rule, name, answer)
  if type(answer) ~= "number" then return not not answer end
  local place = require "gridpuzzle.engine.written_at"(rule)
  error(("%s: %s returned %s, not true or false"):format(place, name, quote(answer)), 0)
end
