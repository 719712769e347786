-- The functions that a rule file hands over: where each is written, and what it may not return.
local debugging = require "gridpuzzle.base.debugging"
local quote = require("gridpuzzle.base.text").quote

local callback = {}

---A message that begins with its place, if that is known.
---@param place? string|function A `file:line`, or the function that the message is about.
---@param message string
---@return string
function callback.at(place, message)
  if type(place) == "function" then place = debugging.defined_at(place) end
  return place and place .. ": " .. message or message
end

---A message such as "door.lua:12: apply returned 3, not a state".
---@param rule function
---@param name string
---@param what string
---@return string
function callback.returned(rule, name, what) return callback.at(rule, name .. " returned " .. what) end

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

---The reason that a rule's `unsolvable` gave, if any.
---@param rule function
---@param answer any
---@return string?
function callback.reason(rule, answer)
  if answer and type(answer) ~= "string" then
    callback.blame(rule, "unsolvable", quote(answer) .. ", not a reason in words")
  end
  return answer or nil
end

---Raises again an error that is no answer of a rule: Ctrl-C, or a lack of memory.
---@param raised any
function callback.pass_on(raised)
  if type(raised) ~= "string" then return end
  if raised:find "not enough memory" or raised:find "interrupted!" then error(raised, 0) end
end

---The first two results of a call, or nil if a rule raised an error in it.
---@param work function
---@param ... any
---@return any, any
function callback.try(work, ...)
  local finished, first, second = pcall(work, ...)
  if finished then return first, second end
  callback.pass_on(first)
  return nil
end

return callback
