-- Reads and writes whole files, with messages that name the file and the cause.
local limits = require "gridpuzzle.base.limits"

local file = {}

local CHUNK = 4 << 20
local NO_SUCH_FILE, IS_A_DIRECTORY = 2, 21

---@param verb string
---@param path string
---@param message? string from `io` or `os`, which may begin with some path
---@param code? integer
---@return nil
---@return string
local function failure(verb, path, message, code)
  local cause = code == IS_A_DIRECTORY and "it is a folder" or tostring(message):gsub("^.*: ", "")
  return nil, ("cannot %s %s: %s"):format(verb, path, (cause:gsub("^%u", string.lower)))
end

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
  return #chunks == 1 and chunks[1] or require "gridpuzzle.base.join"(chunks)
end

---@param path string
---@return string? text
---@return string? message
function file.read(path)
  local stream <close>, message, code = io.open(path, "rb")
  if not stream then return failure("read", path, message, code) end
  return file.read_stream(stream, path)
end

---@param stream file*
---@param text string
---@return boolean? done
---@return string? message
local function write_and_close(stream, text)
  local written, message = stream:write(text)
  local closed, close_message = stream:close()
  return written and closed, message or close_message
end

---Lua cannot ask what kind of file a path names, but pipes, terminals and /dev/null do not seek.
---A redirected /dev/stdout does, and is known by its name.
---@param stream file*
---@param path string
---@return boolean
local function is_ordinary(stream, path)
  if path:find "^/+dev/+[^/]+$" or path:find "^/+dev/+fd/" or path:find "^/+proc/" then
    return false
  end
  return stream:seek("set", 1) == 1
end

---@param path string
---@param text string
---@return boolean? done
---@return string? message
local function replace(path, text)
  local draft = ("%s.%s.part"):format(path, ("%p"):format {})
  local _ <close> = setmetatable({}, { __close = function() os.remove(draft) end })
  local stream, message = io.open(draft, "wb")
  if not stream then return nil, message end
  local done, why = write_and_close(stream, text)
  if not done then return nil, why end
  return os.rename(draft, path)
end

---Opens nothing, as opening a named pipe to look at it would disturb its reader.
---@param path string
---@return boolean
local function exists(path)
  local folder <close>, _, code = io.open(path .. "/.")
  return folder ~= nil or code ~= NO_SUCH_FILE
end

---Writes a file whole or not at all. A device or a pipe is written in place.
---@param path string
---@param text string
---@return true? done
---@return string? message
function file.write(path, text)
  local stream, message, code
  if exists(path) then
    -- Opening to append harms nothing, and refuses a folder or a write-protected file.
    stream, message, code = io.open(path, "ab")
    if not stream then return failure("write", path, message, code) end
  end
  local done
  if stream and not is_ordinary(stream, path) then
    done, message = write_and_close(stream, text)
  else
    if stream then stream:close() end
    done, message = replace(path, text)
  end
  if not done then return failure("write", path, message) end
  return true
end

return file
