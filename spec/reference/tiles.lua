-- Tiles in pure Lua: the oracle of the specs and the benchmark's baseline.
local tiles = {}

function tiles.parse(text)
  local word = text:gmatch "%d+"
  local size, halves, count = tonumber(word()), {}, 0
  for half in word do
    count = count + 1
    halves[count] = tonumber(half)
  end
  return { size = size, halves = halves }
end

-- Returns the number of tiles, and a function that calls `step(from, to, from_half, to_half)` for
-- each neighbour of a tile, in rising order.
local function lay(level)
  local rows, cols, halves = level.size, level.size, level.halves
  if type(rows) == "table" then
    rows, cols = level.size[1], level.size[2]
  end
  local count, two_rows = rows * cols - rows // 2, 2 * cols - 1
  local function leftward(step, from, to)
    if to >= 1 and to <= count then step(from, to, halves[2 * from - 1], halves[2 * to]) end
  end
  local function rightward(step, from, to)
    if to >= 1 and to <= count then step(from, to, halves[2 * from], halves[2 * to - 1]) end
  end
  local function around(tile, step)
    local offset = (tile - 1) % two_rows + 1
    local has_left, has_right = offset ~= 1, offset ~= cols
    if has_left then leftward(step, tile, tile - cols) end
    if has_right then rightward(step, tile, tile - cols + 1) end
    if has_left and offset ~= cols + 1 then leftward(step, tile, tile - 1) end
    if has_right and offset ~= two_rows then rightward(step, tile, tile + 1) end
    if has_left then leftward(step, tile, tile + cols - 1) end
    if has_right then rightward(step, tile, tile + cols) end
  end
  return count, around
end

local function equal(from, to) return from == to end

-- Takes the options `start`, `goal` and `match` of `solve_tiles`.
function tiles.solve(input, options)
  options = options or {}
  local count, around = lay(type(input) == "string" and tiles.parse(input) or input)
  local start, goal, match = options.start or 1, options.goal or count, options.match or equal
  local parent, queue, head, highest = { [start] = false }, { start }, 1, start
  local function step(from, to, from_half, to_half)
    if parent[to] == nil and match(from_half, to_half) then
      parent[to], queue[#queue + 1] = from, to
      if to > highest then highest = to end
    end
  end
  while queue[head] and parent[goal] == nil do
    around(queue[head], step)
    head = head + 1
  end
  local backwards, path, tile = {}, {}, parent[goal] == nil and highest or goal
  while tile do
    backwards[#backwards + 1], tile = tile, parent[tile]
  end
  for index = 1, #backwards do
    path[index] = backwards[#backwards + 1 - index]
  end
  return { status = path[#path] == goal and "solved" or "partial", length = #path, path = path }
end

-- The least cost of reaching each tile, by relaxing every edge until nothing changes.
function tiles.costs(level, options)
  local count, around = lay(level)
  local best, match, changed = { [options.start or 1] = 0 }, options.match or equal, true
  local function relax(from, to, from_half, to_half)
    local cost = match(from_half, to_half) and best[from] + options.cost(from_half, to_half)
    if cost and cost < (best[to] or math.huge) then
      best[to], changed = cost, true
    end
  end
  while changed do
    changed = false
    for tile = 1, count do
      if best[tile] then around(tile, relax) end
    end
  end
  return best
end

return tiles
