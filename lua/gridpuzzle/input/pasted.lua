-- What comes along when a judge's input is copied from a page or typed with an input method.
local core = require "gridpuzzle.core"
local refusal = require "gridpuzzle.input.refusal"

local pasted = {}

-- A heading is short, so only this much of a line is examined.
local HEADING_BYTES = 200
local MOST_HEADING_LINES = 100

local HEADING_PATTERNS = {
  "%a%a",
  "^%d*%D*[\195-\244]", -- a word in another script
  "^[-=_*~`][-=_*~`%s]+$",
  "^#%s*%d+%s*$",
}

local PLAIN_FORMS = { ["\u{200C}"] = "", ["\u{200D}"] = "" }
for byte = 0x21, 0x7E do
  PLAIN_FORMS[utf8.char(0xFF00 + byte - 0x20)] = string.char(byte)
end

---Replaces the full-width digits, letters and signs of East Asian keyboards, and drops joiners.
---@param text string
---@return string
function pasted.plain_forms(text)
  return (text:gsub("[\226\239][\128-\191][\128-\191]", PLAIN_FORMS))
end

---A line that holds a word or is a rule, and does not begin with numbers as the data does.
---@param line string
---@return boolean
local function is_heading(line)
  local after_number = line:match "^[-+]?%d+%s+(.*)"
  if after_number then return after_number:find "^[-:%s]*[%a\195-\244][%a\128-\191]" ~= nil end
  for _, pattern in ipairs(HEADING_PATTERNS) do
    if line:find(pattern) then return true end
  end
  return false
end

---@param text string
---@return integer data Where the first line that is no heading begins.
---@return integer? heading Where the line above it begins.
local function skip_headings(text)
  local data = core.skip_spaces(text, 1)
  local heading
  for _ = 1, MOST_HEADING_LINES do
    if not is_heading(text:sub(data, data + HEADING_BYTES):match "^[^\n]*") then break end
    heading = data
    data = core.skip_spaces(text, text:find("\n", data, true) or #text + 1)
  end
  return data, heading
end

---Parses data that begins on its heading's line. The heading may hold numbers of its own, so each
---of the first few is tried, and a reading counts only if it is the only one.
---@param line string
---@param offset integer
---@param parse_from fun(at: integer): ...
---@return table? results
local function only_reading(line, offset, parse_from)
  local readings = {}
  local tried = 0
  for at in line:gmatch "[%s:]()%d+%f[%s\0]" do
    local results = table.pack(parse_from(offset + at))
    if results[1] then readings[#readings + 1] = results end
    tried = tried + 1
    if tried == 3 then break end
  end
  return #readings == 1 and readings[1] or nil
end

---Parses the data below any headings, such as "Sample Input 1".
---@param text string
---@param parse_from fun(at: integer): ...
---@return any ...
function pasted.below_heading(text, parse_from)
  local data, heading = skip_headings(text)
  local results = table.pack(parse_from(data <= #text and data or 1))
  if heading and not results[1] then
    local line = text:sub(heading, heading + HEADING_BYTES):match "^[^\n]*"
    if data > #text or line:find "[:=]" then
      results = only_reading(line, heading - 1, parse_from) or results
    end
  end
  if heading and data <= #text and not results[1] then
    local _, line = refusal.place(text, heading)
    return nil, ("%s (line %d was taken for a heading)"):format(results[2], line)
  end
  return table.unpack(results, 1, results.n)
end

return pasted
