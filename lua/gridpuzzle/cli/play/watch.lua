-- Tells when files may have changed. A watch on a file goes silent after an editor saves it by
-- renaming, so their folders are watched.
local uv = require "luv"

-- An editor saves in several steps, which should count as one.
local SETTLING_MS = 25
-- Some file systems send no events, and nor does a folder that has been replaced.
local POLLING_MS = 1000

---@param on_change fun()
---@return fun(paths: string[]) watch Watches these, in place of those before.
return function(on_change)
  local timer = assert(uv.new_timer())
  timer:start(POLLING_MS, POLLING_MS, on_change)
  local handles = {}

  local function watch_file(path)
    local folder, name = path:match "^(.-)([^/]*)$"
    local handle = assert(uv.new_fs_event())
    handle:start(folder .. ".", {}, function(_, changed)
      if changed == name then timer:start(SETTLING_MS, POLLING_MS, on_change) end
    end)
    table.insert(handles, handle)
  end

  return function(paths)
    local old = handles
    handles = {}
    for _, path in ipairs(paths) do
      watch_file(path)
      if uv.fs_readlink(path) then watch_file(uv.fs_realpath(path) or path) end
    end
    for _, handle in ipairs(old) do
      handle:close()
    end
  end
end
