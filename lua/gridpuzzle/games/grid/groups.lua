-- The joining of pieces, and the pushing and falling of the groups that they make.
--
-- The push of one small group is learned whole. Any other push takes hold of its pieces one by one,
-- by a mark on the board, and then moves or releases them, so that arrangements make no cases.
local Cell = require "gridpuzzle.games.grid.cell"
local bonds = require "gridpuzzle.games.grid.bonds"
local contents = require "gridpuzzle.games.grid.contents"
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local runs = require "gridpuzzle.games.grid.runs"
local text = require "gridpuzzle.base.text"

local holds = contents.holds
local misuse = options.misuse
local quote = text.quote
local set_of = contents.set_of
local value_of = contents.value_of
local write = contents.write

local groups = {}

local methods = Cell.methods ---@class gridpuzzle.GridCell

local BACK = bonds.BACK
local IS_JOINED = bonds.IS_JOINED
local EMPTY = 0 -- the number of the first value
local HELD = {} -- the kind of a piece while a push has hold of it
local SMALL_GROUP = 16 -- cells
local FEW_GROUPS = 4
local SIDE = options.one_of(table.unpack(headings.ALL))

local function is_empty(value) return value.id == EMPTY end

local function is_held(value) return value.unheld end

local function is_yielding(value) return is_held(value) or is_empty(value) end

local function is_rigid(value, spec) return value.shape or spec.roles[value.kind] == "chain" end

---@param step gridpuzzle.Rule
---@param cell gridpuzzle.GridCell
---@param ... any
---@return any
local function run(step, cell, ...) return runs.call(cell.world, step, nil, false, cell, ...) end

---Whether its piece is joined to what is on that side.
---@param side string L, R, U or D.
---@return boolean
function methods:is_joined(side)
  Cell.world_of("is_joined", self)
  if not BACK[side] then options.argument("is_joined", "the heading", side, SIDE) end
  return holds(self, IS_JOINED[side])
end

---Joins its piece to the piece or the wall on that side.
---@param side string
---@return boolean is_joined False if it has no piece, or that side is empty.
function methods:join(side)
  local world = Cell.world_of("join", self)
  if not world.spec.bonds then misuse "join: give the rules `bonds = true` first" end
  if not BACK[side] then options.argument("join", "the heading", side, SIDE) end
  if holds(self, IS_JOINED[side]) then return true end
  local other = self:next(side)
  if not self.slot or holds(self, is_empty) or holds(other, is_empty) then return false end
  if holds(self, is_rigid) or holds(other, is_rigid) then
    misuse "join: a chain or a block takes no bonds"
  end
  if other.slot and other:next(BACK[side]) ~= self then
    misuse("join: %s leads from %s to %s, but %s does not lead back", side, self, other, BACK[side])
  end
  bonds.set(self, side, true)
  return true
end

---Breaks the bond on that side, if there is one.
---@param side string
function methods:split(side)
  Cell.world_of("split", self)
  if not BACK[side] then options.argument("split", "the heading", side, SIDE) end
  if holds(self, IS_JOINED[side]) then bonds.set(self, side, false) end
end

---The cells that a piece is tied to. It gives nil if the piece may not move, if a wall stops or
---holds it, or if the move would tear them apart.
---@param cell gridpuzzle.GridCell
---@param heading string
---@param what any
---@return gridpuzzle.GridCell[]?
local function ties_of(cell, heading, what)
  local ahead = cell:next(heading)
  if not ahead.slot then return nil end
  local value = value_of(cell)
  if what ~= nil and not cell:is(what) then return nil end
  local shape = value.shape
  if shape then
    local index = value.index % #shape.offsets + 1
    local tied = shape:block_on(cell, value.index).covered[index]
    if tied:next(heading) ~= shape:block_on(ahead, value.index).covered[index] then return nil end
    return { tied }
  end
  local ties = {}
  for _, side in ipairs(value.heading and { value.heading } or text.characters(value.bonds or "")) do
    local tied = cell:next(side)
    if not tied.slot or tied:next(heading) ~= ahead:next(side) then return nil end
    table.insert(ties, tied)
  end
  return ties
end

-- Takes hold of a piece and of all that must move with it, and says whether they are stuck.
local SEIZE = { name = "push" }

function SEIZE.run(_, cell, heading, what)
  local world = cell.world
  if holds(cell, is_yielding) then return false end
  local ties = ties_of(cell, heading, what)
  if not ties then return true end
  local ahead = cell:next(heading)
  local value = value_of(cell)
  write(cell, world.values:part(HELD, value, function() return { unheld = value } end))
  if run(SEIZE, ahead, heading, what) then return true end
  for _, tied in ipairs(ties) do
    if tied ~= ahead and run(SEIZE, tied, heading, what) then return true end
  end
  if world.spec.roles[value.kind] ~= "chain" then return false end
  return runs.call(world, SEIZE, world.values:set("push", value.kind).id, false, heading, what)
end

local RELEASE = { name = "push" }

function RELEASE.run(_, cell) write(cell, value_of(cell).unheld) end

local SHIFT = { name = "push" }

function SHIFT.run(_, cell, heading)
  local value = assert(value_of(cell).unheld)
  local ahead = cell:next(heading)
  write(cell, cell.world.values.list[EMPTY])
  if holds(ahead, is_held) then run(SHIFT, ahead, heading) end
  write(ahead, value)
end

---Whether the cells in front come last in reading order.
---@param heading any
---@return boolean
local function is_onward(heading) return heading == "R" or heading == "D" end

local PUSH_MANY = { name = "push" }

function PUSH_MANY.run(_, cell, heading, what)
  local world = cell.world
  if run(SEIZE, cell, heading, what) then
    runs.call(world, RELEASE, set_of(world, is_held), false)
    return false
  end
  runs.call(world, SHIFT, set_of(world, is_held), is_onward(heading), heading)
  return true
end

---@param first gridpuzzle.GridCell One that holds a piece.
---@param heading string
---@param what any
---@return gridpuzzle.GridCell[]? group nil if it is stuck by itself.
---@return gridpuzzle.GridCell[]? fronts The cells that it would enter; nil unless it is small.
local function survey(first, heading, what)
  local group = { first }
  local is_member = { [first] = true }
  for index, cell in ipairs(group) do
    local ties = ties_of(cell, heading, what)
    if not ties then return nil end
    if index > SMALL_GROUP or cell.world.spec.roles[cell:get()] == "chain" then return group end
    for _, tied in ipairs(ties) do
      if not is_member[tied] then table.insert(group, index + 1, tied) end
      is_member[tied] = true
    end
  end
  local fronts = {}
  for _, cell in ipairs(group) do
    if not is_member[cell:next(heading)] then table.insert(fronts, cell:next(heading)) end
  end
  return group, fronts
end

-- Whether a look at a few small groups, one behind another, shows that the first cannot move.
local PLAINLY_STUCK = { name = "push" }

function PLAINLY_STUCK.run(_, first, heading, what, groups_left)
  local group, fronts = survey(first, heading, what)
  for _, front in ipairs(groups_left > 1 and fronts or {}) do
    if not holds(front, is_empty) and run(PLAINLY_STUCK, front, heading, what, groups_left - 1) then
      return true
    end
  end
  return not group
end

local PUSH_ONE = { name = "push" }

function PUSH_ONE.run(_, first, heading, what)
  local group, fronts = survey(first, heading, what)
  if not (group and fronts) then return false end
  for _, front in ipairs(fronts) do
    if not holds(front, is_empty) then return false end
  end
  local values = {}
  for index, cell in ipairs(group) do
    values[index] = value_of(cell)
    write(cell, cell.world.values.list[EMPTY])
  end
  for index, cell in ipairs(group) do
    write(cell:next(heading), values[index])
  end
  return true
end

---@param cell gridpuzzle.GridCell One that holds a piece.
---@param heading string
---@param what any
---@return boolean has_moved
local function push(cell, heading, what)
  if run(PLAINLY_STUCK, cell, heading, what, FEW_GROUPS) then return false end
  return run(PUSH_ONE, cell, heading, what) or run(PUSH_MANY, cell, heading, what)
end

---@param caller string
---@param world gridpuzzle.World
---@param what any
local function check_movers(caller, world, what)
  local set = world.sets[what] or world.values:set(caller, what)
  if set.layers or set.wall then
    misuse("%s: only pieces of the top layer move so, and not %s", caller, quote(what))
  end
end

---Moves its piece by one cell, with all that it is joined to and all that they meet; or nothing.
---@param heading string
---@param what? string|any[] The only pieces that may move.
---@return boolean gives_way An empty cell does, and a wall does not.
function methods:push(heading, what)
  local world = Cell.world_of("push", self)
  if what ~= nil then check_movers("push", world, what) end
  self:next(heading) -- A wrong heading is an error even where nothing would move.
  return self.slot and (holds(self, is_empty) or push(self, heading, what))
end

-- Whatever can fall has a piece with nothing beneath it.
local DROP = { name = "fall" }

function DROP.run(_, cell, heading, what)
  local below = cell:next(heading)
  if not (holds(below, is_empty) and push(cell, heading, what)) then return false end
  run(DROP, below, heading, what)
  return true
end

local FALL = { name = "fall" }

function FALL.run(_, outside, heading, what)
  local world = outside.world
  local set = world.values:set("fall", what)
  local is_joined = IS_JOINED[heading]
  local function is_lowest(value) return set.has(value) and not (is_joined and is_joined(value)) end
  set.lowest = set.lowest or {}
  set.lowest[heading] = set.lowest[heading] or world.values:new_set({}, is_lowest).id
  local has_fallen = false
  while runs.call(world, DROP, set.lowest[heading], is_onward(heading), heading, what) do
    has_fallen = true
  end
  return has_fallen
end

---@param world gridpuzzle.World
---@param what any
---@param heading string
---@return boolean has_fallen
function groups.fall(world, what, heading)
  check_movers("fall", world, what)
  if world.values:set("fall", what).kinds[world.spec.empty] then
    misuse("fall: %s is no piece, and cannot fall", quote(world.spec.empty))
  end
  return run(FALL, world.outside, heading, what)
end

return groups
