---Where a user's function is written, as `file:line`.
---@param rule function
---@return string
return function(rule)
  local info = debug.getinfo(rule, "S")
  return ("%s:%d"):format(info.short_src, info.linedefined)
end
