-- What the puzzles' traces share. A trace turns steps into frames, each a sentence and a picture.
local matches = require("gridpuzzle.base.text").matches

local frames = {}

---@class gridpuzzle.Frame
---@field caption string
---@field step table The library's step, which draws the picture on demand.

---Takes a valid input, and returns the values of a `for` loop over frames.
---@alias gridpuzzle.Frames fun(text: string, limits: table, problem: gridpuzzle.Problem): ...

---@class gridpuzzle.Trace
---@field run gridpuzzle.Frames The game, or the moves of a solution.
---@field search? gridpuzzle.Frames All that the search visits and rejects.
---@field draw fun(step: table): string
---@field line fun(step: table, is_search: boolean): string? A few words and numbers, to compare.
---@field key string What the signs in a picture mean.
---@field pattern string Matches what is coloured in a picture.
---@field styles table<string, string> The colour of a match, by its first character.

---Takes down steps for the script that replays them on a web page.
---@class gridpuzzle.Recorder
---@field script string Its path below lua/gridpuzzle/.
---@field add fun(step: table)
---@field finish fun(): table

---@param cell integer[]
---@return string
function frames.cell(cell) return ("(%d,%d)"):format(cell[1], cell[2]) end

---Numbers the rows and columns of a picture, since captions name cells by them. The number of a
---column reads downwards.
---@param picture string A character for each cell, perhaps after a line that says which part it is.
---@return string
function frames.ruled(picture)
  local caption, top, left = picture:match "^(rows (%d+)%-.- columns (%d+)%-[^\n]*\n)"
  caption = caption or ""
  top = tonumber(top) or 1
  left = tonumber(left) or 1
  local rows = matches(picture:sub(#caption + 1), "[^\n]+")
  local right = left + #rows[1] - 1
  local margin = "%" .. #tostring(top + #rows - 1) .. "s "
  local lines = {}
  for place = #tostring(right), 1, -1 do
    local digits = {}
    for col = left, right do
      digits[#digits + 1] = (" %d"):format(col):sub(-place, -place):match "%d" or " "
    end
    lines[#lines + 1] = margin:format "" .. table.concat(digits)
  end
  for index, row in ipairs(rows) do
    lines[#lines + 1] = margin:format(top + index - 1) .. row
  end
  return caption .. table.concat(lines, "\n")
end

---@param result table
---@return string
function frames.stopped(result) return ("Stopped at the limit on %s."):format(result.limit) end

---Makes an iterator of frames from one of steps, and passes on the value that a `for` closes.
---@param caption fun(step: table): string
---@param opening? gridpuzzle.Frame comes first
---@param next_step fun(state: any): table?
---@param state? any
---@param closing? any
function frames.narrate(caption, opening, next_step, state, _, closing)
  local function next_frame()
    local first = opening
    opening = nil
    local step = not first and next_step(state)
    return first or step and { step = step, caption = caption(step) } or nil
  end
  return next_frame, nil, nil, closing
end

---A frame of an iterator's first step.
---@param caption string
---@param next_step fun(state: any): table?
---@param state? any
---@param closing? any
---@return gridpuzzle.Frame
function frames.first(caption, next_step, state, _, closing)
  local _ <close> = closing
  return { step = assert(next_step(state)), caption = caption }
end

return frames
