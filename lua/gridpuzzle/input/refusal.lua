-- Refusals of bad input: how one names its place, and how it gets from deep in a parser to that
-- parser's `return nil, message`.
local core = require "gridpuzzle.core"

local refusal = {}

local Refusal = {}
local BLOCK = 4096

---@param format string
---@param ... any
function refusal.raise(format, ...) error(setmetatable({ format:format(...) }, Refusal)) end

local function settle(ok, ...)
  if ok then return ... end
  local problem = ...
  if getmetatable(problem) == Refusal then return nil, problem[1] end
  error(problem, 0)
end

---Calls `parse`, and turns its refusal into `nil, message`. Any other error passes through.
---@param parse function
---@param ... any
---@return any ...
function refusal.catch(parse, ...) return settle(pcall(parse, ...)) end

---The position just after the last character of a class that stands before `at`, or 1.
---@param text string
---@param class string A pattern for one character.
---@param at integer
---@return integer
function refusal.after_last(text, class, at)
  for last = at - 1, 1, -BLOCK do
    local first = math.max(last - BLOCK + 1, 1)
    local after = text:sub(first, last):match("^.*" .. class .. "()")
    if after then return first + after - 1 end
  end
  return 1
end

---Names a byte's place in decoded text. Columns count characters.
---@param text string
---@param at integer
---@return string place "line 3, column 7"
---@return integer line
function refusal.place(text, at)
  local line = core.count_bytes(text:sub(1, at - 1), "\n") + 1
  local start = refusal.after_last(text, "\n", at)
  local column = (utf8.len(text, start, at - 1) or at - start) + 1
  return ("line %d, column %d"):format(line, column), line
end

return refusal
