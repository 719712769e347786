-- Shortens what a program or a compiler wrote on standard error, and keeps the cause in it. That
-- stands before the frames of a stack in Java and JavaScript, and after them in Python.
local diagnostics = {}

local MOST_BYTES = 1000 -- of a line
local FRAME_LINES, ALL_LINES = 6, 20 -- kept at each end

---The start of a line, cut between characters.
---@param line string
---@param most integer bytes
---@return string
function diagnostics.clip(line, most)
  if #line <= most then return line end
  return line:sub(1, most + 1):gsub("[^\128-\191]?[\128-\191]?[\128-\191]?[\128-\191]?$", "", 1)
    .. " ..."
end

---@param lines string[]
---@param kept integer
---@param indent string
---@return string[]
local function both_ends(lines, kept, indent)
  local skipped = #lines - 2 * kept
  if skipped < 2 then return lines end
  local result = table.move(lines, 1, kept, 1, {})
  result[kept + 1] = ("%s... %d more lines ..."):format(indent, skipped)
  return table.move(lines, #lines - kept + 1, #lines, kept + 2, result)
end

---@param text string
---@return string[]
local function without_repeats(text)
  local lines, previous, repeats = {}, nil, 0
  for line in text:gmatch "[^\n]*" do
    repeats = line == previous and repeats + 1 or 0
    if repeats < 2 then
      lines[#lines + 1] = diagnostics.clip(line, MOST_BYTES)
    else
      lines[#lines] = ("%s... the same line %d more times ..."):format(
        line:match "^%s?%s?%s?%s?",
        repeats
      )
    end
    previous = line
  end
  return lines
end

---A short text comes back as it is.
---@param text string
---@return string
function diagnostics.condense(text)
  local lines, frames = {}, {}
  local function end_frames()
    local kept = both_ends(frames, FRAME_LINES, "    ")
    table.move(kept, 1, #kept, #lines + 1, lines)
    frames = {}
  end
  for _, line in ipairs(without_repeats(text)) do
    if line:find "^%s" then
      frames[#frames + 1] = line
    else
      end_frames()
      lines[#lines + 1] = line
    end
  end
  end_frames()
  return table.concat(both_ends(lines, ALL_LINES, ""), "\n")
end

return diagnostics
