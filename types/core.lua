---@meta gridpuzzle.core
-- The C module. It is private: only `require "gridpuzzle"` is promised to stay.

---@class gridpuzzle.core
---@field constants table<string, integer> The numbers that Lua and the core must agree on.
local core = {}

---Wall-clock seconds since an arbitrary moment.
---@return number
function core.now() end

---As `debug.getupvalue`, but for Lua functions alone, and with the value first.
---@param owner function
---@param index integer
---@return any value
---@return string? name
function core.upvalue(owner, index) end

---@param owner function
---@param index integer
---@param value any
function core.set_upvalue(owner, index, value) end

---Has the running coroutine call `tick` every so many instructions, unless it has a hook.
---@param tick function
---@param period integer
---@return boolean is_new False if it has this hook already.
function core.hook(tick, period) end

function core.unhook() end

---@param descriptor 0|1|2
---@return boolean
function core.is_terminal(descriptor) end

---@param number integer
---@return boolean
function core.ignores_signal(number) end

---Has the C library keep freed blocks of up to 8 MiB for reuse, since fresh pages are slow. This
---holds for the whole process, so the command calls it and the library never does.
function core.reuse_freed_memory() end

---Converts with iconv, as far as the bytes are valid.
---@param bytes string
---@param encoding string
---@return string text
---@return boolean is_whole
function core.to_utf8(bytes, encoding) end

---What a path leads to, through any links.
---@param path string
---@return "file"|"folder"|"other"? kind
---@return string identity_or_message An identity is the same for every path to one file.
---@return integer? errno
function core.file_status(path) end

---@param path string
---@return true? may
---@return string? message
function core.may_write(path) end

---@param path string
---@return string? target Nil if the path is no symbolic link.
function core.read_link(path) end

---Writes a regular file whole or not at all, and keeps its mode. A link is replaced, not followed.
---@param path string
---@param bytes string
---@return true? done
---@return string? message
function core.replace_file(path, bytes) end

return core
