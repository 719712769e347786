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

local function paint(state, at, car, letter)
  for cell = at, at + (car.length - 1) * car.step, car.step do
    state = state:sub(1, cell - 1) .. letter .. state:sub(cell + 1)
  end
  return state
end

-- The state with one more car at a random place, if it fits there and cannot bar the exit for good.
local function add_car(random, state, stride, red_row, letter)
  local at, car =
    random(#state), { length = random(4) == 1 and 3 or 2, step = random(2) == 1 and 1 or stride }
  local fits = letter ~= "" and (car.step > 1 or (at - 1) // stride + 1 ~= red_row)
  for cell = at, at + (car.length - 1) * car.step, car.step do
    fits = fits and state:sub(cell, cell) == "."
  end
  return fits and paint(state, at, car, letter)
end

-- How many cars the generator's climb takes away, and how many it then adds.
local CHANGES = { { 1, 0 }, { 0, 1 }, { 0, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 }, { 2, 2 }, { 2, 2 } }

local function vary(random, level)
  local state = table.concat(level.rows, "\n") .. "\n"
  local stride, red_row = level.width + 1, level:find "A"
  local taken, added = table.unpack(CHANGES[random(#CHANGES)])
  for _ = 1, taken do
    local cells = state:gsub("[^B-Z]", "")
    if cells ~= "" then state = state:gsub(string.char(cells:byte(random(#cells))), ".") end
  end
  for _ = 1, added do
    local letter, changed = OTHER_CARS:match("[^" .. state:gsub("%A", "") .. "]") or "", nil
    for _ = 1, 100 do
      changed = changed or add_car(random, state, stride, red_row, letter)
    end
    state = changed or state
  end
  return state
end

-- A crowded board has the fewest positions to look through, and the longest solutions.
local function random_level(random, order)
  local rows, cols = table.unpack(order.size or { 6, 6 })
  if cols < 3 then return nil, "a board has at least 3 columns" end
  local stride, cars = cols + 1, 0
  local state = (("."):rep(cols) .. "\n"):rep(rows)
  state = paint(state, (rows - 1) // 2 * stride + random(cols - 2), { length = 2, step = 1 }, "A")
  for _ = 1, 15 * rows * cols do
    local added =
      add_car(random, state, stride, (rows + 1) // 2, OTHER_CARS:sub(cars + 1, cars + 1))
    if added then
      state, cars = added, cars + 1
    end
  end
  return state, vary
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
