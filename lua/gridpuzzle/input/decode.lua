local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"

---Turns a file's bytes, however they were saved, into UTF-8 with "\n" line ends and plain spaces.
---Lines and columns stay where an editor shows them.
---@param bytes string
---@return string? text
---@return string? message
return function(bytes)
  if #bytes > limits.input_bytes then
    return nil, ("the input has %d bytes; the most is %d"):format(#bytes, limits.input_bytes)
  end
  if core.is_ascii(bytes) then return bytes end
  return require "gridpuzzle.input.encodings"(bytes)
end
