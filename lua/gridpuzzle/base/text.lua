-- UTF-8 text, and a user's values as messages, terminals and pages may show them.
local text = {}

local LONGEST_SHOWN = 40
-- These cannot be seen, and decoding leaves them, since some words are spelt with them.
local JOINERS = { ["\u{200C}"] = "\\u{200C}", ["\u{200D}"] = "\\u{200D}" }

---@param value any
---@return boolean
function text.is_character(value) return type(value) == "string" and utf8.len(value) == 1 end

---Every match of a pattern, or its first capture.
---@param subject string
---@param pattern string
---@return string[]
function text.matches(subject, pattern)
  local found = {}
  for match in subject:gmatch(pattern) do
    found[#found + 1] = match
  end
  return found
end

---@param line string
---@return string[]
function text.characters(line) return text.matches(line, utf8.charpattern) end

---Valid UTF-8, with a replacement for each byte that is not: U+FFFD, unless a function gives one.
---@param bytes string
---@param replace? fun(byte: string): string
---@return string
function text.valid(bytes, replace)
  local parts = {}
  local from = 1
  while true do
    local _, bad = utf8.len(bytes, from)
    parts[#parts + 1] = bytes:sub(from, bad and bad - 1)
    if not bad then return table.concat(parts) end
    parts[#parts + 1] = replace and replace(bytes:sub(bad, bad)) or "\u{FFFD}"
    from = bad + 1
  end
end

---Valid UTF-8 that holds nothing which a terminal would obey. Tabs and line feeds stay.
---@param bytes string
---@param format? string How a byte is spelt out instead; "\\x%02X" unless given.
---@return string
function text.printable(bytes, format)
  local function spell(run) return (format or "\\x%02X"):rep(#run):format(run:byte(1, -1)) end
  return (text.valid(bytes, spell):gsub("[\0-\8\11-\31\127]", spell):gsub("\194[\128-\159]", spell))
end

---A value as a message shows it: short, and safe to print.
---@param value any
---@return string
function text.quote(value)
  local kind = type(value)
  if kind == "string" then
    if #value > LONGEST_SHOWN then
      value = value:sub(1, LONGEST_SHOWN):gsub("[\192-\255][\128-\191]*$", "") .. "..."
    end
    local quoted = ("%q"):format(value):gsub("\\\n", "\\n"):gsub("\226\128[\140\141]", JOINERS)
    return text.printable(quoted, "\\%d")
  end
  if kind == "number" or kind == "boolean" or kind == "nil" then return tostring(value) end
  local class = kind == "table" and getmetatable(value)
  local name = type(class) == "table" and rawget(class, "__name")
  return "a " .. (type(name) == "string" and name or kind)
end

---A count with its noun, as in "1 move" and "2 moves".
---@param count number
---@param noun string
---@return string
function text.count(count, noun) return ("%.0f %s%s"):format(count, noun, count == 1 and "" or "s") end

return text
