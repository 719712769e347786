-- The kinds of random choice that building inputs takes.
local new_random = require "gridpuzzle.base.random"

local dice = {}

---@class gridpuzzle.Dice
---@field package random gridpuzzle.Random
local Dice = {}
Dice.__index = Dice

---@param low integer
---@param high integer
---@return integer
function Dice:integer(low, high) return self.random(low, high) end

---@param probability number
---@return boolean
function Dice:chance(probability) return self.random() < probability end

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
  local stream = 0
  for _, byte in utf8.codes(purpose) do
    stream = stream * 257 + byte
  end
  return setmetatable({ random = new_random(seed, stream) }, Dice)
end

return dice
