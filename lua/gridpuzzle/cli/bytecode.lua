-- Keeps the bytecode of the modules that the command loads, since compiling them takes longer than
-- solving most levels. An entry begins with the version of its source file, and serves only that.
-- The cache is never needed: whatever goes wrong with it, the source is compiled.
local file_version = require("gridpuzzle.core").file_version

local bytecode = {}

local OWNER_ONLY = tonumber("700", 8)

---Goes by way of a draft, as other commands may be reading and writing the same entry.
---@param folder string
---@param entry string
---@param bytes string
---@return boolean saved
local function save(folder, entry, bytes)
  local uv = require "luv"
  uv.fs_mkdir(folder:match "^(.*)/", OWNER_ONLY)
  uv.fs_mkdir(folder, OWNER_ONLY)
  local descriptor, draft = uv.fs_mkstemp(folder .. "/XXXXXX")
  if not descriptor then return false end
  local is_whole = uv.fs_write(descriptor, bytes) == #bytes
  if uv.fs_close(descriptor) and is_whole and os.rename(draft, entry) then return true end
  os.remove(draft)
  return false
end

---Makes `require` use a cache for every module that is written in Lua.
---@param folder string
function bytecode.cache_in(folder)
  local can_save = true
  table.insert(package.searchers, 2, function(name)
    local path = package.searchpath(name, package.path)
    local version = path and file_version(path)
    if not (path and version) then return nil end
    -- Bytecode holds its source's path, for messages, so each spelling of that has its own entry.
    local entry = ("%s/%s%%%s"):format(folder, _VERSION, path:gsub("/", "%%"))
    local stream <close> = io.open(entry, "rb")
    local is_current = stream and stream:read "l" == version
    local chunk = stream and is_current and load(stream:read "a" or "", name, "b")
    if chunk then return chunk, path end
    chunk = loadfile(path)
    can_save = can_save
      and (not chunk or save(folder, entry, version .. "\n" .. string.dump(chunk)))
    return chunk, path
  end)
end

return bytecode
