-- Whole numbers as short text, which assets/digits.js reads: five bits a character, the lowest
-- first, from the alphabet's second half while more follow.
local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local digits = {}

local LAST, MORE = {}, {}
for value = 0, 31 do
  LAST[value], MORE[value] =
    ALPHABET:sub(value + 1, value + 1), ALPHABET:sub(value + 33, value + 33)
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

return digits
