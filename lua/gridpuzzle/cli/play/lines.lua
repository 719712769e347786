-- A text file as lines that can be put together again, so that a change to one leaves every other
-- byte alone. New lines get the file's own encoding and line ends.
local core = require "gridpuzzle.core"
local decode = require "gridpuzzle.input.decode"
local parse = require "gridpuzzle.input.parse"

---@class gridpuzzle.Line
---@field text string As the parser sees it.
---@field bytes? string As the file has it, unless the line is new.
---@field ending? string

local lines = {}

local MARK = "\u{FEFF}"
-- UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
local WIDE = {
  { name = "UTF-32LE", unit = "<I4" },
  { name = "UTF-32BE", unit = ">I4" },
  { name = "UTF-16LE", unit = "<I2" },
  { name = "UTF-16BE", unit = ">I2" },
}

---@param text string
---@param unit string
---@return string
local function widen(text, unit)
  local parts = {}
  for _, code in utf8.codes(text) do
    if code > 0xFFFF and unit:packsize() == 2 then
      parts[#parts + 1] = unit:pack(0xD800 | (code - 0x10000) >> 10)
      parts[#parts + 1] = unit:pack(0xDC00 | code & 0x3FF)
    else
      parts[#parts + 1] = unit:pack(code)
    end
  end
  return table.concat(parts)
end

---@param text string
---@return string? bytes Nil if Windows-1252 lacks one of its characters.
local function to_legacy(text)
  local known = {}
  for byte = 128, 255 do
    known[core.to_utf8(string.char(byte), "CP1252")] = string.char(byte)
  end
  local bytes = text:gsub("[\194-\244][\128-\191]*", known)
  return #bytes == utf8.len(text) and bytes or nil
end

---@param bytes string
---@return gridpuzzle.Line[]
local function cut(bytes)
  local list = {}
  local at = 1
  repeat
    local line, stop = bytes:match("^([^\r\n]*)()", at)
    local ending = bytes:match("^\r?\r?\n", stop) or bytes:sub(stop, stop)
    list[#list + 1] = { bytes = line, ending = ending, text = "" }
    at = stop + #ending
  until ending == ""
  return list
end

---The last line is what follows the last line end, and is thus empty in most files.
---@param bytes string Those of a file that can be decoded.
---@return gridpuzzle.Line[]? lines Nil if they end in other characters than CR and LF.
---@return fun(changed: gridpuzzle.Line[]): string?, string? join
function lines.split(bytes)
  local texts = cut(parse.unfenced(assert(decode(bytes))))
  local wide
  for _, encoding in ipairs(WIDE) do
    local mark = widen(MARK, encoding.unit)
    if not wide and bytes:sub(1, #mark) == mark then wide = encoding end
  end
  if wide then bytes = core.to_utf8(bytes, wide.name) end
  local mark = bytes:match("^" .. MARK) or ""
  local list = cut(bytes:sub(#mark + 1))
  for index, line in ipairs(list) do
    line.text = texts[index] and parse.trim_end(texts[index].bytes) or ""
  end
  local usual_ending = list[2] and list[1].ending or "\n"
  local is_legacy = not utf8.len(bytes)

  local function join(changed)
    local parts = { mark }
    for index, line in ipairs(changed) do
      local encoded = line.bytes or line.text ---@type string?
      if is_legacy and not line.bytes then encoded = to_legacy(line.text) end
      if not encoded then return nil, "its encoding lacks a character; save it as UTF-8 first" end
      local ending = line.ending ~= "" and line.ending or usual_ending
      parts[#parts + 1] = encoded .. (index < #changed and ending or "")
    end
    local joined = table.concat(parts)
    return wide and widen(joined, wide.unit) or joined
  end
  return #texts <= #list and list or nil, join
end

return lines
