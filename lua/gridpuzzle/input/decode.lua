-- Turns a file's bytes into text, for the forms of saving it that the manual promises to read.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"
local place = require("gridpuzzle.input.refusal").place

local SAMPLE_BYTES = 4096

-- UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
local WIDE_ENCODINGS = {
  { name = "UTF-32LE", width = 4, unit = "<I4" },
  { name = "UTF-32BE", width = 4, unit = ">I4" },
  { name = "UTF-16LE", width = 2, unit = "<I2" },
  { name = "UTF-16BE", width = 2, unit = ">I2" },
}

-- Invisible characters, by what is put in their stead.
local INVISIBLE = {
  ["\n"] = "\u{85}\u{2028}\u{2029}",
  [" "] = "\u{A0}\u{1680}\u{2000}\u{2001}\u{2002}\u{2003}\u{2004}\u{2005}\u{2006}\u{2007}\u{2008}\z
    \u{2009}\u{200A}\u{202F}\u{205F}\u{3000}",
  [""] = "\u{AD}\u{200B}\u{200E}\u{200F}\u{202A}\u{202B}\u{202C}\u{202D}\u{202E}\u{2060}\u{2061}\z
    \u{2062}\u{2063}\u{2064}\u{2065}\u{2066}\u{2067}\u{2068}\u{2069}\u{FEFF}",
}
local REPLACEMENTS = {}
for replacement, characters in pairs(INVISIBLE) do
  for character in characters:gmatch(utf8.charpattern) do
    REPLACEMENTS[character] = replacement
  end
end

---The encoding that a mark names or, with no mark, the one that finds the most ASCII.
---@param bytes string
---@return { name: string, width: integer, unit: string }?
local function wide_encoding(bytes)
  local sample = bytes:sub(1, SAMPLE_BYTES)
  local best, best_share = nil, #sample // 4
  for _, encoding in ipairs(WIDE_ENCODINGS) do
    if sample:sub(1, encoding.width) == encoding.unit:pack(0xFEFF) then return encoding end
    local share = 0
    for at = 1, #sample - encoding.width + 1, encoding.width do
      local code = encoding.unit:unpack(sample, at)
      if code > 0 and code < 0x80 then share = share + encoding.width end
    end
    if share > best_share then
      best, best_share = encoding, share
    end
  end
  return best
end

---Legacy encodings cannot be told apart, so all are read as Windows-1252. That is right for
---no-break spaces and Western titles, and garbles a heading in CP949 but none of the data below.
---@param line string
---@return string?
local function legacy_line(line)
  if not utf8.len(line) then return (assert(core.to_utf8(line, "CP1252", 1))) end
end

---A joiner is part of the spelling in Persian, in Indic scripts and in emoji. It is dropped only
---where no such letter comes before it.
---@param text string
---@return string
local function without_stray_joiners(text)
  return (
    text:gsub("()\226\128[\140\141]", function(at) -- U+200C and U+200D
      local before = at > 1 and utf8.codepoint(text, utf8.offset(text, -1, at)) or 0
      local is_invisible = REPLACEMENTS[utf8.char(before)] or before == 0x200C or before == 0x200D
      local is_full_width = before >= 0xFF00 and before <= 0xFF5E
      return (before < 0x80 or is_invisible or is_full_width) and "" or nil
    end)
  )
end

---@param text string
---@return string
local function tidy(text)
  local padding = text:sub(-SAMPLE_BYTES):reverse():match("^[%s\0\26]*"):reverse()
  text = text:sub(text:find "^\u{FEFF}" and 4 or 1, -#padding - 1) .. padding:gsub("[\0\26]", "")
  text = core.unify_line_ends(text)
  if core.is_ascii(text) then return text end
  if not utf8.len(text) then text = text:gsub("[^\n]+", legacy_line) end
  if text:find("\226\128", 1, true) then text = without_stray_joiners(text) end
  return (text:gsub("[\194-\239][\128-\191]+", REPLACEMENTS))
end

---Gives UTF-8 with "\n" line ends and ordinary spaces. Lines and columns stay where an editor shows
---them.
---@param bytes string
---@return string? text
---@return string? message
return function(bytes)
  if #bytes > limits.input_bytes then
    return nil, ("the input has %d bytes; the most is %d"):format(#bytes, limits.input_bytes)
  end
  if core.is_ascii(bytes) then return bytes end
  local wide = wide_encoding(bytes)
  local whole = wide and #bytes - #bytes % wide.width or #bytes
  local text =
    tidy(wide and assert(core.to_utf8(bytes:sub(1, whole), wide.name, wide.width)) or bytes)
  local nul = text:find("\0", 1, true)
  if nul then
    return nil, place(text, nul) .. ": a NUL byte; this is not text, or it mixes two encodings"
  end
  if wide and bytes:find("[^%s\0\26]", whole + 1) then
    return nil,
      ("%s: the %.6s text ends in mid-character"):format(place(text, #text + 1), wide.name)
  end
  return text
end
