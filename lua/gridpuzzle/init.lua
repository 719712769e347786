-- The public API. Each function loads its module on first use, to keep start-up short.

---@class gridpuzzle
local gp = {}

gp.version = "0.1.0"

return gp
