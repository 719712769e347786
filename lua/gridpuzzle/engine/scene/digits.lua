-- Keeps a page small. Things are numbered, so that each is written once, and numbers are written as
-- short text, which page/assets/digits.js reads.

-- A character holds five bits, the lowest first. It is from the second half while more follow.
local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local digits = {}

local LAST = {}
local MORE = {}
for value = 0, 31 do
  LAST[value] = ALPHABET:sub(value + 1, value + 1)
  MORE[value] = ALPHABET:sub(value + 33, value + 33)
end

---@param number integer 0 or more
---@return string
function digits.of(number) return LAST[number] or MORE[number & 31] .. digits.of(number >> 5) end

---@param numbers integer[]
---@return string
function digits.list(numbers)
  local parts = {}
  for index, number in ipairs(numbers) do
    parts[index] = digits.of(number)
  end
  return table.concat(parts)
end

---Numbers things in order of first sight.
---@class gridpuzzle.Catalog
---@field items any[]
---@field package numbers table<any, integer>
local Catalog = {}
Catalog.__index = Catalog

---@param key any
---@param make? fun(): any Makes a new key's item, if that is not the key itself.
---@return integer number From 0, as the page counts.
function Catalog:number(key, make)
  local number = self.numbers[key]
  if not number then
    number = #self.items
    self.items[number + 1] = make and make() or key
    self.numbers[key] = number
  end
  return number
end

---@return gridpuzzle.Catalog
function digits.catalog() return setmetatable({ items = {}, numbers = {} }, Catalog) end

return digits
