-- The functions that a rule file hands over: where each is written, and what it may not return.
local debugging = require "gridpuzzle.base.debugging"
local quote = require("gridpuzzle.base.text").quote
local watch = require "gridpuzzle.engine.watch"

local callback = {}

local MEANS_NO = require("gridpuzzle.base.options").set_of {
  "continue",
  "dead",
  "fail",
  "failed",
  "false",
  "lose",
  "loss",
  "lost",
  "nil",
  "no",
  "none",
  "not",
  "playing",
  "running",
  "unsolved",
}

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

---@param rule function
---@param name string
---@param answer any
function callback.blame_win(rule, name, answer)
  local cause = ", which would count as a win, since only false and nil do not"
  callback.blame(rule, name, quote(answer) .. cause)
end

---Whether a rule's answer is a win. A number is refused, since to Lua a count of 0 is true too, and
---so is a word such as "no".
---@param rule function
---@param name string
---@param answer any
---@return boolean
function callback.is_win(rule, name, answer)
  if type(answer) == "number" then
    callback.blame(rule, name, quote(answer) .. ", not true or false")
  end
  if type(answer) == "string" and MEANS_NO[answer:lower():match "^%a*"] then
    callback.blame_win(rule, name, answer)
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

---Raises again an error that is no answer of a rule: Ctrl-C, a lack of memory, or an endless rule.
---@param raised any
function callback.pass_on(raised)
  if type(raised) ~= "string" then return end
  if raised:find "not enough memory" or raised:find "interrupted!" then error(raised, 0) end
  if raised:find(watch.ENDLESS) then error(raised, 0) end
end

---Calls a rule, and stops it if it never ends.
---@param name string
---@param rule function
---@param ... any
---@return any ...
function callback.call(name, rule, ...)
  local _ <close> = watch.call(name)
  return rule(...)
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
