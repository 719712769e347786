-- Snake inputs within the judge's bounds: as text, from a route, and at random.
local level = { MAX_SIZE = 100, MAX_APPLES = 100, MAX_TURNS = 100, MAX_TIME = 10000 }

-- Headings run clockwise from 0, which is right.
level.ROW_STEP = { [0] = 0, 1, 0, -1 }
level.COL_STEP = { [0] = 1, 0, -1, 0 }

---@param heading integer
---@param side string
---@return integer
function level.turn(heading, side) return (heading + (side == "L" and -1 or 1)) % 4 end

---@param game table
---@return string
function level.text(game)
  local lines = { game.size }
  for _, list in ipairs { game.apples, game.turns } do
    lines[#lines + 1] = #list
    for _, pair in ipairs(list) do
      lines[#lines + 1] = pair[1] .. " " .. pair[2]
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---Keeps the apples that the judge allows: on the board, off the start, and each once.
---@param size integer
---@param cells integer[][]
---@return integer[][]
function level.allowed_apples(size, cells)
  local apples, taken = {}, { ["1,1"] = true }
  for _, cell in ipairs(cells) do
    local key, low, high =
      table.concat(cell, ","), math.min(cell[1], cell[2]), math.max(cell[1], cell[2])
    if not taken[key] and low >= 1 and high <= size and #apples < level.MAX_APPLES then
      apples[#apples + 1], taken[key] = cell, true
    end
  end
  return apples
end

---The cells of the head in the first seconds, if nothing stopped it.
---@param turns table[]
---@param seconds integer
---@return integer[][]
function level.track(turns, seconds)
  local cells, row, col, heading, upcoming = {}, 1, 1, 0, 1
  for time = 1, seconds do
    row, col = row + level.ROW_STEP[heading], col + level.COL_STEP[heading]
    cells[time] = { row, col }
    local turn = turns[upcoming]
    if turn and turn[1] == time then
      heading, upcoming = level.turn(heading, turn[2]), upcoming + 1
    end
  end
  return cells
end

---A game from a route such as "3D2L": three cells, a right turn, two cells, a left turn.
---@param size integer
---@param route string
---@param meals? integer the snake finds an apple in each of this many first seconds
---@return table
function level.from_route(size, route, meals)
  local turns, time = {}, 0
  for cells, side in route:gmatch "(%d+)([LD])" do
    time = time + tonumber(cells)
    turns[#turns + 1] = { time, side }
  end
  local apples = level.allowed_apples(size, level.track(turns, meals or 0))
  return { size = size, apples = apples, turns = turns }
end

---Turns that keep the head on the board, as random ones would end most games at once.
---@param random gridpuzzle.Dice
---@param size integer
---@param count integer
---@return table[]
local function wander(random, size, count)
  local turns, row, col, heading, time = {}, 1, 1, 0, 0
  local function room(way) return ({ [0] = size - col, size - row, col - 1, row - 1 })[way] end
  local stride = random:pick { 2, 4, size }
  for index = 1, count do
    local cells = random:integer(1, math.min(stride, room(heading)))
    row, col = row + cells * level.ROW_STEP[heading], col + cells * level.COL_STEP[heading]
    local side = random:pick { "L", "D" }
    if room(level.turn(heading, side)) == 0 then side = side == "L" and "D" or "L" end
    heading, time = level.turn(heading, side), time + cells
    turns[index] = { time, side }
  end
  return turns
end

---@param random gridpuzzle.Dice
---@param scale number from 0, the smallest, to 1, the judge's largest
---@return table
function level.random(random, scale)
  local size = random:integer(2, 5 + math.floor(scale ^ 2 * (level.MAX_SIZE - 5)))
  local turns = wander(random, size, random:integer(1, 10 + math.floor(scale * 90)))
  local track, cells = level.track(turns, turns[#turns][1]), {}
  for index = 1, random:integer(0, random:pick { 3, 2 * size }) do
    local anywhere = { random:integer(1, size), random:integer(1, size) }
    cells[index] = random:chance(0.6) and random:pick(track) or anywhere
  end
  return { size = size, apples = level.allowed_apples(size, cells), turns = turns }
end

return level
