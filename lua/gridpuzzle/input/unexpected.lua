-- Words the refusal of whatever a reader has come to.
local after_last = require "gridpuzzle.input.after_last"
local quote = require("gridpuzzle.base.text").quote

-- What a word may have been meant as, by its pattern.
local ADVICE = {
  { "^%d+[,;]", "part numbers with spaces, and write each in digits alone" },
  { "^[%[({\"']+%d", "leave out brackets and quotes" },
  { "^%d*%.%d+$", "write a whole number, with no point" },
  { "^%+%d+$", "leave out the sign" },
  { "^%d+[Oo][%dOo]*$", "write the digit 0, not the letter O" },
  { "^%d+\\n", 'write real line ends, not "\\n"' },
}

---@param word string
---@return string?
local function advise(word)
  for _, advice in ipairs(ADVICE) do
    if word:find(advice[1]) then return advice[2] end
  end
end

---@param reader gridpuzzle.Reader
---@param what string
---@param hint? string
return function(reader, what, hint)
  local at = reader.at
  local found
  if reader:is_done() then
    at = after_last(reader.text, "%S", at)
    found = at == 1 and "but the input is empty" or "but the input ends"
  else
    local word = reader.text:sub(at, at + 255):match "^[^ \t-\r]*"
    found, hint = "found " .. quote(word), advise(word) or hint
  end
  reader:refuse(at, "expected %s, %s%s", what, found, hint and "; " .. hint or "")
end
