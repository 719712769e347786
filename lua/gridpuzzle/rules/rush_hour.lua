-- Slide cars along their length until the red one, A, touches the right edge.
local gp = require "gridpuzzle"

local OTHER_CARS = "BCDEFGHIJKLMNOPQRSTUVWXYZ"
local CARS = "Aa" .. OTHER_CARS .. OTHER_CARS:lower()

-- The car whose top left is on a cell, unless its letter is anything but a line of cells.
local function car_at(board, first)
  local letter = first:get()
  local heading = first:next("R"):is(letter) and "R" or "D"
  local length, cell = board:count(letter), first
  if length < 2 then return nil end
  for _ = 2, length do
    cell = cell:next(heading)
    if not cell:is(letter) then return nil end
  end
  return { letter = letter, length = length, is_across = heading == "R" }
end

local function setup(board)
  if board:at(0, 0).row > 0 then return nil, "these rules cannot wrap: no car crosses an edge" end
  local cars, seen = {}, {}
  for _, cell in ipairs(board:cells()) do
    if cell:is(CARS) and not seen[cell:get()] then
      local car = car_at(board, cell)
      if not car then return nil, "a car is two or more cells in a line", cell end
      seen[car.letter] = true
      table.insert(cars, car)
    end
  end
  if not seen.A then return nil, "there is no red car, A" end
  board.cars = cars
end

-- Makes every move of the car whose top left is `first`. It is not told the car's letter, so what
-- it has learned of one car serves for all.
local function slide(board, first, length, is_across)
  local last = is_across and first:offset(0, length - 1) or first:offset(length - 1, 0)
  local heading = board:choose(is_across and { "L", "R" } or { "U", "D" })
  local front, rear = first, last
  if heading == "R" or heading == "D" then
    front, rear = last, first
  end
  local stop = front:last_free(heading)
  local distance = board:choose(math.abs(stop.row - front.row) + math.abs(stop.col - front.col))
  board:name(("%s:%s%d"):format(first, heading, distance))
  for _ = 1, distance do
    front = front:next(heading)
    rear:move_to(front)
    rear = rear:next(heading)
  end
end

-- Random levels are made as one string, in which the line break after each row stops cars too.

-- The picture with a car on it, if it fits. `step` is 1 along a row, and `stride` down a column.
local function with_car(picture, letter, first, length, step)
  for at = first, first + (length - 1) * step, step do
    if picture:sub(at, at) ~= "." then return nil end
    picture = picture:sub(1, at - 1) .. letter .. picture:sub(at + 1)
  end
  return picture
end

-- The picture with one more car, if some try finds a place where it cannot bar the exit for good.
local function with_random_car(random, picture, tries)
  local letter = OTHER_CARS:match("[^" .. picture:gsub("%A", "") .. "]")
  if not letter then return picture end
  local stride = picture:find "\n"
  local red_row = picture:find "A" // stride
  for _ = 1, tries do
    local first = random(#picture)
    local length = random(4) == 1 and 3 or 2
    local step = random(2) == 1 and 1 or stride
    local bars_exit = step == 1 and first // stride == red_row
    local added = not bars_exit and with_car(picture, letter, first, length, step)
    if added then return added end
  end
  return picture
end

-- How many cars the generator's climb takes away, and how many it then adds.
local CHANGES = { { 1, 0 }, { 0, 1 }, { 0, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 2, 2 }, { 2, 2 } }

local function vary(random, level)
  local picture = table.concat(level.rows, "\n") .. "\n"
  local taken, added = table.unpack(CHANGES[random(#CHANGES)])
  for _ = 1, taken do
    local letters = picture:gsub("[^B-Z]", "")
    if letters ~= "" then
      picture = picture:gsub(string.char(letters:byte(random(#letters))), ".")
    end
  end
  for _ = 1, added do
    picture = with_random_car(random, picture, 100)
  end
  return picture
end

-- Walls go in before the cars leave them no room, and never in the red car's row.
local function with_walls(random, picture, amount, cells)
  if type(amount) == "table" then amount = random(amount[1], amount[2]) end
  if type(amount) == "string" then amount = cells * tonumber(amount:sub(1, -2)) // 100 end
  local stride = picture:find "\n"
  for _ = 1, 8 * cells do
    if select(2, picture:gsub("#", "")) >= amount then break end
    local at = random(#picture)
    if at // stride ~= picture:find "A" // stride then
      picture = with_car(picture, "#", at, 1, 1) or picture
    end
  end
  return picture
end

-- A crowded board has the fewest positions to look through, and the longest solutions.
local function random_level(random, order)
  local rows, cols = table.unpack(order.size or { 6, 6 })
  if cols < 3 then return nil, "a board has at least 3 columns" end
  local empty = (("."):rep(cols) .. "\n"):rep(rows)
  local picture = with_car(empty, "A", (rows - 1) // 2 * (cols + 1) + random(cols - 2), 2, 1)
  picture = with_walls(random, picture, (order.place or {})["#"] or 0, rows * cols)
  repeat
    local before = picture
    picture = with_random_car(random, picture, 8 * rows * cols)
  until picture == before
  return picture, vary
end

local HELP = "It slides along its length. Any distance is one move."
local looks = { ["#"] = { shape = "wall" } }
for letter in CARS:gmatch "." do
  looks[letter] = { name = "car", shape = "car", glyph = letter, help = HELP }
end
looks.A = { name = "red car", shape = "car", glyph = "A", color = "red", exit = "R" }

return gp.grid {
  -- As pieces that never move, walls leave all boards of a size one floor, which is learned once.
  pieces = CARS .. "#",
  readers = { "rush" },
  setup = setup,
  steps = { slide = slide },
  move = function(board)
    local car = board:choose(board.cars) --[[@as table]]
    board:run("slide", board:find(car.letter), car.length, car.is_across)
  end,
  win = function(board)
    for row = 1, board.rows do
      if board:at(row, board.cols):is "A" then return true end
    end
    return false
  end,
  random_level = random_level,
  looks = looks,
  goal = "Slide the cars along their length, and drive the red one, A, to the exit.",
}
