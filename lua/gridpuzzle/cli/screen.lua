-- Prints frames, in colour on a terminal.
local output = require "gridpuzzle.cli.output"
local terminal = require "gridpuzzle.cli.terminal"

local screen = {}

---Says what the signs in a problem's pictures mean.
---@param trace gridpuzzle.Trace
function screen.key(trace) output.write("Key: ", trace.key, "\n\n") end

---@param frame gridpuzzle.Frame
---@param trace gridpuzzle.Trace
function screen.draw(frame, trace)
  local function paint(piece)
    local style = trace.styles[piece:sub(1, 1)]
    return style and terminal.paint(style, piece)
  end
  -- A picture of part of a board begins with a line of words that says which part.
  local picture = frame.step:draw()
  local part = picture:match "^rows [^\n]*\n" or ""
  local board = picture:sub(#part + 1):gsub(trace.pattern, paint)
  output.write(terminal.paint("bold", frame.caption), "\n", part, board, "\n\n")
end

return screen
