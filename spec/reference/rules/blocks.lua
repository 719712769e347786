-- Klotski: one block goes along any path of free single steps. A block is a piece at the top left
-- of its bounding box, whose kind stands for its shape.
local grid = require "spec.reference.grid"

local function read(level)
  local cells, parts = grid.read(level, function(char) return char:match "%w" end)
  local blocks, shapes = {}, {}
  for _, group in ipairs(grid.groups(parts)) do
    local top, left, shape = group[1].row, math.huge, {}
    for _, part in ipairs(group) do
      left = math.min(left, part.col)
    end
    for index, part in ipairs(group) do
      shape[index] = { row = part.row - top, col = part.col - left }
    end
    local kind = group[1].kind == "A" and "A" or grid.route(shape)
    blocks[#blocks + 1], shapes[kind] = { kind = kind, row = top, col = left }, shape
  end
  return cells, blocks, shapes
end

return function(level)
  local cells, blocks, shapes = read(level)
  local function fits(state, index, top, left)
    for _, part in ipairs(shapes[state[index].kind]) do
      local row, col = top + part.row, left + part.col
      local floor = grid.at(cells, row, col)
      if floor ~= "." and not (floor == "-" and state[index].kind == "A") then return false end
      for other, block in ipairs(state) do
        local covers = grid.occupant(shapes[block.kind], row - block.row, col - block.col)
        if covers and other ~= index then return false end
      end
    end
    return true
  end
  local function successors(from)
    local list = {}
    for index, block in ipairs(from) do
      local first = shapes[block.kind][1]
      local name = grid.move_name(block.row + first.row, block.col + first.col, "")
      local ends = { { row = block.row, col = block.col, name = name } }
      for _, at in ipairs(ends) do
        for _, heading in ipairs(grid.HEADINGS) do
          local row, col = grid.beside(at.row, at.col, heading)
          if not grid.occupant(ends, row, col) and fits(from, index, row, col) then
            local state = grid.copy(from)
            grid.put(state, index, row, col)
            ends[#ends + 1] = { row = row, col = col, name = at.name .. heading }
            list[#list + 1] = { at.name .. heading, state }
          end
        end
      end
    end
    return list
  end
  local function won(state)
    for _, block in ipairs(state) do
      if block.kind == "A" then return block.row .. " " .. block.col == level.properties.goal end
    end
  end
  return { start = blocks, key = grid.key, successors = successors, won = won }
end
