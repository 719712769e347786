-- The 8-puzzle and its kin: slide tiles into the gap, 0, until they are in order with the gap last.
local gp = require "gridpuzzle"

local TILES = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
local HEADINGS = { "L", "R", "U", "D" }
local OPPOSITE = { L = "R", R = "L", U = "D", D = "U" }

-- The solved board, in reading order.
local function goal_of(rows, cols) return TILES:sub(1, rows * cols - 1) .. "0" end

local function setup(board)
  local size = board.rows * board.cols
  if size < 2 or size > #TILES + 1 then return nil, "a board has 2 to 36 cells" end
  local goal, seen = goal_of(board.rows, board.cols), {}
  for _, cell in ipairs(board:cells "0#") do
    local tile = cell:get()
    if seen[tile] or not goal:find(tile, 1, true) then
      return nil, ("expected each of %s once"):format(goal), cell
    end
    seen[tile] = true
  end
end

local function move(board)
  local gap, headings = board:find "0", {}
  for _, heading in ipairs(HEADINGS) do
    if not gap:next(OPPOSITE[heading]):is "#" then table.insert(headings, heading) end
  end
  local heading = board:choose(headings)
  local tile = gap:next(OPPOSITE[heading])
  board:name(("%s:%s"):format(tile, heading))
  board:run("slide", tile, heading)
end

local function win(board)
  local goal = goal_of(board.rows, board.cols)
  for place, cell in ipairs(board:cells()) do
    if not cell:is(goal:sub(place, place)) then return false end
  end
  return true
end

-- A tile needs at least as many moves as it is rows and columns from home.
local function distance(board, cell, tile)
  local home = TILES:find(tile, 1, true) - 1
  return math.abs(cell.row - 1 - home // board.cols) + math.abs(cell.col - 1 - home % board.cols)
end

-- A move swaps two cells and takes the gap one step, so the pairs that are out of order and the
-- gap's steps to its home are both even or both odd.
local function unsolvable(board)
  local goal, homes, inversions = goal_of(board.rows, board.cols), {}, 0
  for place, cell in ipairs(board:cells()) do
    homes[place] = goal:find(cell:get(), 1, true)
    for earlier = 1, place - 1 do
      if homes[earlier] > homes[place] then inversions = inversions + 1 end
    end
  end
  local gap = board:find "0"
  local steps = board.rows - gap.row + board.cols - gap.col
  return (inversions + steps) % 2 == 1 and "the tiles are an odd permutation"
end

-- Half of all shuffles cannot be solved, so walk the gap away from the goal instead.
local function random_level(random, order)
  local rows, cols = table.unpack(order.size or { 3, 3 })
  if rows * cols > #TILES + 1 then return nil, "a board has at most 36 cells" end
  local picture = goal_of(rows, cols):gsub(("."):rep(cols), "%0\n")
  local cells, gap = { picture:byte(1, -1) }, #picture - 1
  local steps, line_break = { -1, 1, -cols - 1, cols + 1 }, ("\n"):byte()
  for _ = 1, random(8 * (order.max_length or 25)) do
    local tile = gap + steps[random(4)]
    if cells[tile] and cells[tile] ~= line_break then
      cells[gap], cells[tile] = cells[tile], cells[gap]
      gap = tile
    end
  end
  return string.char(table.unpack(cells))
end

return gp.grid {
  pieces = TILES,
  empty = "0",
  -- The reader writes ? for a number that is no tile. As a wall, it is left for `setup` to refuse.
  legend = { ["?"] = "#" },
  readers = { "numbers" },
  setup = setup,
  steps = { slide = function(_, tile, heading) tile:move_to(tile:next(heading)) end },
  move = move,
  win = win,
  heuristic = distance,
  unsolvable = unsolvable,
  random_level = random_level,
  looks = {
    [TILES] = { shape = "tile", color = "wheat", help = "A tile next to the gap slides into it." },
  },
  goal = "Slide the tiles into order, row by row, with the gap last.",
}
