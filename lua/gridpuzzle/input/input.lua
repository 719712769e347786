local refusal = require "gridpuzzle.input.refusal"

---Parses a level that is either a judge's text or a table.
---@param caller string
---@param input any
---@param from_text fun(reader: gridpuzzle.Reader, ...): ...
---@param from_table fun(level: table, ...): ...
---@param ... any Passed on to either.
---@return any ... What they return, or nil and a message.
return function(caller, input, from_text, from_table, ...)
  if type(input) == "string" then
    return require "gridpuzzle.input.reader"(input, from_text, ...)
  end
  local options = require "gridpuzzle.base.options"
  options.argument(caller, "input", input, options.typed("string", "table"))
  return refusal.catch(from_table, input, ...)
end
