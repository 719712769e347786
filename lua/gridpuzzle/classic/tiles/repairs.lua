-- Undoes each of the usual mistakes in printing a right path.
local lists = require "gridpuzzle.base.lists"
local read_number = require("gridpuzzle.classic.common.words").number

---@type table<string, gridpuzzle.Repair>
local repairs = {}

---@param word? string
---@return string
local function one_more(word)
  local number = read_number(word)
  return number and tostring(number + 1) or "?"
end

function repairs.count_start(words) return table.move(words, 2, #words, 2, { one_more(words[1]) }) end

function repairs.add_start(words)
  return table.move(words, 2, #words, 3, { one_more(words[1]), "1" })
end

function repairs.reverse(words)
  return lists.map(words, function(word, at) return at == 1 and word or words[#words + 2 - at] end)
end

function repairs.renumber(words)
  return lists.map(words, function(word, at) return at == 1 and word or one_more(word) end)
end

return repairs
