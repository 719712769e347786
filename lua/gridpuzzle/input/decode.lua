-- Turns a file's bytes into text, for the forms of saving it that the manual promises to read.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"
local place = require("gridpuzzle.input.refusal").place

-- UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
local MARKS = {
  { bytes = "\255\254\0\0", encoding = "UTF-32LE" },
  { bytes = "\0\0\254\255", encoding = "UTF-32BE" },
  { bytes = "\255\254", encoding = "UTF-16LE" },
  { bytes = "\254\255", encoding = "UTF-16BE" },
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

---@param bytes string
---@return string?
local function marked_encoding(bytes)
  for _, mark in ipairs(MARKS) do
    if bytes:sub(1, #mark.bytes) == mark.bytes then return mark.encoding end
  end
end

---Legacy encodings cannot be told apart, so all are read as Windows-1252. That is right for
---no-break spaces and Western titles, and garbles a heading in CP949 but none of the data below.
---@param line string
---@return string?
local function legacy_line(line)
  if utf8.len(line) then return nil end
  local defined = line:gsub("[\129\141\143\144\157]", "?")
  return (core.to_utf8(defined, "CP1252"))
end

---@param text string
---@return string
local function tidy(text)
  if text:find "^\u{FEFF}" then text = text:sub(4) end
  local ctrl_z = text:find("\26", 1, true)
  if ctrl_z and text:find("^[%s\26]*$", ctrl_z) then text = text:sub(1, ctrl_z - 1) end
  text = core.unify_line_ends(text)
  if core.is_ascii(text) then return text end
  if not utf8.len(text) then text = text:gsub("[^\n]+", legacy_line) end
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
  local encoding = marked_encoding(bytes)
  local text = bytes
  local is_whole = true
  if encoding then
    text, is_whole = core.to_utf8(bytes, encoding)
  end
  text = tidy(text)
  local nul = text:find("\0", 1, true)
  if nul then
    local cause = "a NUL byte; this is not text, or is UTF-16 or UTF-32 with no byte order mark"
    return nil, ("%s: %s (save it as UTF-8)"):format(place(text, nul), cause)
  end
  if not is_whole then
    local cause = ("this is not %.6s, as the byte order mark says it is"):format(encoding)
    return nil, ("%s: %s"):format(place(text, #text + 1), cause)
  end
  return text
end
