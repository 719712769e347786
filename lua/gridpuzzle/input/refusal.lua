-- Carries a message about bad input from deep in a parser to its `return nil, message`.
local refusal = {}

local Refusal = {}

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

return refusal
