-- The kinds of random choice that building inputs takes.
local new_random = require "gridpuzzle.base.random"

local sampler = {}

---@class gridpuzzle.Sampler
---@field package random gridpuzzle.Random
local Sampler = {}
Sampler.__index = Sampler

---@param low integer
---@param high integer
---@return integer
function Sampler:integer(low, high) return self.random(low, high) end

---@param probability number
---@return boolean
function Sampler:chance(probability) return self.random() < probability end

---@generic T
---@param list T[]
---@return T
function Sampler:pick(list) return list[self:integer(1, #list)] end

---@param list any[]
function Sampler:shuffle(list)
  for index = #list, 2, -1 do
    local other = self:integer(1, index)
    list[index], list[other] = list[other], list[index]
  end
end

---@param seed integer
---@param purpose string each has a sequence of its own
---@return gridpuzzle.Sampler
function sampler.new(seed, purpose)
  local stream = 0
  for _, byte in utf8.codes(purpose) do
    stream = stream * 257 + byte
  end
  return setmetatable({ random = new_random(seed, stream) }, Sampler)
end

return sampler
