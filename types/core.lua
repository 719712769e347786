---@meta gridpuzzle.core
-- The C module. It is private: only `require "gridpuzzle"` is promised to stay.

---@class gridpuzzle.core
local core = {}

---Wall-clock seconds since an arbitrary moment.
---@return number
function core.now() end

---@param descriptor 0|1|2
---@return boolean
function core.is_terminal(descriptor) end

return core
