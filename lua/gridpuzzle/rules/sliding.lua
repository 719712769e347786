-- The 8-puzzle and its kin: slide tiles into the gap, 0, until they are in order, or as the
-- level's goal has them.
local gp = require "gridpuzzle"

local TILES = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
local HEADINGS = { "L", "R", "U", "D" }
local OPPOSITE = { L = "R", R = "L", U = "D", D = "U" }

local NAMED_GOALS = { "gap last", "gap first" }

-- The solved board, in reading order. A level's line names it, or lists its tiles.
local function goal_of(rows, cols, line)
  local tiles = TILES:sub(1, rows * cols - 1)
  if not line or line:lower() == "gap last" then return tiles .. "0" end
  if line:lower() == "gap first" then return "0" .. tiles end
  return line
end

local function setup(board, level)
  local size = board.rows * board.cols
  if size < 2 or size > #TILES + 1 then return nil, "a board has 2 to 36 cells" end
  local tiles, seen = goal_of(board.rows, board.cols), {}
  local goal = goal_of(board.rows, board.cols, level.properties.goal)
  for _, cell in ipairs(board:cells "0#") do
    local tile = cell:get()
    if seen[tile] or not tiles:find(tile, 1, true) then
      return nil, ("expected each of %s once"):format(tiles), cell
    end
    if #goal ~= size or not goal:find(tile, 1, true) then
      return nil,
        'the goal is "gap first", "gap last", or the gap and each tile once, in their order'
    end
    seen[tile] = true
  end
  board.goal = goal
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
  local goal = board.goal
  for place, cell in ipairs(board:cells()) do
    if not cell:is(goal:sub(place, place)) then return false end
  end
  return true
end

-- A tile needs at least as many moves as it is rows and columns from home.
local function distance(board, cell, tile, level)
  local place = goal_of(board.rows, board.cols, level.properties.goal):find(tile, 1, true)
  if not place then return 0 end -- It is a tile of another level with this floor.
  local home = place - 1
  return math.abs(cell.row - 1 - home // board.cols) + math.abs(cell.col - 1 - home % board.cols)
end

-- A move swaps two cells and takes the gap one step, so the pairs that are out of order and the
-- gap's steps to its home are both even or both odd.
local function is_odd(board, goal)
  local homes = {}
  local inversions = 0
  for place, cell in ipairs(board:cells()) do
    homes[place] = goal:find(cell:get(), 1, true)
    for earlier = 1, place - 1 do
      if homes[earlier] > homes[place] then inversions = inversions + 1 end
    end
  end
  local gap = board:find "0"
  local home = goal:find "0" - 1
  local steps = gap.row - 1 - home // board.cols + gap.col - 1 - home % board.cols
  return (inversions + steps) % 2 == 1
end

local function unsolvable(board)
  if not is_odd(board, board.goal) then return nil end
  local reason = "the tiles are an odd permutation"
  for _, name in ipairs(NAMED_GOALS) do
    if
      math.min(board.rows, board.cols) > 1
      and not is_odd(board, goal_of(board.rows, board.cols, name))
    then
      local advice = '; they can be put in order with the %s, which the line "goal: %s" asks for, '
        .. 'or --property "goal=%s"'
      return reason .. advice:format(name, name, name)
    end
  end
  return reason
end

local function goal_in_words(level)
  local line = level.properties.goal or "gap last"
  if line:find " " then
    return ("Slide the tiles into order, row by row, with the %s."):format(line)
  end
  local rows = line:gsub(("."):rep(level.width), " %0")
  return ("Slide the tiles until the rows read%s, where 0 is the gap."):format(rows)
end

-- The solved board for an order, whose goal may give the size too.
local function solved_for(order)
  local line = (order.properties or {}).goal
  local size = order.size and table.concat(order.size, " ")
  local puzzle = line and gp.rules("sliding"):load { rows = { line }, properties = { size = size } }
  if puzzle then return table.concat(puzzle.level.rows), puzzle.level.width end
  local rows, cols = table.unpack(order.size or { 3, 3 })
  local goal = goal_of(rows, cols, line)
  return #goal == rows * cols and goal:find "0" and goal or goal_of(rows, cols), cols
end

-- Half of all shuffles cannot be solved, so walk the gap away from the goal instead.
local function random_level(random, order)
  if order.size and order.size[1] * order.size[2] > #TILES + 1 then
    return nil, "a board has at most 36 cells"
  end
  local goal, cols = solved_for(order)
  local picture = goal:gsub(("."):rep(cols), "%0\n")
  local cells = { picture:byte(1, -1) }
  local gap = assert(picture:find "0")
  local steps, line_break = { -1, 1, -cols - 1, cols + 1 }, ("\n"):byte()
  for _ = 1, random(8 * (order.max_length or 25)) do
    local tile = gap + steps[random(4)]
    if cells[tile] and cells[tile] ~= line_break then
      cells[gap], cells[tile] = cells[tile], cells[gap]
      gap = tile
    end
  end
  -- A single row could be taken for a square board on one line.
  return string.char(table.unpack(cells)) .. (#goal == cols and "size: 1 " .. cols or "")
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
  goal = goal_in_words,
}
