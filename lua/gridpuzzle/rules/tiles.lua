-- Walk over a wall of dominoes to the last one, between halves that show the same number.
-- The walker, @, stands on the left half of its tile.
local gp = require "gridpuzzle"

-- The rows and columns to the next tile, and the half of this one that touches it.
local WAYS = { L = { 0, -2, 0 }, R = { 0, 2, 1 }, UL = { -1, -1, 0 }, UR = { -1, 1, 1 } }
WAYS.DL, WAYS.DR = { 1, -1, 0 }, { 1, 1, 1 }

local function is_half(cell) return cell.floor ~= "." and cell.floor ~= "#" end

-- The fewest moves that could lead from the first tile of a wall to the last.
local function shortest_crossing(height, width)
  local down = height - 1
  local across = width - 2 - down % 2
  return math.max(down, (down + across) // 2)
end

-- Makes the halves match along a way that winds down the wall, since chance seldom leaves one.
local function lay_way(random, wall)
  local width = #wall[1]
  local col = 1
  for row, halves in ipairs(wall) do
    local exit = row < #wall and random(2, width - 1) or width - 1
    local step = exit < col and -1 or 1
    for to = col + step, exit, step do
      local is_left = (row + to) % 2 == 0
      if is_left == (step == 1) then halves[to] = halves[to - step] end
    end
    col = exit
    if row < #wall then wall[row + 1][col] = halves[col] end
  end
end

-- With only three numbers, enough neighbours match for there to be wrong turns.
local function random_level(random, order)
  -- A short order needs a small wall.
  local side = math.min(math.max((order.max_length or 12) // 2 + 1, 2), 7)
  local height, width = table.unpack(order.size or { side, 2 * side })
  if width % 2 == 1 or width < 4 then
    return nil, "a wall has an even number of columns, 4 or more"
  end
  local least = shortest_crossing(height, width)
  if least > (order.max_length or math.huge) then
    return nil, ("a wall of that size takes at least %d moves"):format(least)
  end
  local wall = {}
  for row = 1, height do
    wall[row] = {}
    for col = 1, width do
      local is_gap = row % 2 == 0 and (col == 1 or col == width)
      wall[row][col] = is_gap and "." or random(3)
    end
  end
  lay_way(random, wall)
  local rows = {}
  for row, halves in ipairs(wall) do
    rows[row] = table.concat(halves)
  end
  return { rows = rows }
end

return gp.grid {
  readers = { "judge_tiles" },
  pieces = "@",
  floors = "0123456789",
  setup = function(board)
    board.goal = nil
    for _, cell in ipairs(board:cells()) do
      local is_left = (cell.row + cell.col) % 2 == 0
      if is_half(cell) and not is_half(cell:next(is_left and "R" or "L")) then
        return nil, "a tile is two digits, and even rows have a . at each end", cell
      elseif is_half(cell) and is_left then
        if not board:has "@" then cell:set "@" end
        board.goal = cell
      end
    end
    if not board.goal then return nil, "there is no tile" end
  end,
  steps = {
    -- Whether the walker may cross from one half to another that it touches.
    match = function(_, from, to) return from.floor == to.floor end,
    -- The walker has come to a tile.
    arrive = function() end,
  },
  move = function(board)
    local walker = board:find "@"
    local rows, cols, half = table.unpack(WAYS[board:choose { "UL", "UR", "L", "R", "DL", "DR" }])
    local tile = walker:offset(rows, cols)
    if not is_half(tile) then return nil, "there is no tile there" end
    if not board:run("match", walker:offset(0, half), tile:offset(0, 1 - half)) then
      return nil, "the numbers differ"
    end
    walker:move_to(tile)
    board:run("arrive", tile)
  end,
  win = function(board) return board.goal:is "@" end,
  looks = {
    ["0123456789"] = { shape = "domino" },
    ["."] = { shape = "void" },
    ["@"] = {
      name = "you",
      shape = "ring",
      help = "Step to a tile that touches yours with an equal half.",
    },
  },
  random_level = random_level,
  goal = "Walk to the last tile, crossing only between equal numbers.",
}
