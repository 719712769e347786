-- JSON that is safe inside a script element, whatever bytes its strings hold.
local sorted_keys = require("gridpuzzle.base.options").sorted_keys
local valid = require("gridpuzzle.base.text").valid

local json = {}

---@param char string
---@return string
local function escape(char) return ("\\u%04x"):format(char:byte()) end

---An empty table is a list. Keys are sorted, so that a page is the same on every run.
---@param value any
---@return string
function json.encode(value)
  if type(value) == "string" then
    return '"'
      .. valid(value):gsub('[\0-\31"\\<>&\127]', escape):gsub("\194([\128-\159])", escape)
      .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = json.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for index, key in ipairs(sorted_keys(value)) do
    parts[index] = json.encode(key) .. ":" .. json.encode(value[key])
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
