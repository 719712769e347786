-- The board of docs/grid.md in plain Lua, which remembers nothing and checks nothing.
--
-- A board plays one branch of one move on its own copy of a state. A state has `variables`, and
-- `pieces` by cell, and the kinds in `lower` layers by cell and layer. A piece has a `kind`; in a
-- chain, a `rank` from the head and a `heading`; in a block, a `shape` and an `index` in it. A
-- joined piece has `bonds`, a set of headings.
local grid = require "spec.reference.grid"

local Cell, Chain, Block, Board = {}, {}, {}, {}
Cell.__index, Chain.__index, Block.__index = Cell, Chain, Block

function Cell:__tostring() return self.row .. "," .. self.col end

local function matches(kind, what)
  if type(what) == "string" then
    return type(kind) == "string" and #kind == 1 and what:find(kind, 1, true) ~= nil
  end
  for _, item in ipairs(type(what) == "table" and what or { what }) do
    if item == kind then return true end
  end
  return false
end

local function piece_on(cell) return cell.world.state.pieces[cell] end

local BACK = { L = "R", R = "L", U = "D", D = "U" }

local function set_bond(cell, side, is_joined)
  if cell.is_wall then return end
  local bonds = grid.copy(piece_on(cell).bonds or {})
  bonds[side] = is_joined
  cell.world.state.pieces[cell] = { kind = piece_on(cell).kind, bonds = next(bonds) and bonds }
end

function Cell:is_joined(side) return ((piece_on(self) or {}).bonds or {})[side] == true end

function Cell:join(side)
  if not piece_on(self) or self:next(side):is "." then return false end
  set_bond(self, side, true)
  set_bond(self:next(side), BACK[side], true)
  return true
end

function Cell:split(side)
  if not self:is_joined(side) then return end
  set_bond(self, side, nil)
  set_bond(self:next(side), BACK[side], nil)
end

local function loosen(cell)
  for side in pairs(BACK) do
    cell:split(side)
  end
end

local function put(cell, piece)
  assert(not cell.is_wall)
  loosen(cell)
  cell.world.state.pieces[cell] = piece
  if piece then cell.world.written[tostring(cell)] = true end
end

-- The key in `lower` of a cell's place for this kind, if it is of a lower layer.
local function place_of(cell, kind)
  local layer = cell.world.layers[kind]
  return layer and not cell.is_wall and tostring(cell) .. "/" .. layer
end

function Cell:get(layer)
  if self.is_wall then return self.floor end
  if place_of(self, layer) then return self.world.state.lower[place_of(self, layer)] or "." end
  return (piece_on(self) or { kind = "." }).kind
end

function Cell:is(what)
  for kind in pairs(self.world.layers) do
    if matches(kind, what) and self:get(kind) == kind then return true end
  end
  return matches(self:get(), what)
end

function Cell:set(kind, layer)
  local place = place_of(self, layer or kind)
  if not place then return put(self, kind ~= "." and { kind = kind } or nil) end
  self.world.state.lower[place] = kind ~= "." and kind or nil
end

function Cell:move_to(other, layer)
  if self == other then return end
  if place_of(self, layer) then
    other:set(self:get(layer), layer)
    return self:set(".", layer)
  end
  loosen(self)
  local piece = piece_on(self)
  put(self, nil)
  put(other, piece)
end

function Cell:offset(rows, cols)
  return self.row == 0 and self or self.world.board:at(self.row + rows, self.col + cols)
end

function Cell:next(heading)
  local world = self.world
  return self.row > 0 and world:call(world.rules.neighbour, self, heading) or world.outside
end

function Cell:last_free(heading)
  local at = self
  while at:next(heading) ~= self and at:next(heading):is "." do
    at = at:next(heading)
  end
  return at
end

function Cell:connected(what, headings)
  local found = self:is(what) and { self } or {}
  for _, cell in ipairs(found) do
    for _, heading in ipairs(headings or grid.HEADINGS) do
      local next = cell:next(heading)
      if next:is(what) and not matches(next, found) then found[#found + 1] = next end
    end
  end
  return found
end

local function block_at(kind, shape, first)
  local block = { kind = kind, shape = shape, cells = {}, row = first.row, col = first.col }
  for index, offset in ipairs(shape) do
    block.cells[index] = first:offset(offset.row, offset.col)
    block.col = math.min(block.col, first.col + offset.col)
  end
  return setmetatable(block, Block)
end

function Cell:block()
  local piece = piece_on(self)
  local offset = piece and piece.shape and piece.shape[piece.index]
  return offset and block_at(piece.kind, piece.shape, self:offset(-offset.row, -offset.col))
end

function Block:offset(...) return block_at(self.kind, self.shape, self.cells[1]:offset(...)) end

function Block:next(heading)
  for _, cell in ipairs(self.cells) do
    if cell:next(heading).row == 0 then
      return block_at(self.kind, self.shape, cell.world.outside)
    end
  end
  return block_at(self.kind, self.shape, self.cells[1]:next(heading))
end

function Block:fits()
  for _, cell in ipairs(self.cells) do
    if not cell:is "." then return false end
  end
  return true
end

function Block:is_there()
  local there = self.cells[1]:block()
  return there ~= nil
    and there.kind == self.kind
    and grid.route(there.cells) == grid.route(self.cells)
end

function Block:lift()
  for _, cell in ipairs(self.cells) do
    put(cell, nil)
  end
end

function Block:put()
  for index, cell in ipairs(self.cells) do
    put(cell, { kind = self.kind, shape = self.shape, index = index })
  end
end

function Chain:cells()
  local cells = {}
  for cell, piece in pairs(self.head.world.state.pieces) do
    if piece.kind == self.kind then cells[piece.rank] = cell end
  end
  return cells
end

function Chain:shrink() put(table.remove(self:cells()), nil) end

function Chain:grow(heading)
  for rank, cell in ipairs(self:cells()) do
    local body = { kind = self.kind, rank = rank + 1, heading = piece_on(cell).heading or heading }
    cell.world.state.pieces[cell] = body
  end
  put(self.head:next(heading), { kind = self.kind, rank = 1 })
end

-- The cells that a piece is one with, or nil if a wall holds it or a step would tear it.
local function attached(cell, heading)
  local piece = piece_on(cell)
  if piece.shape then
    local block = cell:block()
    return block:next(heading).cells[1].row > 0 and block.cells or nil
  end
  local cells = piece.rank and cell.world.board:chain(piece.kind):cells() or {}
  for side in pairs(piece.heading and { [piece.heading] = true } or piece.bonds or {}) do
    local other = cell:next(side)
    if other.is_wall or other:next(heading) ~= cell:next(heading):next(side) then return nil end
    table.insert(cells, other)
  end
  return cells
end

function Cell:push(heading, what)
  local queue, moving = { self }, {}
  for _, cell in ipairs(queue) do
    if cell.is_wall then return false end
    if piece_on(cell) and not moving[cell] then
      local others = (not what or cell:is(what)) and attached(cell, heading)
      if not others then return false end
      moving[cell] = piece_on(cell)
      table.move(others, 1, #others, #queue + 1, queue)
      table.insert(queue, cell:next(heading))
    end
  end
  for cell in pairs(moving) do
    self.world.state.pieces[cell] = nil
  end
  for cell, piece in pairs(moving) do
    self.world.state.pieces[cell:next(heading)] = piece
  end
  return true
end

function Board:fall(what, heading)
  for _, cell in ipairs(self:cells()) do
    if cell:is(what) and cell:push(heading or "D", what) then
      self:fall(what, heading)
      return true
    end
  end
  return false
end

function Board:at(row, col)
  if self.world.wrap then
    row, col = (row - 1) % self.rows + 1, (col - 1) % self.cols + 1
  end
  return grid.at(self.world.cells, row, col) or self.world.outside
end

local function cells_where(board, test)
  local found = {}
  for _, line in ipairs(board.world.cells) do
    for _, cell in ipairs(line) do
      if test(cell) then found[#found + 1] = cell end
    end
  end
  return found
end

local function in_reading_order(a, b) return a.row < b.row or a.row == b.row and a.col < b.col end

local function holding(board, what)
  if matches(".", what) or next(board.world.layers) then
    return cells_where(board, function(cell) return not cell.is_wall and cell:is(what) end)
  end
  local found = {}
  for cell, piece in pairs(board.world.state.pieces) do
    if matches(piece.kind, what) then found[#found + 1] = cell end
  end
  table.sort(found, in_reading_order)
  return found
end

function Board:cells(floors)
  return cells_where(self, function(cell)
    if floors then return matches(cell.floor, floors) end
    return not cell.is_wall
  end)
end

function Board:find(what) return holding(self, what)[1] end

function Board:count(what, floors)
  local count = 0
  for _, cell in ipairs(holding(self, what)) do
    if not floors or matches(cell.floor, floors) then count = count + 1 end
  end
  return count
end

function Board:has(what) return self:count(what) > 0 end

function Board:chain(kind)
  for cell, piece in pairs(self.world.state.pieces) do
    if piece.kind == kind and piece.rank == 1 then
      return setmetatable({ kind = kind, head = cell }, Chain)
    end
  end
end

function Board:choose(choices)
  local world = self.world
  local index = world:branch(type(choices) == "table" and #choices or choices)
  local item = index
  if type(choices) == "table" then item = choices[index] end
  local label = type(item) == "table" and getmetatable(item) ~= Cell and index or tostring(item)
  local is_number = math.type(item) or math.type(label)
  local is_joined = not world.name or is_number and world.name:find "%a$"
  world.name = (world.name or "") .. (is_joined and "" or ":") .. label
  return item
end

function Board:choose_cell(what) return self:choose(holding(self, what)) end

function Board:choose_block(what)
  local firsts = {}
  for cell, piece in pairs(self.world.state.pieces) do
    if piece.index == 1 and (not what or cell:is(what)) then firsts[#firsts + 1] = cell end
  end
  table.sort(firsts, in_reading_order)
  return self:choose(firsts):block()
end

function Board:name(name) self.world.name = name end

function Board:add_cost(amount) self.world.cost = self.world.cost + amount end

function Board:run(step, ...) return self.world:call(self.world.steps[step], ...) end

local function each(board, cells, what, step, ...)
  for _, cell in ipairs(cells) do
    local results = cell:is(what) and table.pack(board:run(step, cell, ...)) or {}
    if results[1] then return table.unpack(results, 1, results.n) end
  end
end

function Board:each(what, ...) return each(self, holding(self, what), what, ...) end

function Board:each_reversed(what, ...)
  local cells = holding(self, what)
  table.sort(cells, function(a, b) return in_reading_order(b, a) end)
  return each(self, cells, what, ...)
end

function Board:super(...) return self.world:call(self.world.running.older, ...) end

local VARIABLES = {
  __index = function(board, name) return Board[name] or board.world.state.variables[name] end,
  __newindex = function(board, name, value) board.world.state.variables[name] = value end,
}

return {
  new = function(world)
    return setmetatable({ world = world, rows = #world.cells, cols = #world.cells[1] }, VARIABLES)
  end,
  cell = function(fields) return setmetatable(fields, Cell) end,
}
