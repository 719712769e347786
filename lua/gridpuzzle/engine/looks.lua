-- How rules may dress their cells and pieces on a page.
local options = require "gridpuzzle.options"

---@class gridpuzzle.Look
---@field name? string What the page's legend calls it.
---@field color? string A CSS colour name, or "#rrggbb".
---@field glyph? string A character or two drawn on it.

local looks = {}

local STRING = options.typed "string"

local SCHEMA = {
  name = STRING,
  glyph = STRING,
  color = function(value)
    if STRING(value) or not (value:find "^%a+$" or value:find "^#%x%x%x+$") then
      return 'a colour name or "#rrggbb"'
    end
  end,
}

---@param caller string
---@param given? table
---@return table<string, gridpuzzle.Look>
function looks.check(caller, given)
  local checked = {}
  for key, look in pairs(given or {}) do
    options.argument(caller, "a key of looks", key, STRING)
    checked[key] = options.check(("%s: looks[%s]"):format(caller, options.show(key)), look, SCHEMA)
  end
  return checked
end

return looks
