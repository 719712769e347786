-- Prints frames, in colour on a terminal.
local output = require "gridpuzzle.cli.output"
local terminal = require "gridpuzzle.cli.terminal"

local screen = {}

-- For each puzzle: what to colour in a picture, in which styles by its first character, and a key.
local LOOKS = {
  snake = {
    pattern = "[o*X<>^v]",
    styles = { o = "green", ["*"] = "yellow", X = "red" },
    key = "> < ^ v head, o body, * apple, X crash",
  },
  marbles = {
    pattern = "[RBO]",
    styles = { R = "red", B = "blue", O = "yellow" },
    key = "R red, B blue, O hole, # wall",
  },
  tiles = {
    pattern = "%p[%d ]+%p",
    styles = { ["<"] = "yellow", ["{"] = "green", ["("] = "cyan", ["!"] = "red" },
    key = "<1 2> here, {1 2} on the path, (1 2) visited, !1 2! rejected",
  },
}
for head in ("<>^v"):gmatch "." do
  LOOKS.snake.styles[head] = "cyan"
end

---Says what the signs in a problem's pictures mean.
---@param problem gridpuzzle.Problem
function screen.key(problem) output.write("Key: ", LOOKS[problem.puzzle].key, "\n\n") end

---@param frame gridpuzzle.Frame
---@param problem gridpuzzle.Problem
function screen.draw(frame, problem)
  local look = LOOKS[problem.puzzle]
  local function paint(piece)
    local style = look.styles[piece:sub(1, 1)]
    return style and terminal.paint(style, piece)
  end
  -- A picture of part of a board begins with a line of words that says which part.
  local picture = frame.picture()
  local part = picture:match "^rows [^\n]*\n" or ""
  local board = picture:sub(#part + 1):gsub(look.pattern, paint)
  output.write(terminal.paint("bold", frame.caption), "\n", part, board, "\n\n")
end

return screen
