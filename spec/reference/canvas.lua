-- A picture to scatter characters on at random.
local grid = require "spec.reference.grid"

local random = math.random

local Canvas = {}
Canvas.__index = Canvas

-- A random cell that is still floor, if there is one.
function Canvas:free_cell()
  local free = {}
  for row, line in ipairs(self) do
    for col, char in ipairs(line) do
      if char == self.floor then free[#free + 1] = { row, col } end
    end
  end
  if free[1] then return table.unpack(free[random(#free)]) end
end

-- Puts each of the characters on a free cell, while there is one.
function Canvas:scatter(chars)
  for char in chars:gmatch "." do
    local row, col = self:free_cell()
    if row then self[row][col] = char end
  end
  return self
end

-- Turns about a share of the free cells into characters picked from `chars`.
function Canvas:sprinkle(chars, share)
  for _, line in ipairs(self) do
    for col, char in ipairs(line) do
      if char == self.floor and random() < share then
        local at = random(#chars)
        line[col] = chars:sub(at, at)
      end
    end
  end
  return self
end

-- Puts a character on a free cell, and grows it along a random path to at most `size` cells. With
-- `has_arrows`, the further cells point back along the path, as a snake's body does.
function Canvas:trail(char, size, has_arrows)
  local row, col = self:free_cell()
  if not row then return self end
  self[row][col] = char
  for _ = 1, 4 * size do
    local heading = grid.HEADINGS[random(4)]
    local rows, cols = grid.beside(0, 0, heading)
    if size > 1 and grid.at(self, row - rows, col - cols) == self.floor then
      row, col, size = row - rows, col - cols, size - 1
      self[row][col] = has_arrows and grid.ARROWS[heading] or char
    end
  end
  return self
end

function Canvas:level()
  local rows = {}
  for row, line in ipairs(self) do
    rows[row] = table.concat(line)
  end
  return { rows = rows }
end

-- The level as a picture with a thin wall in about a share of the gaps between its cells.
function Canvas:level_with_thin_walls(share, border)
  local rows = {}
  for row = 1, 2 * #self + 1 do
    local line = {}
    for col = 1, 2 * #self[1] + 1 do
      local is_outer = row == 1 or col == 1 or row > 2 * #self or col > 2 * #self[1]
      local gap = (is_outer and border or random() < share) and "#" or " "
      line[col] = (row + col) % 2 == 1 and gap or row % 2 == 1 and "+" or self[row // 2][col // 2]
    end
    rows[row] = table.concat(line)
  end
  return { rows = rows }
end

-- The size includes the border, if there is one.
return function(rows, cols, border, floor)
  local canvas = { floor = floor or "." }
  for row = 1, rows do
    canvas[row] = {}
    for col = 1, cols do
      local is_outer = row == 1 or col == 1 or row == rows or col == cols
      canvas[row][col] = is_outer and border or canvas.floor
    end
  end
  return setmetatable(canvas, Canvas)
end
