local after_last = require "gridpuzzle.input.after_last"
local core = require "gridpuzzle.core"

---Names a byte's place in decoded text. Columns count characters.
---@param text string
---@param at integer
---@return string place "line 3, column 7"
---@return integer line
return function(text, at)
  local line = core.count_bytes(text:sub(1, at - 1), "\n") + 1
  local start = after_last(text, "\n", at)
  local column = (utf8.len(text, start, at - 1) or at - start) + 1
  return ("line %d, column %d"):format(line, column), line
end
