-- Random numbers (splitmix64) that a seed repeats on every machine and version of Lua.
local dice = {}

---@class gridpuzzle.Dice
---@field package state integer
local Dice = {}
Dice.__index = Dice

---@param low integer
---@param high integer
---@return integer
function Dice:integer(low, high)
  local bits = self.state + 0x9E3779B97F4A7C15
  self.state = bits
  bits = (bits ~ bits >> 30) * 0xBF58476D1CE4E5B9
  bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
  return low + ((bits ~ bits >> 31) >> 1) % (high - low + 1)
end

---@param probability number
---@return boolean
function Dice:chance(probability) return self:integer(0, 9999) < probability * 10000 end

---@generic T
---@param list T[]
---@return T
function Dice:pick(list) return list[self:integer(1, #list)] end

---@param list any[]
function Dice:shuffle(list)
  for index = #list, 2, -1 do
    local other = self:integer(1, index)
    list[index], list[other] = list[other], list[index]
  end
end

---@param seed integer
---@param purpose string each has a sequence of its own
---@return gridpuzzle.Dice
function dice.new(seed, purpose)
  for _, byte in utf8.codes(purpose) do
    seed = seed * 0x100000001B3 ~ byte
  end
  return setmetatable({ state = seed }, Dice)
end

return dice
