-- Checks a level that was written as a table. A refusal names the field, such as `apples[2]`.
local quote = require("gridpuzzle.base.text").quote
local refusal = require "gridpuzzle.input.refusal"
local set_of = require("gridpuzzle.base.options").set_of

local fields = {}

---@param field string
---@param what string
---@param value any
function fields.expected(field, what, value)
  refusal.raise("%s: expected %s, found %s", field, what, quote(value))
end

---Refuses a field that would be ignored, since it is most likely a slip. A `name` is always fine.
---@param level table
---@param known string[]
function fields.only(level, known)
  local allowed = set_of(known)
  allowed.name = true
  local unknown = {}
  for field in pairs(level) do
    if not allowed[field] then unknown[#unknown + 1] = quote(field) end
  end
  if #unknown == 0 then return end
  table.sort(unknown)
  refusal.raise("unknown field %s (known: %s)", unknown[1], table.concat(known, ", "))
end

---@param field string
---@param value any
---@param what string
---@param low integer
---@param high integer
---@return integer
function fields.number(field, value, what, low, high)
  local number = math.type(value) and value >= low and value <= high and math.tointeger(value)
  if not number then fields.expected(field, ("%s (%d to %d)"):format(what, low, high), value) end
  return number --[[@as integer]]
end

---Returns a list's length. Gaps and named entries are refused, as `#` would silently miss them.
---@param field string
---@param list any
---@param most integer
---@return integer
function fields.list(field, list, most)
  if type(list) ~= "table" then fields.expected(field, "a list", list) end
  local length, entries = #list, 0
  if length > most then refusal.raise("%s: %d entries; the most is %d", field, length, most) end
  for _ in pairs(list) do
    entries = entries + 1
  end
  if entries > length then
    refusal.raise("%s: expected a list, found a table with gaps or named entries", field)
  end
  return length
end

---Reads `size`, which is a square's side or `{ rows, cols }`.
---@param size any
---@param most integer
---@return integer rows
---@return integer cols
function fields.size(size, most)
  if type(size) ~= "table" then
    local side = fields.number("size", size, "the board's size", 1, most)
    return side, side
  end
  fields.list("size", size, 2)
  return fields.number("size[1]", size[1], "the number of rows", 1, most),
    fields.number("size[2]", size[2], "the number of columns", 1, most)
end

return fields
