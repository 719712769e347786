local show = require("gridpuzzle.options").show

---A user's value as a message shows it: short, and with nothing that a terminal would obey.
---@param value any
---@return string
return function(value)
  local shown = show(value)
  local unsafe = utf8.len(shown) and "\194[\128-\159]" or "[\128-\255]"
  local function escape(bytes) return ("\\%d"):rep(#bytes):format(bytes:byte(1, -1)) end
  return (shown:gsub(unsafe, escape))
end
