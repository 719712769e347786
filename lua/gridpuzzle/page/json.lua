-- JSON that is safe inside a script element, whatever bytes its strings hold.
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

local json = {}

---@param text string
---@return string text With U+FFFD for each byte that is not UTF-8.
function json.repair(text)
  local parts, from = {}, 1
  while true do
    local _, bad = utf8.len(text, from)
    parts[#parts + 1] = text:sub(from, bad and bad - 1)
    if not bad then return table.concat(parts, "\u{FFFD}") end
    from = bad + 1
  end
end

---@param char string
---@return string
local function escape(char) return ("\\u%04x"):format(char:byte()) end

---An empty table is a list. Keys are sorted, so that a page is the same on every run.
---@param value any
---@return string
function json.encode(value)
  if type(value) == "string" then
    return '"' .. json.repair(value):gsub('[\0-\31"\\<>&]', escape) .. '"'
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
