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
  output.styled("bold", frame.caption)
  local picture = "\n" .. trace.draw(frame.step) .. "\n\n"
  -- A picture of part of a board begins with a line of words that says which part.
  local from = picture:match "^\nrows [^\n]*()" or 1
  output.write(picture:sub(1, from - 1))
  if terminal.is_coloured() then
    for at, piece in picture:gmatch("()(" .. trace.pattern .. ")", from) do
      local style = trace.styles[piece:sub(1, 1)]
      if style then
        output.write(picture:sub(from, at - 1))
        output.styled(style, piece)
        from = at + #piece
      end
    end
  end
  output.write(picture:sub(from))
end

return screen
