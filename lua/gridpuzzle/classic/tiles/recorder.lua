-- Records tiles for its replay on a page. Each step is an event, a tile and the one it comes from,
-- or 0 for none.
local digits = require "gridpuzzle.engine.scene.digits"
local parse = require "gridpuzzle.input.classic.tiles"
local wall = require "gridpuzzle.classic.tiles.wall"

local EVENTS = { move = 0, visit = 1, reject = 2, ["end"] = 3 }
-- The page shows no more than this of the wall, so it needs no tile further from the steps.
local WINDOW = { rows = 12, cols = 7 }

---For each row near the steps: its first tile that is, and the halves from there on.
---@param board gridpuzzle.TilesBoard
---@param spans table<integer, [integer, integer]> The first and last column touched, by row.
---@return table[]
local function rows_in_sight(board, spans)
  local rows = {}
  for row = 1, board.rows do
    local length = board.cols - (row + 1) % 2
    local left, right = length + 1, 0
    for near = row - WINDOW.rows, row + WINDOW.rows do
      local span = spans[near]
      if span then
        left = math.min(left, math.max(span[1] - WINDOW.cols - 1, 1))
        right = math.max(right, math.min(span[2] + WINDOW.cols + 1, length))
      end
    end
    local before = (row - 1) * board.cols - (row - 1) // 2
    local halves = { board.halves:byte(2 * (before + left) - 1, 2 * (before + right)) }
    if halves[1] then rows[#rows + 1] = { first = before + left, halves = digits.list(halves) } end
  end
  return rows
end

---@param text string
---@return gridpuzzle.Recorder
return function(text)
  local board = assert(parse.shared_board("trace", text))
  local steps = {}
  local spans = { { 1, 1 } }
  local path
  return {
    script = "page/assets/trace/tiles.js",
    add = function(step)
      steps[#steps + 1] = digits.list { EVENTS[step.event], step.tile or 0, step.from or 0 }
      path = step.result and step.result.path
      local row, col = wall.locate(board, step.tile or 1)
      local span = spans[row] or { col, col }
      spans[row] = { math.min(span[1], col), math.max(span[2], col) }
    end,
    finish = function()
      return {
        size = { rows = board.rows, cols = board.cols },
        window = WINDOW,
        rows = rows_in_sight(board, spans),
        steps = table.concat(steps),
        path = path and digits.list(path),
      }
    end,
  }
end
