-- The judge's input for tiles, as a picture with two digits for each tile, and a dot at both ends
-- of every even row.
local level = require "gridpuzzle.input.level"
local limits = require "gridpuzzle.base.limits"
local parse = require "gridpuzzle.input.classic.tiles"

local DIGITS = {}
for half = 0, 9 do
  DIGITS[string.char(half)] = tostring(half)
end

---A picture's rows have two digits or more, and a pack has at most two numbers on end above one. So
---it is the judge's text that has a number and then two single digits.
---@param text string
---@return boolean
local function is_judges(text)
  return ("\n" .. text):gsub("\n[ \t]*;[^\n]*", ""):find "%d%s+%d%s+%d%f[%s\0]" ~= nil
end

---@type gridpuzzle.Reader
return {
  text = function(text)
    if not is_judges(text) then return end
    local board, message = parse.board("load", text)
    if not board then return nil, message end
    if 2 * board.cols > limits.picture_side then return nil, level.TOO_LARGE end
    local large = board.halves:find "[^\0-\9]"
    if large then
      local format = "tile %d has a half of %d, but in a picture a half is one digit"
      return nil, format:format((large + 1) // 2, board.halves:byte(large))
    end
    local digits = board.halves:gsub(".", DIGITS)
    local rows = {}
    local at = 1
    for row = 1, board.rows do
      local edge = row % 2 == 0 and "." or ""
      local after = at + 2 * (board.cols - #edge)
      rows[row] = edge .. digits:sub(at, after - 1) .. edge
      at = after
    end
    return { level.new(rows) }
  end,
}
