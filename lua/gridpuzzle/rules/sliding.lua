-- The 8-puzzle and its kin: slide tiles into the gap, 0, until they are in order with the gap last.
-- A state is the picture as one string.
local gp = require "gridpuzzle"

local TILES = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
local HEADINGS = { { "L", 0, -1 }, { "R", 0, 1 }, { "U", -1, 0 }, { "D", 1, 0 } }

local function parse(level)
  local rows, cols = level.height, level.width
  if rows * cols < 2 or rows * cols > #TILES + 1 then return nil, "a board has 2 to 36 cells" end
  local board = { cols = cols, start = table.concat(level.rows), moves = {}, swaps = {} }
  board.goal = TILES:sub(1, rows * cols - 1) .. "0"
  for at = 1, rows * cols do
    local row, col = (at - 1) // cols + 1, (at - 1) % cols + 1
    local tile = level:at(row, col)
    if not tile then return nil, "this row is too short", row end
    if not board.goal:find(tile, 1, true) or board.start:find(tile, 1, true) < at then
      return nil, ("expected each of %s once"):format(board.goal), row, col
    end
    board.moves[at] = {} -- those that there are when the gap is here
    for _, heading in ipairs(HEADINGS) do
      local from_row, from_col = row - heading[2], col - heading[3]
      if level:at(from_row, from_col) then
        local move = ("%d,%d:%s"):format(from_row, from_col, heading[1])
        local from = (from_row - 1) * cols + from_col
        table.insert(board.moves[at], move)
        board.swaps[move] = { math.min(at, from), math.max(at, from) }
      end
    end
  end
  return board
end

local function apply(state, move, board)
  local swap = board.swaps[move]
  local a, b = swap[1], swap[2]
  return state:sub(1, a - 1)
    .. state:sub(b, b)
    .. state:sub(a + 1, b - 1)
    .. state:sub(a, a)
    .. state:sub(b + 1)
end

local function draw(state, board)
  local rows = {}
  for first = 1, #state, board.cols do
    rows[#rows + 1] = state:sub(first, first + board.cols - 1)
  end
  return rows
end

-- Each tile needs at least as many moves as it is rows and columns from home.
local function distance(state, board)
  local total, cols = 0, board.cols
  for at = 0, #state - 1 do
    local home = TILES:find(state:sub(at + 1, at + 1), 1, true)
    if home then
      total = total
        + math.abs(at // cols - (home - 1) // cols)
        + math.abs(at % cols - (home - 1) % cols)
    end
  end
  return total
end

-- A move swaps two cells and takes the gap one step, so the swaps that would sort the board and
-- the gap's steps to its home are both even or both odd.
local function unsolvable(state, board)
  local gap, swaps = state:find("0", 1, true) - 1, 0
  local steps = (#state - 1) // board.cols - gap // board.cols + board.cols - 1 - gap % board.cols
  local homes = {}
  for at = 1, #state do
    homes[at] = board.goal:find(state:sub(at, at), 1, true)
  end
  for at = 1, #homes do
    while homes[at] ~= at do
      local home = homes[at]
      homes[at], homes[home], swaps = homes[home], home, swaps + 1
    end
  end
  return (swaps + steps) % 2 == 1 and "the tiles are an odd permutation"
end

-- Half of all shuffles cannot be solved, so walk the gap away from the goal instead.
local function random_level(random, order)
  local rows, cols = table.unpack(order.size or { 3, 3 })
  if rows * cols > #TILES + 1 then return nil, "a board has at most 36 cells" end
  local tiles, row, col = { TILES:byte(1, rows * cols - 1) }, rows, cols
  table.insert(tiles, ("0"):byte())
  for _ = 1, random(8 * (order.max_length or 25)) do
    local heading = HEADINGS[random(4)]
    local to_row, to_col = row + heading[2], col + heading[3]
    if to_row >= 1 and to_row <= rows and to_col >= 1 and to_col <= cols then
      local gap, tile = (row - 1) * cols + col, (to_row - 1) * cols + to_col
      tiles[gap], tiles[tile], row, col = tiles[tile], tiles[gap], to_row, to_col
    end
  end
  return { rows = draw(string.char(table.unpack(tiles)), { cols = cols }) }
end

local looks = { ["0"] = { shape = "floor" } }
for tile in TILES:gmatch "." do
  looks[tile] = { shape = "tile", color = "wheat", help = "A tile next to the gap slides into it." }
end

-- The same game for the searches, which it makes many times as fast.
local grid = gp.grid {
  pieces = TILES,
  empty = "0",
  move = function(board)
    local gap, heading = board:find "0", board:choose(HEADINGS)
    local tile = gap:offset(-heading[2], -heading[3])
    if tile:is "#" then return nil, "there is no tile there" end
    board:name(("%s:%s"):format(tile, heading[1]))
    tile:move_to(gap)
  end,
  win = function(board)
    local cells = board:cells()
    for at = 1, #cells - 1 do
      if not cells[at]:is(TILES:sub(at, at)) then return false end
    end
    return true
  end,
  heuristic = function(board, cell, tile)
    local home = TILES:find(tile, 1, true) - 1
    return math.abs(cell.row - 1 - home // board.cols) + math.abs(cell.col - 1 - home % board.cols)
  end,
}

return gp.define {
  grid = grid,
  readers = { "numbers" },
  parse = parse,
  start = function(board) return board.start end,
  moves = function(state, board) return board.moves[state:find("0", 1, true)] end,
  apply = apply,
  won = function(state, board) return state == board.goal end,
  heuristic = distance,
  unsolvable = unsolvable,
  draw = draw,
  random_level = random_level,
  looks = looks,
  goal = "Slide the tiles into order, row by row, with the gap last.",
}
