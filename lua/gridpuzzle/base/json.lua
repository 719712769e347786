-- JSON that is safe inside a script element, whatever bytes its strings hold.
local sorted_keys = require("gridpuzzle.base.options").sorted_keys
local valid = require("gridpuzzle.base.text").valid

local json = {}

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }

---@param char string
---@return string
local function escape(char) return ESCAPES[char] or ("\\u%04x"):format(char:byte()) end

---JSON has no word for infinity, but its readers take a number this large for it.
---@param number number
---@return string
function json.number(number)
  if number ~= number then return "null" end
  if math.type(number) == "integer" then return tostring(number) end
  if number == math.huge then return "1e999" end
  if number == -math.huge then return "-1e999" end
  -- The decimal point is the locale's.
  return (tostring(number):gsub("[^0-9e+-]+", "."))
end

---@param object table
---@param order string[]
---@return string[]
local function keys_of(object, order)
  local keys = sorted_keys(object)
  local placed = 0
  for _, wanted in ipairs(order) do
    for index = placed + 1, #keys do
      if keys[index] == wanted then
        placed = placed + 1
        table.insert(keys, placed, table.remove(keys, index))
      end
    end
  end
  return keys
end

---An empty table is a list. Keys are sorted, so that the text is the same on every run.
---@param value any
---@param order? string[] The keys that come before the others, at any depth.
---@return string
function json.encode(value, order)
  if type(value) == "string" then
    local escaped =
      valid(value):gsub('[\0-\31"\\<>&\127]', escape):gsub("\194([\128-\159])", escape)
    return '"' .. escaped .. '"'
  end
  if type(value) == "number" then return json.number(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = json.encode(item, order)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for index, key in ipairs(keys_of(value, order or {})) do
    parts[index] = json.encode(key) .. ":" .. json.encode(value[key], order)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
