-- The marble search as a student writes it, with a switch for each mistake.
local model = {}

model.DROPPED = 0

---@class gridpuzzle.MarbleBug
---@field order? string The order in which tilts are tried.
---@field limit? number
---@field seen? "red"|"both"|"either" Red alone, or a set for each marble and which must be new.
---@field marks? "taken"|"all but the start" When a position is marked, if not when it is queued.
---@field counts_positions? boolean
---@field red_wins? "first"|"always" Red's drop wins though blue drops too.
---@field blue_aborts? boolean
---@field wrong_steps_back? boolean
---@field overlaps? boolean
---@field walls? string Matches the letters of the start cells that stay in the way.
---@field recurses? "first"|"best"|"pruned" Which win a recursive search gives. A pruned search
---gives the best, and goes no deeper than the best so far.
---@field marks_past? integer It marks positions up to this far past the deepest that it may try.
---@field leaves_at_win? boolean After a win it tries no other tilt from that position.
---@field stack? "first"|"best" Which win a search gives that takes its newest position first.
---@field skips_deep? boolean A position past the limit is passed over, and does not end the search.

---@class gridpuzzle.MarbleModel
---@field cells string
---@field steps table<string, integer>
---@field red integer
---@field blue integer

---@param board table
---@return gridpuzzle.MarbleModel
function model.of(board)
  local cells, width = table.concat(board.rows), #board.rows[1]
  local steps = { L = -1, R = 1, U = -width, D = width }
  return { cells = cells, steps = steps, red = cells:find "R", blue = cells:find "B" }
end

local WALL, HOLE = ("#O"):byte(1, 2)

---@param cells string
---@param cell integer
---@param step integer
---@return integer cell
---@return integer distance
local function roll(cells, cell, step)
  local distance = 0
  while cells:byte(cell + step) ~= WALL do
    cell, distance = cell + step, distance + 1
    if cells:byte(cell) == HOLE then return model.DROPPED, distance end
  end
  return cell, distance
end

---@param board gridpuzzle.MarbleModel
---@param red integer
---@param blue integer
---@param move string
---@param bug gridpuzzle.MarbleBug
---@return integer red
---@return integer blue
function model.tilt(board, red, blue, move, bug)
  local step = board.steps[move]
  local new_red, red_distance = roll(board.cells, red, step)
  local new_blue, blue_distance = roll(board.cells, blue, step)
  if new_red ~= new_blue then return new_red, new_blue end
  local red_leads = red_distance < blue_distance
  if new_red == model.DROPPED then
    local wins = bug.red_wins == "always" or bug.red_wins == "first" and red_leads
    return new_red, wins and blue or new_blue
  end
  if bug.overlaps then return new_red, new_blue end
  if red_leads ~= (bug.wrong_steps_back or false) then return new_red, new_blue - step end
  return new_red - step, new_blue
end

---@param kind? "red"|"both"|"either"
---@return fun(red: integer, blue: integer): boolean? is_seen
---@return fun(red: integer, blue: integer) mark
local function visited_set(kind)
  local reds, blues = {}, {}
  local function key(red, blue) return kind and red or red << 8 | blue end
  local function is_seen(red, blue)
    if kind == "both" then return reds[red] or blues[blue] end
    if kind == "either" then return reds[red] and blues[blue] end
    return reds[key(red, blue)]
  end
  local function mark(red, blue)
    reds[key(red, blue)], blues[blue] = true, true
  end
  return is_seen, mark
end

---@param board gridpuzzle.MarbleModel
---@param bug gridpuzzle.MarbleBug
---@return integer tilts or -1
local function search_recursively(board, bug)
  local is_seen, mark = visited_set()
  local best = math.huge
  local function deepest()
    return bug.recurses == "pruned" and math.min(bug.limit, best - 1) or bug.limit
  end
  local function explore(from_red, from_blue, tilts)
    for move in bug.order:gmatch "." do
      local red, blue = model.tilt(board, from_red, from_blue, move, bug)
      if red == model.DROPPED and blue ~= model.DROPPED then
        if tilts <= bug.limit then best = math.min(best, tilts) end
        if bug.leaves_at_win then return end
      elseif
        blue ~= model.DROPPED
        and not is_seen(red, blue)
        and tilts <= deepest() + bug.marks_past
      then
        mark(red, blue)
        if tilts < deepest() + math.max(bug.marks_past, 0) then explore(red, blue, tilts + 1) end
      end
      if bug.recurses == "first" and best < math.huge then return end
    end
  end
  if not bug.marks then mark(board.red, board.blue) end
  explore(board.red, board.blue, 1)
  return math.tointeger(best) or -1
end

---@param board gridpuzzle.MarbleModel
---@param bug gridpuzzle.MarbleBug
---@return integer tilts or -1
local function search_in_a_loop(board, bug)
  local is_seen, mark = visited_set(bug.seen)
  local waiting, taken, best = { { board.red, board.blue, 0 } }, 0, math.huge
  local function take()
    taken = taken + 1
    if bug.stack then return table.remove(waiting) end
    return waiting[taken]
  end
  if not bug.marks then mark(board.red, board.blue) end
  for position in take do
    local tilts = bug.counts_positions and taken or position[3] + 1
    if tilts > bug.limit and not bug.skips_deep then break end
    if bug.marks == "taken" then mark(position[1], position[2]) end
    for move in (tilts > bug.limit and "" or bug.order or "LRUD"):gmatch "." do
      local red, blue = model.tilt(board, position[1], position[2], move, bug)
      if blue == model.DROPPED then
        if bug.blue_aborts then return -1 end
      elseif red == model.DROPPED then
        if bug.stack ~= "best" then return tilts end
        best = math.min(best, tilts)
      elseif not is_seen(red, blue) then
        if bug.marks ~= "taken" then mark(red, blue) end
        waiting[#waiting + 1] = { red, blue, tilts }
      end
    end
  end
  return math.tointeger(best) or -1
end

---@param level table
---@param bug gridpuzzle.MarbleBug
---@return integer tilts or -1
function model.search(level, bug)
  local board = model.of(level)
  if bug.walls then board.cells = board.cells:gsub(bug.walls, "#") end
  return (bug.recurses and search_recursively or search_in_a_loop)(board, bug)
end

return model
