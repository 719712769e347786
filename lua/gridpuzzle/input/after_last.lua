local BLOCK = 4096

---The position just after the last character of a class that stands before `at`, or 1.
---@param text string
---@param class string A pattern for one character.
---@param at integer
---@return integer
return function(text, class, at)
  for last = at - 1, 1, -BLOCK do
    local first = math.max(last - BLOCK + 1, 1)
    local after = text:sub(first, last):match("^.*" .. class .. "()")
    if after then return first + after - 1 end
  end
  return 1
end
