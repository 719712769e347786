-- Makes the collector run a whole cycle at every chance, until the result is closed.
return function()
  local mode = collectgarbage("incremental", 1, 100, 40)
  collectgarbage()
  local function restore()
    collectgarbage("incremental", 200, 100, 13)
    collectgarbage(mode)
  end
  return setmetatable({}, { __close = restore })
end
