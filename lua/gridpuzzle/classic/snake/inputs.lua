-- Snake inputs within the judge's bounds: as text, from a route, and at random.
local headings = require "gridpuzzle.base.headings"

local inputs = { MAX_SIZE = 100, MAX_APPLES = 100 }

-- Here a heading is its number of quarter turns clockwise from the right.
inputs.ROW_STEP, inputs.COL_STEP = {}, {}
for heading, quarters in pairs(headings.CLOCKWISE) do
  inputs.ROW_STEP[quarters], inputs.COL_STEP[quarters] = table.unpack(headings.STEPS[heading])
end

---@param heading integer
---@param side string
---@return integer
function inputs.turn(heading, side) return (heading + (side == "L" and -1 or 1)) % 4 end

---@param game table
---@return string
function inputs.text(game)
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
function inputs.allowed_apples(size, cells)
  local apples, taken = {}, { ["1,1"] = true }
  for _, cell in ipairs(cells) do
    local key, low, high =
      table.concat(cell, ","), math.min(cell[1], cell[2]), math.max(cell[1], cell[2])
    if not taken[key] and low >= 1 and high <= size and #apples < inputs.MAX_APPLES then
      apples[#apples + 1], taken[key] = cell, true
    end
  end
  return apples
end

---The cells of the head in the first seconds, if nothing stopped it.
---@param turns table[]
---@param seconds integer
---@return integer[][]
function inputs.track(turns, seconds)
  local cells, row, col, heading, upcoming = {}, 1, 1, 0, 1
  for time = 1, seconds do
    row, col = row + inputs.ROW_STEP[heading], col + inputs.COL_STEP[heading]
    cells[time] = { row, col }
    local turn = turns[upcoming]
    if turn and turn[1] == time then
      heading, upcoming = inputs.turn(heading, turn[2]), upcoming + 1
    end
  end
  return cells
end

---A game from a route such as "3D2L": three cells, a right turn, two cells, a left turn.
---@param size integer
---@param route string
---@param meals? integer the snake finds an apple in each of this many first seconds
---@return table
function inputs.from_route(size, route, meals)
  local turns, time = {}, 0
  for cells, side in route:gmatch "(%d+)([LD])" do
    time = time + tonumber(cells)
    turns[#turns + 1] = { time, side }
  end
  local apples = inputs.allowed_apples(size, inputs.track(turns, meals or 0))
  return { size = size, apples = apples, turns = turns }
end

---Turns that keep the head on the board, as random ones would end most games at once.
---@param random gridpuzzle.Sampler
---@param size integer
---@param count integer
---@return table[]
local function wander(random, size, count)
  local turns, row, col, heading, time = {}, 1, 1, 0, 0
  local function room(way) return ({ [0] = size - col, size - row, col - 1, row - 1 })[way] end
  local stride = random:pick { 2, 4, size }
  for index = 1, count do
    local cells = random:integer(1, math.min(stride, room(heading)))
    row, col = row + cells * inputs.ROW_STEP[heading], col + cells * inputs.COL_STEP[heading]
    local side = random:pick { "L", "D" }
    if room(inputs.turn(heading, side)) == 0 then side = side == "L" and "D" or "L" end
    heading, time = inputs.turn(heading, side), time + cells
    turns[index] = { time, side }
  end
  return turns
end

---@param random gridpuzzle.Sampler
---@param scale number from 0, the smallest, to 1, the judge's largest
---@return table
function inputs.random(random, scale)
  local size = random:integer(2, 5 + math.floor(scale ^ 2 * (inputs.MAX_SIZE - 5)))
  local turns = wander(random, size, random:integer(1, 10 + math.floor(scale * 90)))
  local track, cells = inputs.track(turns, turns[#turns][1]), {}
  for index = 1, random:integer(0, random:pick { 3, 2 * size }) do
    local anywhere = { random:integer(1, size), random:integer(1, size) }
    cells[index] = random:chance(0.6) and random:pick(track) or anywhere
  end
  return { size = size, apples = inputs.allowed_apples(size, cells), turns = turns }
end

return inputs
