-- Reads and writes whole files, with messages that name the file and the cause.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"

local file = {}

local CHUNK = 4 << 20
local MOST_LINKS = 40
local NO_IO = "this Lua has no io library"
local NO_SUCH_FILE, IS_A_DIRECTORY = 2, 21

---@param verb string
---@param path string
---@param message? string From the system, which may begin with some path
---@param code? integer
---@return nil
---@return string
local function failure(verb, path, message, code)
  local cause = code == IS_A_DIRECTORY and "it is a folder" or tostring(message):gsub("^.*: ", "")
  return nil, ("cannot %s %s: %s"):format(verb, path, (cause:gsub("^%u", string.lower)))
end

---A host that removes `io` wants no script to touch its files, so the core writes none either.
---@return boolean
local function has_io() return rawget(_ENV, "io") ~= nil end

---The bytes ahead in an open file, or 0 if it cannot tell, as a pipe cannot.
---@param stream file*
---@return integer
local function bytes_ahead(stream)
  local here = stream:seek()
  local last = here and stream:seek "end"
  if not last then return 0 end
  stream:seek("set", here)
  return last - here
end

---Reads the rest of an open file.
---@param stream file*
---@param name string for messages
---@return string? text
---@return string? message
function file.read_stream(stream, name)
  local chunks, size, expected = {}, 0, bytes_ahead(stream)
  repeat
    local chunk, message, code = stream:read(CHUNK)
    if message then return failure("read", name, message, code) end
    chunks[#chunks + 1], size = chunk, size + #(chunk or "")
    if math.max(size, expected) > limits.input_bytes then
      return failure("read", name, ("it is larger than %d MiB"):format(limits.input_bytes >> 20))
    end
  until not chunk or #chunk < CHUNK
  return core.concat(chunks)
end

---@param path string
---@return string? text
---@return string? message
function file.read(path)
  if not has_io() then return failure("read", path, NO_IO) end
  local stream <close>, message, code = io.open(path, "rb")
  if not stream then return failure("read", path, message, code) end
  return file.read_stream(stream, path)
end

---The path of `name` as seen from the folder that holds `path`.
---@param path string
---@param name string
---@return string
function file.beside(path, name) return name:find "^/" and name or (path:match "^.*/" or "") .. name end

---Follows links to the file that writing to `path` would replace or create. There is none behind a
---name such as /dev/stdout, which leads to a file that is already open.
---@param path string
---@return string?
local function behind_links(path)
  for _ = 1, MOST_LINKS do
    if path:find "^/+dev/+fd/" or path:find "^/+proc/+[^/]+/+fd/" then return nil end
    local target = core.read_link(path)
    if not target then break end
    path = file.beside(path, target)
  end
  return path
end

---Finds out how `path` can be written, and opens nothing, since that would disturb a named pipe.
---@param path string
---@return string|false|nil target The file to replace, or false to write in place.
---@return string? message
local function target_of(path)
  if not has_io() then return failure("write", path, NO_IO) end
  if not path:find "^[^\0]+$" then
    return failure("write", '"' .. path .. '"', "that is no path")
  end
  local kind, message, code = core.file_status(path)
  if kind == "folder" then return failure("write", path, nil, IS_A_DIRECTORY) end
  if not kind and code ~= NO_SUCH_FILE then return failure("write", path, message) end
  local target = kind ~= "other" and behind_links(path) or false
  local cause = kind and select(2, core.may_write(path))
    or target and select(2, core.may_write(file.beside(target, ".")))
  if cause then return failure("write", path, cause) end
  return target
end

---Whether `write` could begin, as far as can be told without touching anything.
---@param path string
---@return true? can
---@return string? message
function file.can_write(path)
  local target, message = target_of(path)
  return target ~= nil or nil, message
end

---A string that is equal for all the paths to one regular file, and nil if there is no such file.
---@param path string
---@return string?
function file.identity(path)
  if path:find("\0", 1, true) then return nil end
  local kind, identity = core.file_status(path)
  return kind == "file" and identity or nil
end

---@param path string
---@param text string
---@return any done
---@return string? message
local function append(path, text)
  local stream, message = io.open(path, "ab")
  if not stream then return nil, message end
  local written, write_message = stream:write(text)
  local closed, close_message = stream:close()
  return written and closed, write_message or close_message
end

---Writes a file whole or not at all. It keeps its mode, and a link is followed. A device or a pipe
---is written in place.
---@param path string
---@param text string
---@return true? done
---@return string? message
function file.write(path, text)
  local target, message = target_of(path)
  if target == nil then return nil, message end
  local done, cause = (target and core.replace_file or append)(target or path, text)
  if not done then return failure("write", path, cause) end
  return true
end

return file
