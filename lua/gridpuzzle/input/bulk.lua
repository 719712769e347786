-- The core returns to Lua after this many items, so that Ctrl-C is heard.
local SLICE = 1 << 21

---Reads up to `count` items with one of the core's scanners or packers, and stops before a bad one.
---@param read fun(source: any, at: integer, count: integer, ...): string, integer
---@param source string|table
---@param at integer
---@param count integer
---@param item_bytes integer
---@param ... any Passed on to `read`.
---@return string packed
---@return integer after
return function(read, source, at, count, item_bytes, ...)
  local parts = {}
  for done = 0, count - 1, SLICE do
    local wanted = math.min(count - done, SLICE)
    parts[#parts + 1], at = read(source, at, wanted, ...)
    if #parts[#parts] < wanted * item_bytes then break end
  end
  return #parts == 1 and parts[1] or require "gridpuzzle.base.join"(parts), at
end
