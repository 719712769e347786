-- Reads a program's output as the judge does: as words between any white space.
local matches = require("gridpuzzle.base.text").matches
local quote = require("gridpuzzle.base.text").quote

local words = {}

---@param text string
---@return string[]
function words.of(text) return matches(text, "%S+") end

---The last number of an output, and up to `more` words after it.
---@param output string
---@param more integer
---@return string[]
function words.last_number(output, more)
  local printed = words.of(output)
  for at = #printed, 1, -1 do
    if printed[at]:find "^%-?%d+$" then return table.move(printed, at, at + more, 1, {}) end
  end
  return printed
end

---A number written the one way that the judge accepts: not "07", "+7" or "7.0".
---@param word? string
---@return integer?
---@return string? reason
function words.number(word)
  if not word then return nil, "the output is empty" end
  local number = math.tointeger(tonumber(word))
  if number and tostring(number) == word then return number end
  return nil, ("%s is not a plain whole number"):format(quote(word))
end

---@param list string[]
---@param count integer how many words the answer has
---@return string? reason
function words.surplus(list, count)
  local extra = list[count + 1]
  return extra and ("the output goes on after the answer, with %s"):format(quote(extra))
end

return words
