-- The slow half of `decode`, loaded only for text that is not plain ASCII.
local core = require "gridpuzzle.core"
local join = require "gridpuzzle.base.join"
local place = require("gridpuzzle.input.refusal").place

local REPLACEMENT = "\u{FFFD}"
local SAMPLE_BYTES = 4096

-- A long text is converted a block at a time, so that plain blocks are skipped and Ctrl-C is heard.
local BLOCK = 1 << 16

-- UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
local WIDE_ENCODINGS = {
  { name = "UTF-32", width = 4, unit = "<I4" },
  { name = "UTF-32", width = 4, unit = ">I4" },
  { name = "UTF-16", width = 2, unit = "<I2" },
  { name = "UTF-16", width = 2, unit = ">I2" },
}

local WINDOWS_1252 = {}
for byte = 0xA0, 0xFF do
  WINDOWS_1252[string.char(byte)] = utf8.char(byte)
end
for index, code in ipairs {
  utf8.codepoint(
    "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ",
    1,
    -1
  ),
} do
  WINDOWS_1252[string.char(0x7F + index)] = utf8.char(code)
end

-- Invisible characters: the first and last code of a range, and what takes their place.
local INVISIBLE = {
  { 0x0085, 0x0085, "\n" },
  { 0x00A0, 0x00A0, " " },
  { 0x00AD, 0x00AD, "" },
  { 0x1680, 0x1680, " " },
  { 0x2000, 0x200A, " " },
  { 0x200B, 0x200B, "" },
  { 0x200E, 0x200F, "" },
  { 0x2028, 0x2029, "\n" },
  { 0x202A, 0x202E, "" },
  { 0x202F, 0x202F, " " },
  { 0x205F, 0x205F, " " },
  { 0x2060, 0x2069, "" },
  { 0x3000, 0x3000, " " },
  { 0xFEFF, 0xFEFF, "" },
}
local PLAIN_FORMS = {}
for _, range in ipairs(INVISIBLE) do
  for code = range[1], range[2] do
    PLAIN_FORMS[utf8.char(code)] = range[3]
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

---@param halves string One UTF-16 surrogate pair, each half encoded as if it were a character.
---@return string
local function join_surrogates(halves)
  local high, low = utf8.codepoint(halves, 1, -1, true)
  return utf8.char(0x10000 + ((high & 0x3FF) << 10 | low & 0x3FF))
end

---@param bytes string Whole units only.
---@param encoding { width: integer, unit: string }
---@return string
local function narrow(bytes, encoding)
  local characters = setmetatable({}, {
    __index = function(known, unit)
      local code = encoding.unit:unpack(unit)
      known[unit] = code <= 0x10FFFF and utf8.char(code) or REPLACEMENT
      return known[unit]
    end,
  })
  local blocks, any_unit = {}, ("."):rep(encoding.width)
  for at = 1, #bytes, BLOCK do
    blocks[#blocks + 1] = bytes:sub(at, at + BLOCK - 1):gsub(any_unit, characters)
  end
  local text = join(blocks)
  if not text:find("\237", 1, true) then return text end
  text = text:gsub("\237[\160-\175].\237[\176-\191].", join_surrogates)
  return (text:gsub("\237[\160-\191].", REPLACEMENT))
end

---Legacy encodings cannot be told apart, so all are read as Windows-1252. That is right for
---no-break spaces and Western titles, and garbles a heading in CP949 but none of the data below.
---@param line string
---@return string?
local function repair_line(line)
  if not utf8.len(line) then return (line:gsub("[\128-\255]", WINDOWS_1252)) end
end

---@param text string
---@return integer length Without the spaces, DOS end marks and padding at its end.
---@return string spaces Those spaces.
local function end_of(text)
  local tail = text:sub(-SAMPLE_BYTES):reverse():match "^[%s\0\26]*"
  return #text - #tail, (tail:reverse():gsub("[\0\26]", ""))
end

local JOINER = "\226\128[\140\141]" -- U+200C and U+200D

---A joiner is part of the spelling in Persian, in Indic scripts and in emoji. It is only dirt
---where no such letter comes before it.
---@param text string
---@return fun(at: integer): string?
local function stray_joiner(text)
  return function(at)
    local before = at > 1 and utf8.codepoint(text, utf8.offset(text, -1, at)) or 0
    local is_invisible = PLAIN_FORMS[utf8.char(before)] or before == 0x200C or before == 0x200D
    local is_full_width = before >= 0xFF00 and before <= 0xFF5E
    return (before < 0x80 or is_invisible or is_full_width) and "" or nil
  end
end

---@param lines string
---@return string
local function plain_lines(lines)
  if core.is_ascii(lines) then return lines end
  lines = core.unify_line_ends(lines)
  if core.is_ascii(lines) then return lines end
  if not utf8.len(lines) then lines = lines:gsub("[^\n]+", repair_line) end
  if lines:find(JOINER) then lines = lines:gsub("()" .. JOINER, stray_joiner(lines)) end
  return (lines:gsub("[\194-\239][\128-\191]+", PLAIN_FORMS))
end

---Where a block may end: with a line or, in a very long one, with a word.
---@param text string
---@param from integer
---@return integer
local function block_end(text, from)
  local ahead = text:sub(from, from + BLOCK)
  local found = ahead:find("\n", 1, true) or ahead:match "()\r[^\r]" or ahead:find(" ", 1, true)
  return found and from + found - 1 or text:find("\n", from, true) or #text
end

---@param text string
---@return string
local function plain_utf8(text)
  local blocks, at = {}, text:sub(1, 3) == "\u{FEFF}" and 4 or 1
  local length, spaces = end_of(text)
  while at <= length do
    local last = math.min(block_end(text, at + BLOCK), length)
    blocks[#blocks + 1], at = plain_lines(text:sub(at, last)), last + 1
  end
  blocks[#blocks + 1] = core.unify_line_ends(spaces)
  return join(blocks)
end

---@param bytes string
---@return string? text
---@return string? message
return function(bytes)
  local encoding = wide_encoding(bytes)
  local spare = encoding and #bytes % encoding.width or 0
  local text = plain_utf8(encoding and narrow(bytes:sub(1, -spare - 1), encoding) or bytes)
  local nul = text:find("\0", 1, true)
  if nul then
    return nil, place(text, nul) .. ": a NUL byte; this is not text, or it mixes two encodings"
  end
  if encoding and bytes:find("[^%s\0\26]", #bytes - spare + 1) then
    return nil,
      ("%s: the %s text ends in mid-character"):format(place(text, #text + 1), encoding.name)
  end
  return text
end
