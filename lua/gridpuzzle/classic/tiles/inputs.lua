-- Tile boards within the judge's bounds: as text, from a pattern, and at random.
--
-- Halves lie on a square grid. Odd rows fill its columns 1 to 2N, and even rows 2 to 2N - 1.
local inputs = { MAX_SIZE = 500 }

---@param size integer
---@return integer
function inputs.tile_count(size) return size * size - size // 2 end

---@param half integer
---@return integer
function inputs.tile_of(half) return (half + 1) // 2 end

---@param size integer
---@param row integer
---@param col integer
---@return integer? half
function inputs.half_at(size, row, col)
  local indent = 1 - row % 2
  if row < 1 or row > size or col <= indent or col > 2 * size - indent then return nil end
  return (row - 1) * (2 * size - 1) + col
end

---@param size integer
---@param half integer
---@return integer row
---@return integer col
function inputs.locate(size, half)
  local pair, rest = (half - 1) // (4 * size - 2), (half - 1) % (4 * size - 2) + 1
  if rest <= 2 * size then return 2 * pair + 1, rest end
  return 2 * pair + 2, rest - 2 * size + 1
end

-- A half touches other tiles above, beside and below.
inputs.WAYS = { "up", "aside", "down" }

---@param size integer
---@param half integer
---@param way string
---@return integer? half
function inputs.touching(size, half, way)
  local row, col = inputs.locate(size, half)
  if way == "aside" then return inputs.half_at(size, row, half % 2 == 1 and col - 1 or col + 1) end
  return inputs.half_at(size, way == "up" and row - 1 or row + 1, col)
end

local LINES = {}
for code = 11, 66 do
  LINES[code] = ("%d %d\n"):format(code // 10, code % 10)
end

---@param board table
---@return string
function inputs.text(board)
  local lines, halves = { board.size .. "\n" }, board.halves
  for tile = 1, #halves // 2 do
    lines[tile + 1] = LINES[10 * halves[2 * tile - 1] + halves[2 * tile]]
  end
  return table.concat(lines)
end

---@param size integer
---@param value_at fun(row: integer, col: integer): integer is asked in reading order
---@return table
function inputs.pattern(size, value_at)
  local halves, count = {}, 0
  for row = 1, size do
    for col = 2 - row % 2, 2 * size - 1 + row % 2 do
      count = count + 1
      halves[count] = value_at(row, col)
    end
  end
  return { size = size, halves = halves }
end

---A board of 1s, which all connect, with a share of other numbers among them.
---@param random gridpuzzle.Sampler
---@param size integer
---@param share number
---@param most integer the highest number
---@return table
function inputs.scatter(random, size, share, most)
  return inputs.pattern(
    size,
    function() return random:chance(share) and random:integer(2, most) or 1 end
  )
end

---A number that none of the halves touching this one has so far.
---@param random gridpuzzle.Sampler
---@param size integer
---@param halves table<integer, integer>
---@param ... integer halves that are to share it
---@return integer
local function fresh_value(random, size, halves, ...)
  local taken = {}
  for _, half in ipairs { ... } do
    for _, way in ipairs(inputs.WAYS) do
      taken[halves[inputs.touching(size, half, way) or 0] or 0] = true
    end
  end
  -- Low numbers are favoured so that halves which do not touch often match, as a trap.
  local value = random:chance(0.7) and 1 or random:integer(1, 6)
  while taken[value] do
    value = value % 6 + 1
  end
  return value
end

---A maze: tiles connect along a random depth-first walk, and hardly anywhere else.
---@param random gridpuzzle.Sampler
---@param size integer
---@param reach integer the walk ends when it has this many tiles
---@return table
function inputs.maze(random, size, reach)
  local halves, visited, trail = {}, { true }, { 1 }
  while reach > 1 and #trail > 0 do
    local doors = {}
    for half = 2 * trail[#trail] - 1, 2 * trail[#trail] do
      for _, way in ipairs(inputs.WAYS) do
        local other = inputs.touching(size, half, way)
        if other and not visited[inputs.tile_of(other)] then doors[#doors + 1] = { half, other } end
      end
    end
    if #doors == 0 then
      trail[#trail] = nil
    else
      local half, other = table.unpack(random:pick(doors))
      halves[half] = halves[half] or fresh_value(random, size, halves, half, other)
      halves[other], visited[inputs.tile_of(other)] = halves[half], true
      trail[#trail + 1], reach = inputs.tile_of(other), reach - 1
    end
  end
  for half = 1, 2 * inputs.tile_count(size) do
    halves[half] = halves[half] or fresh_value(random, size, halves, half)
  end
  return { size = size, halves = halves }
end

---@param random gridpuzzle.Sampler
---@param scale number from 0, the smallest, to 1, which is still quick to solve
---@return table
function inputs.random(random, scale)
  local size = random:integer(2, 6 + math.floor(scale ^ 2 * 34))
  if random:chance(0.6) then
    return inputs.scatter(random, size, random:integer(10, 50) / 100, random:pick { 2, 2, 3, 6 })
  end
  local tiles = inputs.tile_count(size)
  return inputs.maze(random, size, random:integer(tiles // 2, tiles))
end

return inputs
