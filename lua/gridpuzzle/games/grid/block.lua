-- Blocks: rigid pieces of many cells. Each cell's value says which cell of which shape it is, so
-- blocks that are alike and of one shape make the same position wherever they swap.
local Cell = require "gridpuzzle.games.grid.cell"
local contents = require "gridpuzzle.games.grid.contents"
local options = require "gridpuzzle.base.options"
local sealed = require "gridpuzzle.games.grid.sealed"

---@class gridpuzzle.Shape
---@field kind string
---@field offsets integer[][] Rows and columns from its first cell, in reading order.
---@field left integer The least of those columns.
---@field values gridpuzzle.Value[]
---@field blocks table<gridpuzzle.GridCell, gridpuzzle.Block> By first cell.
---@field set? integer Holds the value of its first cell alone.
local Shape = {}
Shape.__index = Shape

---A shape at a place, where it may or may not stand.
---@class gridpuzzle.Block
---@field kind string The first character of its string in `blocks`.
---@field cells gridpuzzle.GridCell[] In reading order.
---@field row integer The top of its bounding box.
---@field col integer The left of it.
---@field world gridpuzzle.World Private.
---@field shape gridpuzzle.Shape Private.
---@field meets_wall boolean Private.
---@field around table<any, gridpuzzle.Block> Private.
---@field covered gridpuzzle.GridCell[] Private: `cells`, where no rule can change them.
local Block = { __name = "gridpuzzle.Block" }
local seal =
  sealed.class(Block, Block, "block", "lift it, and put another such as block:next gives")

local block = { methods = Block }

local is_in = contents.is_in
local IS_BLOCK = options.instance(Block)
local EMPTY = 0 -- the number of the first set

---@param values gridpuzzle.Values
---@param kind string
---@param offsets integer[][]
---@return gridpuzzle.Shape
function block.shape(values, kind, offsets)
  local shape = { kind = kind, offsets = offsets, left = 0, values = {}, blocks = {} }
  setmetatable(shape, Shape)
  local parts = {}
  for index, offset in ipairs(offsets) do
    parts[index] = table.concat(offset, ",")
    shape.left = math.min(shape.left, offset[2])
  end
  local name = table.concat(parts, " ")
  for index = 1, #offsets do
    local value = values:part(
      kind,
      name .. "/" .. index,
      function() return { char = kind, shape = shape, index = index } end
    )
    shape = value.shape --[[@as gridpuzzle.Shape]]
    shape.values[index] = value
  end
  return shape
end

---@param shape gridpuzzle.Shape
---@param first gridpuzzle.GridCell
---@return gridpuzzle.Block
local function block_at(shape, first)
  if shape.blocks[first] then return shape.blocks[first] end
  local covered = {}
  local meets_wall = false
  for index, offset in ipairs(shape.offsets) do
    covered[index] = first:offset(offset[1], offset[2])
    meets_wall = meets_wall or not covered[index].slot
  end
  local cells = table.move(covered, 1, #covered, 1, {})
  shape.blocks[first] = seal(
    { world = first.world, shape = shape, around = {}, covered = covered, meets_wall = meets_wall },
    { kind = shape.kind, cells = cells, row = first.row, col = first.col + shape.left }
  )
  return shape.blocks[first]
end

---The block of this shape that has a certain one of its cells there.
---@param cell gridpuzzle.GridCell
---@param index integer
---@return gridpuzzle.Block
function Shape:block_on(cell, index)
  local offset = self.offsets[index]
  return block_at(self, index == 1 and cell or cell:offset(-offset[1], -offset[2]))
end

---@param caller string
---@param self any
---@return gridpuzzle.GridCell[]
local function cells_of(caller, self)
  if getmetatable(self) ~= Block then options.argument(caller, "self", self, IS_BLOCK) end
  return self.covered
end

---The same shape, so many rows down and columns to the right.
---@param rows integer
---@param cols integer
---@return gridpuzzle.Block
function Block:offset(rows, cols)
  return block_at(self.shape, cells_of("offset", self)[1]:offset(rows, cols))
end

---The same shape, one cell on. Across an edge or a thin wall, it lies outside the board.
---@param heading string
---@return gridpuzzle.Block
function Block:next(heading)
  local known = self.around and self.around[heading]
  if known then return known end
  local cells = cells_of("next", self)
  local first = cells[1]:next(heading)
  for _, cell in ipairs(cells) do
    if cell:next(heading) == self.world.outside then first = self.world.outside end
  end
  self.around[heading] = block_at(self.shape, first)
  return self.around[heading]
end

---Whether all its cells are empty.
---@return boolean
function Block:fits()
  local cells = self.covered or cells_of("fits", self)
  if self.meets_wall then return false end
  for index = 1, #cells do
    if not is_in(cells[index], EMPTY) then return false end
  end
  local guard = self.world.guard
  if guard then guard.open[self] = true end
  return true
end

---Whether the puzzle keeps it from going there, as `avoiding` does.
---@return boolean
function Block:is_avoided()
  local guard = (self.world or cells_of("is_avoided", self)).guard
  return guard and guard:bars(self) or false
end

---Whether a block of its kind and shape stands just there.
---@return boolean
function Block:is_there()
  local first = cells_of("is_there", self)[1]
  local shape = self.shape
  if not shape.set then
    local function is_first(value) return value == shape.values[1] end
    shape.set = self.world.values:new_set({}, is_first).id
  end
  return not self.meets_wall and is_in(first, shape.set)
end

---Empties its cells.
function Block:lift()
  for _, cell in ipairs(cells_of("lift", self)) do
    Cell.put(cell, self.world.values.list[0])
  end
  if self.world.guard then table.insert(self.world.guard.lifted, self) end
end

---Puts it on its cells, in place of what is there.
function Block:put()
  for index, cell in ipairs(cells_of("put", self)) do
    Cell.put(cell, self.shape.values[index])
  end
  if self.world.guard then self.world.guard:check_block(self) end
end

---The set of the first cells of all blocks, or of those of some characters.
---@param world gridpuzzle.World
---@param what? string
---@return integer
function block.first_cells(world, what)
  local kinds = what ~= nil and world.values:set("choose_block", what).kinds
  local key = kinds or Block
  if not world.block_sets[key] then
    local function is_first(value) return value.index == 1 and (not kinds or kinds[value.kind]) end
    world.block_sets[key] = world.values:new_set({}, is_first).id
  end
  return world.block_sets[key]
end

---Gives the cells of a picture's blocks their values.
---@param world gridpuzzle.World
---@param pieces { kind: string, cell: integer }[]
---@param values table<integer, gridpuzzle.Value> By index.
---@return table<gridpuzzle.Shape, string[]> letters What each shape's blocks were called.
function block.read(world, pieces, values)
  local order = {}
  local cells = {}
  for _, piece in ipairs(pieces) do
    if world.spec.roles[piece.kind] == "block" then
      if not cells[piece.kind] then
        order[#order + 1] = piece.kind
        cells[piece.kind] = {}
      end
      table.insert(cells[piece.kind], world:cell(piece.cell))
    end
  end
  local letters = {}
  for _, char in ipairs(order) do
    local first = cells[char][1]
    local offsets = {}
    for index, cell in ipairs(cells[char]) do
      offsets[index] = { cell.row - first.row, cell.col - first.col }
    end
    local shape = block.shape(world.values, world.spec.alike[char], offsets)
    for index, cell in ipairs(cells[char]) do
      values[(cell.row - 1) * world.cols + cell.col] = shape.values[index]
    end
    letters[shape] = letters[shape] or {}
    table.insert(letters[shape], char)
  end
  return letters
end

return block
