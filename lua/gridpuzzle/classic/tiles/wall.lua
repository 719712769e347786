-- Where tiles lie in the wall, and how it is drawn.
local wall = {}

local WINDOW = { rows = 20, cols = 13, numbers = false }
local BRACKETS = { unvisited = "[]", visited = "()", path = "{}", current = "<>", rejected = "!!" }

---@param board gridpuzzle.TilesBoard
---@param tile integer
---@return integer row
---@return integer col
function wall.locate(board, tile)
  local two_rows = 2 * board.cols - 1
  local row, col = (tile - 1) // two_rows * 2 + 1, (tile - 1) % two_rows + 1
  if col > board.cols then return row + 1, col - board.cols end
  return row, col
end

---The two halves that meet between two tiles, or nothing if the tiles do not touch.
---@param board gridpuzzle.TilesBoard
---@param from integer
---@param to integer
---@return integer? from_half
---@return integer? to_half
function wall.touching(board, from, to)
  local from_row, from_col = wall.locate(board, from)
  local to_row, to_col = wall.locate(board, to)
  local down = math.abs(to_row - from_row)
  local halves_right = 2 * (to_col - from_col) + from_row % 2 - to_row % 2
  if down > 1 or math.abs(halves_right) ~= 2 - down then return nil end
  local leftward = halves_right < 0 and 1 or 0
  return board.halves:byte(2 * from - leftward), board.halves:byte(2 * to - 1 + leftward)
end

---The first and last tile of a row that are in the window.
---@param board gridpuzzle.TilesBoard
---@param window gridpuzzle.Window
---@param row integer
---@return integer first
---@return integer last
local function tiles_in_view(board, window, row)
  local before = (row - 1) * board.cols - (row - 1) // 2
  return before + window.left, before + math.min(window.right, board.cols - (row + 1) % 2)
end

---@param board gridpuzzle.TilesBoard
---@param window gridpuzzle.Window
---@return integer
local function widest_half(board, window)
  local largest = 0
  for row = window.top, window.bottom do
    local first, last = tiles_in_view(board, window, row)
    largest = math.max(largest, board.halves:byte(2 * first - 1, 2 * last))
  end
  return #tostring(largest)
end

---@param board gridpuzzle.TilesBoard
---@param focus integer The tile to keep in view.
---@param size? gridpuzzle.DrawOptions
---@param look_of fun(tile: integer): "unvisited"|"visited"|"path"|"current"|"rejected"
---@return string
function wall.draw(board, focus, size, look_of)
  local focus_row, focus_col = wall.locate(board, focus)
  local window =
    require "gridpuzzle.classic.common.window"(board, focus_row, focus_col, size, WINDOW)
  local digits = widest_half(board, window)
  local format, tile_width = ("%%s%%%dd %%%dd%%s"):format(digits, digits), 2 * digits + 3
  local _, highest = tiles_in_view(board, window, window.bottom)
  -- An odd width and the space after it divide into two equal halves, for the shift of even rows.
  local width = math.max(tile_width, window.numbers and #tostring(highest) | 1 or 0)
  local lines = { window.caption }
  local function add_line(row, text_of)
    local cells, first, last = {}, tiles_in_view(board, window, row)
    for tile = first, last do
      local text = text_of(tile)
      local before = (width - #text) // 2
      cells[#cells + 1] = (" "):rep(before)
        .. text
        .. (" "):rep(tile < last and width - #text - before or 0)
    end
    lines[#lines + 1] = (" "):rep(row % 2 == 0 and (width + 1) // 2 or 0)
      .. table.concat(cells, " ")
  end
  local function draw_tile(tile)
    local brackets, left, right = BRACKETS[look_of(tile)], board.halves:byte(2 * tile - 1, 2 * tile)
    return format:format(brackets:sub(1, 1), left, right, brackets:sub(2))
  end
  for row = window.top, window.bottom do
    if window.numbers then add_line(row, tostring) end
    add_line(row, draw_tile)
  end
  return table.concat(lines, "\n")
end

return wall
