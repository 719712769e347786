-- Prints a table row by row, as results arrive, lined up by the width that a terminal gives text.
local output = require "gridpuzzle.cli.output"
local printable = require("gridpuzzle.base.text").printable

local columns = {}

-- A longer name pushes its own row out of line, and not every other.
local WIDEST_NAME = 60

-- Ranges of code points that take no column, or two.
local UNUSUAL = {
  { 0x0300, 0x036F, 0 }, -- combining marks
  { 0x0E31, 0x0E31, 0 }, -- Thai marks
  { 0x0E34, 0x0E3A, 0 },
  { 0x0E47, 0x0E4E, 0 },
  { 0x1100, 0x115F, 2 }, -- Hangul as macOS saves it: a wide first letter, and others that join it
  { 0x1160, 0x11FF, 0 },
  { 0x200B, 0x200F, 0 },
  { 0x2E80, 0x303E, 2 },
  { 0x3099, 0x309A, 0 },
  { 0x3041, 0xA4CF, 2 },
  { 0xAC00, 0xD7A3, 2 },
  { 0xF900, 0xFAFF, 2 },
  { 0xFE00, 0xFE0F, 0 },
  { 0xFE30, 0xFE6F, 2 },
  { 0xFF01, 0xFF60, 2 },
  { 0xFFE0, 0xFFE6, 2 },
  { 0x1F300, 0x1FAFF, 2 }, -- emoji
  { 0x20000, 0x3FFFD, 2 },
}

---@param code integer
---@return integer
local function width_of_code(code)
  for _, range in ipairs(code >= UNUSUAL[1][1] and UNUSUAL or {}) do
    if code >= range[1] and code <= range[2] then return range[3] end
  end
  return 1
end

---@param text string
---@return string shown
---@return integer width
local function measure(text)
  local shown, width = printable(text):gsub("[\t\n]", " "), 0
  for _, code in utf8.codes(shown) do
    width = width + width_of_code(code)
  end
  return shown, width
end

---Prints the heading, and returns a function that prints a row. The first column holds names.
---@param entries { label: string }[]
---@param heading string[]
---@param widths integer[] The least width of each later column but the last.
---@return fun(cells: string[])
function columns.start(entries, heading, widths)
  widths = { 0, table.unpack(widths) }
  for _, entry in ipairs(entries) do
    local _, width = measure(entry.label)
    if width <= WIDEST_NAME then widths[1] = math.max(widths[1], width) end
  end
  local function line(cells)
    local parts = {}
    for index, cell in ipairs(cells) do
      local shown, width = measure(cell)
      parts[index] = shown .. (" "):rep(math.max(widths[index] or 0, #heading[index]) - width)
    end
    return (table.concat(parts, "  "):gsub("%f[ ] +$", ""))
  end
  output.styled("bold", line(heading))
  output.line()
  return function(cells)
    output.line(line(cells))
    output.flush()
  end
end

return columns
