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

---@param level table
---@param bug gridpuzzle.MarbleBug
---@return integer tilts or -1
function model.search(level, bug)
  local board, is_seen, mark = model.of(level), visited_set(bug.seen)
  local queue = { { board.red, board.blue, 0 } }
  if not bug.marks then mark(board.red, board.blue) end
  for taken, position in ipairs(queue) do
    local tilts = bug.counts_positions and taken or position[3] + 1
    if tilts > bug.limit then break end
    if bug.marks == "taken" then mark(position[1], position[2]) end
    for move in (bug.order or "LRUD"):gmatch "." do
      local red, blue = model.tilt(board, position[1], position[2], move, bug)
      if blue == model.DROPPED then
        if bug.blue_aborts then return -1 end
      elseif red == model.DROPPED then
        return tilts
      elseif not is_seen(red, blue) then
        if bug.marks ~= "taken" then mark(red, blue) end
        queue[#queue + 1] = { red, blue, tilts }
      end
    end
  end
  return -1
end

return model
