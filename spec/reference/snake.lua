-- Snake in pure Lua, a second at a time: the oracle of the specs and the benchmark's baseline.
local snake = {}

local HEADINGS = { "R", "D", "L", "U" }
local INDEX_OF = { R = 1, D = 2, L = 3, U = 4 }
local ROW_STEP, COL_STEP = { 0, 1, 0, -1 }, { 1, 0, -1, 0 }

function snake.parse(text)
  local word = text:gmatch "%S+"
  local level = { size = tonumber(word()), apples = {}, turns = {} }
  for index = 1, tonumber(word()) do
    level.apples[index] = { tonumber(word()), tonumber(word()) }
  end
  for index = 1, tonumber(word()) do
    level.turns[index] = { tonumber(word()), word() }
  end
  return level
end

-- Takes the options of `solve_snake`, but for `steer`. It proves nothing endless, so a wrapped game
-- needs `max_moves`. `watch(time, board, head)` is called after each second; cells are numbered
-- `(row - 1) * cols + col`.
function snake.solve(input, options, watch)
  local level = type(input) == "string" and snake.parse(input) or input
  options = options or {}
  local rows, cols = level.size, level.size
  if type(rows) == "table" then
    rows, cols = level.size[1], level.size[2]
  end
  local board, turns = {}, {}
  for _, apple in ipairs(level.apples or {}) do
    board[(apple[1] - 1) * cols + apple[2]] = "apple"
  end
  for _, wall in ipairs(level.walls or {}) do
    board[(wall[1] - 1) * cols + wall[2]] = "wall"
  end
  for _, turn in ipairs(level.turns or {}) do
    turns[turn[1]] = turn[2] == "L" and -1 or 1
  end

  local wrap, tail_first, always = options.wrap, options.tail_first, options.grow == "always"
  local row, col = table.unpack(options.start or { 1, 1 })
  local heading, eaten = INDEX_OF[options.heading or "R"], 0
  local body, first, last = { (row - 1) * cols + col }, 1, 1
  board[body[1]] = "body"

  local function finish(result)
    result.head, result.heading = { row, col }, HEADINGS[heading]
    result.length, result.eaten = last - first + 1, eaten
    return result
  end

  for time = 1, options.max_moves or math.maxinteger do
    local to_row, to_col = row + ROW_STEP[heading], col + COL_STEP[heading]
    if wrap then
      to_row, to_col = (to_row - 1) % rows + 1, (to_col - 1) % cols + 1
    end
    local cell = (to_row - 1) * cols + to_col
    local found = board[cell]
    if to_row < 1 or to_row > rows or to_col < 1 or to_col > cols then found = "wall" end
    local grows = always or found == "apple"
    local vacated = tail_first and not grows and cell == body[first]
    if found == "wall" or found == "body" and not vacated then
      return finish { status = "crashed", time = time, cause = found, at = { to_row, to_col } }
    end
    if found == "apple" then eaten = eaten + 1 end
    if not grows then
      board[body[first]], body[first] = nil, nil
      first = first + 1
    end
    row, col, last = to_row, to_col, last + 1
    body[last], board[cell] = cell, "body"
    if turns[time] then heading = (heading + turns[time] - 1) % 4 + 1 end
    if watch then watch(time, board, cell) end
  end
  return finish { status = "limit", limit = "moves", time = options.max_moves }
end

return snake
