-- Lists of pairs as the core packs them: cells, and turns as a second and quarter turns clockwise.
local core = require "gridpuzzle.core"

local packed = { BYTES = core.pair_bytes }

local FORMAT = "i" .. core.pair_bytes
local SHIFT = core.pair_shift

---@param list string
---@return integer
function packed.count(list) return #list // packed.BYTES end

---@param list string
---@param index integer
---@return integer first
---@return integer second
function packed.get(list, index)
  local pair = string.unpack(FORMAT, list, (index - 1) * packed.BYTES + 1)
  return pair >> SHIFT, pair & ((1 << SHIFT) - 1)
end

---The index of the first pair from `from` on that has these members, which there must be.
---@param list string
---@param from integer
---@param first integer
---@param second? integer Nil matches any.
---@return integer
function packed.find(list, from, first, second)
  local index = from - 1
  repeat
    index = index + 1
    local left, right = packed.get(list, index)
  until left == first and right == (second or right)
  return index
end

---@param list string
---@return [integer, integer][]
function packed.unpack(list)
  local entries = {}
  for index = 1, packed.count(list) do
    entries[index] = { packed.get(list, index) }
  end
  return entries
end

return packed
