-- Slide cars along their length until the red one, A, touches the right edge.
-- A state is the picture as one string, each row ending in a line break, which stops cars too.
local gp = require "gridpuzzle"

local OTHER_CARS, EMPTY = "BCDEFGHIJKLMNOPQRSTUVWXYZ", ("."):byte()

local function read_car(level, letter, stride)
  local cells = level:find_all(letter)
  local first, last = cells[1], cells[#cells]
  local across = first[1] == last[1]
  local span = across and last[2] - first[2] or last[1] - first[1]
  for _, cell in ipairs(cells) do
    if #cells < 2 or span + 1 ~= #cells or not across and cell[2] ~= first[2] then return nil end
  end
  return {
    letter = letter,
    length = #cells,
    step = across and 1 or stride,
    back = across and "L" or "U",
    forth = across and "R" or "D",
  }
end

local function parse(level)
  local board =
    { stride = level.width + 1, start = table.concat(level.rows, "\n") .. "\n", cars = {} }
  for row = 1, level.height do
    for col = 1, level.width do
      local char = level:at(row, col)
      if not char then return nil, "this row is too short", row end
      if not char:find "^[%a.#]$" then return nil, "expected a letter, . or #", row, col end
      if char:find "%a" and not board.cars[char] then
        board.cars[char] = read_car(level, char, board.stride)
        if not board.cars[char] then
          return nil, "a car is two or more cells in a line", row, col
        end
        table.insert(board.cars, board.cars[char])
      end
    end
  end
  if not board.cars.A then return nil, "there is no red car, A" end
  return board
end

local function add_slides(list, state, board, at, heading, tip, step)
  local distance, stride = 1, board.stride
  while tip + distance * step > 0 and state:byte(tip + distance * step) == EMPTY do
    list[#list + 1] = ("%d,%d:%s%d"):format(at // stride + 1, at % stride, heading, distance)
    distance = distance + 1
  end
end

local function moves(state, board)
  local list = {}
  for _, car in ipairs(board.cars) do
    local at = state:find(car.letter, 1, true)
    add_slides(list, state, board, at, car.back, at, -car.step)
    add_slides(list, state, board, at, car.forth, at + (car.length - 1) * car.step, car.step)
  end
  return list
end

local function paint(state, at, car, letter)
  for cell = at, at + (car.length - 1) * car.step, car.step do
    state = state:sub(1, cell - 1) .. letter .. state:sub(cell + 1)
  end
  return state
end

local function apply(state, move, board)
  local row, col, heading, distance = move:match "(%d+),(%d+):(%a)(%d+)"
  local at = (tonumber(row) - 1) * board.stride + tonumber(col)
  local car = board.cars[state:sub(at, at)]
  local shift = tonumber(distance) * (heading == car.forth and car.step or -car.step)
  return paint(paint(state, at, car, "."), at + shift, car, car.letter)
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
local looks = { A = { name = "red car", shape = "car", color = "red", exit = "R" } }
for letter in (OTHER_CARS .. "a" .. OTHER_CARS:lower()):gmatch "." do
  looks[letter] = { name = "car", shape = "car", help = HELP }
end

-- The same game for the searches, which it makes twenty times as fast.
local grid = gp.grid {
  -- As pieces that never move, walls leave all boards of a size one floor, which is learned once.
  pieces = "#Aa" .. OTHER_CARS .. OTHER_CARS:lower(),
  setup = function(board)
    local cars, seen = {}, { ["."] = true, ["#"] = true }
    for _, cell in ipairs(board:cells()) do
      local letter = cell:get()
      if not seen[letter] then
        cars[#cars + 1], seen[letter] =
          { letter, board:count(letter), cell:next("R"):is(letter) }, true
      end
    end
    board.cars = cars
  end,
  steps = {
    slide = function(board, first, length, is_across)
      local last = is_across and first:offset(0, length - 1) or first:offset(length - 1, 0)
      local heading = board:choose(is_across and { "L", "R" } or { "U", "D" })
      local tip, rear = first, last
      if heading == "R" or heading == "D" then
        tip, rear = last, first
      end
      local stop = tip:last_free(heading)
      local distance = board:choose(math.abs(stop.row - tip.row + stop.col - tip.col))
      for _ = 1, distance do
        tip = tip:next(heading)
        rear:move_to(tip)
        rear = rear:next(heading)
      end
      board:name(("%s:%s%d"):format(first, heading, distance))
    end,
  },
  move = function(board)
    local car = board:choose(board.cars)
    board:run("slide", board:find(car[1]), car[2], car[3])
  end,
  win = function(board)
    for row = 1, board.rows do
      if board:at(row, board.cols):is "A" then return true end
    end
    return false
  end,
}

return gp.define {
  grid = grid,
  readers = { "rush" },
  parse = parse,
  start = function(board) return board.start end,
  moves = moves,
  apply = apply,
  won = function(state) return state:find("A\n", 1, true) ~= nil end,
  draw = function(state) return state:sub(1, -2) end,
  random_level = random_level,
  looks = looks,
  goal = "Slide the cars along their length, and drive the red one, A, to the exit.",
}
