-- What differs on a terminal: whether a stream is one, and colour.
local terminal = {}

---@alias gridpuzzle.Style "bold"|"dim"|"red"|"green"|"yellow"|"blue"|"cyan"

local DESCRIPTORS = { stdin = 0, stdout = 1, stderr = 2 }
local STYLES = { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, blue = 34, cyan = 36 }

---@param stream "stdin"|"stdout"|"stderr"
---@return boolean
function terminal.is(stream) return require("gridpuzzle.core").is_terminal(DESCRIPTORS[stream]) end

---Whether a stream is a terminal that understands escape codes.
---@param stream "stdout"|"stderr"
---@return boolean
function terminal.is_capable(stream) return os.getenv "TERM" ~= "dumb" and terminal.is(stream) end

local coloured

---Whether standard output is a terminal, and NO_COLOR is not set.
---@return boolean
function terminal.is_coloured()
  if coloured == nil then
    coloured = (os.getenv "NO_COLOR" or "") == "" and terminal.is_capable "stdout"
  end
  return coloured
end

---For `output.styled`: any other way of writing would spell the codes out.
---@param style gridpuzzle.Style
---@param text string
---@return string
function terminal.paint(style, text)
  return terminal.is_coloured() and ("\27[%dm%s\27[0m"):format(STYLES[style], text) or text
end

return terminal
