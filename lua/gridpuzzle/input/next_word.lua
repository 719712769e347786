local scan_bytes = require("gridpuzzle.core").scan_bytes

---Where the next word begins. A pattern would take ten times as long, and be deaf to Ctrl-C.
---@param text string
---@param at integer
---@return integer
return function(text, at) return (select(2, scan_bytes(text, at, 0))) end
