local core = require "gridpuzzle.core"

local BLOCK = 4096

---@param text string
---@param at integer
---@return integer
local function line_start(text, at)
  for last = at - 1, 1, -BLOCK do
    local first = math.max(last - BLOCK + 1, 1)
    local block = text:sub(first, last)
    if block:find("\n", 1, true) then return first + block:match "^.*()\n" end
  end
  return 1
end

---Names a byte's place in decoded text. Columns count characters.
---@param text string
---@param at integer
---@return string place "line 3, column 7"
---@return integer line
return function(text, at)
  local line = core.count_bytes(text:sub(1, at - 1), "\n") + 1
  local start = line_start(text, at)
  local column = (utf8.len(text, start, at - 1) or at - start) + 1
  return ("line %d, column %d"):format(line, column), line
end
