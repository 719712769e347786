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

local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }
local CLOSERS = { ["["] = "]", ["{"] = "}" }
local DEEPEST = 64

---@param at integer
local function malformed(at) error(("this is not JSON at byte %d"):format(at), 0) end

---Text beyond U+FFFF must be written as it is, as `JSON.stringify` and `json.encode` write it.
---@param text string
---@param at integer Just after the opening quote.
---@return string
---@return integer after
local function read_string(text, at)
  local parts = {}
  while true do
    local stop = text:find('["\\]', at)
    if not stop then malformed(at) end
    ---@cast stop -nil
    parts[#parts + 1] = text:sub(at, stop - 1)
    if text:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
    local code = text:match("^u(%x%x%x%x)", stop + 1)
    local char = text:sub(stop + 1, stop + 1)
    parts[#parts + 1] = code and utf8.char(tonumber(code, 16)) or (UNESCAPED[char] or char)
    at = stop + (code and 6 or 2)
  end
end

---@param text string
---@param at integer
---@param depth integer
---@return any
---@return integer after
local function read_value(text, at, depth)
  local first, after = text:match("^%s*(.?)()", at)
  if first == '"' then return read_string(text, after) end
  local closer = CLOSERS[first]
  if not closer then
    local word, last = text:match("^%s*([%w.+-]*)()", at)
    if word == "null" or WORDS[word] ~= nil then return WORDS[word], last end
    return tonumber(word) or malformed(at), last
  end
  if depth == DEEPEST then malformed(at) end
  local items = {}
  local mark, next_at = text:match("^%s*(.?)()", after)
  local count = 0
  while mark ~= closer do
    count = count + 1
    local key = count ---@type integer|string
    if first == "{" then
      key, after = read_string(text, text:match('^%s*"()', after) or malformed(after))
      after = text:match("^%s*:()", after) or malformed(after)
    end
    items[key], after = read_value(text, after, depth + 1)
    mark, next_at = text:match("^%s*(.?)()", after)
    if mark ~= closer and mark ~= "," then malformed(after) end
    after = next_at
  end
  return items, next_at
end

---Raises an error if the text is not JSON. A null is nil.
---@param text string
---@return any
function json.decode(text)
  local value, after = read_value(text, 1, 0)
  if text:find("%S", after) then malformed(after) end
  return value
end

return json
