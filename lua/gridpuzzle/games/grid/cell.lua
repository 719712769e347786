-- A cell as a rule sees it. Its row, column, floor and neighbours never change, and cost nothing;
-- what it holds is a question for the core.
local bonds = require "gridpuzzle.games.grid.bonds"
local callback = require "gridpuzzle.engine.callback"
local contents = require "gridpuzzle.games.grid.contents"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local runs = require "gridpuzzle.games.grid.runs"
local sealed = require "gridpuzzle.games.grid.sealed"

local interrupt = runs.interrupt
local loosen = bonds.loosen
local misuse = options.misuse
local refuse_wall = contents.refuse_wall
local value_of = contents.value_of

---There is one object for each cell, so cells can be compared and used as keys.
---@class gridpuzzle.GridCell
---@field row integer 0 outside the board.
---@field col integer
---@field floor string The character of its floor or its wall.
---@field world gridpuzzle.World Private.
---@field slot integer|false Private.
---@field around table<any, gridpuzzle.GridCell> Private.
local Cell = { __name = "gridpuzzle.GridCell" }

local methods = {} ---@class gridpuzzle.GridCell

function Cell.__tostring(cell) return cell.row .. "," .. cell.col end

local seal =
  sealed.class(Cell, methods, "cell", "a floor never changes, so use cell:set, or a variable")

local IS_CELL = options.expect("a cell", function(value) return getmetatable(value) == Cell end)
local WHOLE = options.integer(-(1 << 31), 1 << 31)
local LIST = options.expect(
  "a list",
  function(value) return type(value) == "table" and value[1] end
)

---@param caller string
---@param self any
local function bad_self(caller, self) options.argument(caller, "self", self, options.instance(Cell)) end

---@param caller string
---@param self any
---@return gridpuzzle.World
local function world_of(caller, self)
  return type(self) == "table" and self.world or bad_self(caller, self) --[[@as any]]
end

---A second string would be passed over. A number may be only the count that `gsub` adds.
---@param caller string
---@param extra any
---@param advice string
local function check_extra(caller, extra, advice)
  if type(extra) ~= "string" then return end
  misuse("%s: it takes one argument, and not %s too; %s", caller, quote(extra), advice)
end

---@param self gridpuzzle.GridCell One that is no wall.
---@param set gridpuzzle.Set One that has pieces of a lower layer.
---@return boolean
local function is_in_layers(self, set)
  local world = self.world
  for _, layer in ipairs(set.layers) do
    local answer = world.handle:is(self.slot + layer.number * world.top_slots, layer.set)
    if answer == nil then interrupt(world) end
    if answer then return true end
  end
  return false
end

---Its slot in the layer of a piece. Rules with one layer may pass anything, as from `gsub`.
---@param self gridpuzzle.GridCell One that is no wall.
---@param caller string
---@param piece any
---@return integer
local function slot_beside(self, caller, piece)
  local world = self.world
  local spec = world.spec
  if spec.lower_layers > 0 and not spec.layer_of[piece] and spec.roles[piece] ~= "piece" then
    misuse("%s: a layer is named by one of its pieces, not by %s", caller, quote(piece))
  end
  return world:slot_for(self.slot --[[@as integer]], piece)
end

---Whether it holds one of these pieces, where "." is none, or is one of these walls.
---@param what string|any[] Characters, or a list of pieces.
---@param extra? any
---@return boolean
function methods:is(what, extra)
  local world = self and self.world or bad_self("is", self)
  if extra then check_extra("is", extra, 'give all the pieces in one string, such as "ab"') end
  local set = world.sets[what] or world.values:set("is", what)
  if not self.slot then
    runs.count_idle(world)
    return set.kinds[self.floor] == true
  end
  if set.layers then return is_in_layers(self, set) end
  local answer = world.handle:is(self.slot, set.id)
  if answer == nil then return interrupt(world) end
  return answer
end

---The piece that it holds, "." for none, or its wall. `is` has fewer answers to be learned.
---@param layer? string A piece of the layer to look at, if that is not the top one.
---@return any
function methods:get(layer)
  local world = self and self.world or bad_self("get", self)
  local slot = self.slot
  if slot and layer then slot = slot_beside(self, "get", layer) end
  if slot then return world.values.list[world.handle:get(slot) or interrupt(world)].kind end
  runs.count_idle(world)
  return self.floor
end

---@param self gridpuzzle.GridCell
---@param value gridpuzzle.Value
local function put(self, value)
  if self.world.spec.bonds then loosen(self) end
  contents.write(self, value)
end

---Puts a piece on it, in place of any that is there; "." empties it.
---@param piece string|number|boolean
---@param layer? string A piece of the layer to empty, if that is not the top one.
function methods:set(piece, layer)
  local world = self and self.world or bad_self("set", self)
  local id = (world.values.pieces[piece] or world.values:piece(piece)).id
  local slot = self.slot or refuse_wall(self, "set")
  if world.spec.lower_layers > 0 then
    slot = layer and slot_beside(self, "set", layer) or world:slot_for(slot, piece)
    if id > 0 and slot ~= world:slot_for(slot, piece) then
      misuse("set: %s is not of the layer of %s", quote(piece), quote(layer))
    end
  end
  if world.spec.bonds and slot == self.slot then loosen(self) end
  if not world.handle:set(slot, id) then interrupt(world) end
end

---Moves what it holds to another cell, in place of what is there, without asking what it is.
---@param target gridpuzzle.GridCell
---@param layer? string A piece of the layer that moves, if that is not the top one.
function methods:move_to(target, layer)
  local world = world_of("move_to", self)
  if getmetatable(target) ~= Cell then
    options.argument("move_to", "the target", target, IS_CELL)
  end
  if target.world ~= world then interrupt(target.world.run and world or target.world) end
  local from = self.slot or refuse_wall(self, "move_to")
  local to = target.slot or refuse_wall(target, "move_to")
  if layer then
    from = slot_beside(self, "move_to", layer)
    to = slot_beside(target, "move_to", layer)
  end
  if from == to then return end
  if world.spec.bonds and from == self.slot then
    loosen(self)
    loosen(target)
  end
  if not (world.handle:copy(to, from) and world.handle:set(from, 0)) then interrupt(world) end
end

-- A walk over cells asks the core nothing, and is counted in batches.
local WALK = 1024
local steps_left = WALK

---@param world gridpuzzle.World
local function count_walk(world)
  steps_left = WALK
  runs.count_idle(world, WALK)
end

---Its neighbour. Beyond the edge or a thin wall, that is a wall outside the board.
---@param heading string L, R, U, D, UL, UR, DL or DR, unless the rules have a `neighbour`.
---@param extra? any
---@return gridpuzzle.GridCell
function methods:next(heading, extra)
  local around = self and self.around or bad_self("next", self)
  if extra and math.type(extra) and extra > #tostring(heading) then
    misuse("next: it goes one cell, not %s; `offset` goes further", extra)
  end
  local known = around[heading]
  if known then
    steps_left = steps_left - 1
    if steps_left < 0 then count_walk(self.world) end
    return known
  end
  local world = self.world
  if self == world.outside then
    runs.count_idle(world)
    return self
  end
  local rule = heading ~= nil and world.spec.rules.neighbour ---@type any
  local found = not rule and world:beside(self, heading)
    or runs.statically(world, rule, self, heading)
  if found and (not IS_CELL(found) or found.world ~= world) then
    callback.blame(rule.run, "neighbour", quote(found) .. ", not a cell of this board")
  end
  around[heading] = found or world.outside
  return around[heading]
end

---The cell so many rows down and columns to the right.
---@param rows integer
---@param cols integer
---@return gridpuzzle.GridCell
function methods:offset(rows, cols)
  local world = world_of("offset", self)
  if math.type(rows) ~= "integer" or math.type(cols) ~= "integer" then
    options.argument("offset", "rows", rows, WHOLE)
    options.argument("offset", "cols", cols, WHOLE)
    rows, cols = math.floor(rows), math.floor(cols)
  end
  steps_left = steps_left - 1
  if steps_left < 0 then count_walk(world) end
  if self == world.outside then return self end
  return world:at(self.row + rows, self.col + cols)
end

---Where a piece that slid from it would stop: the last of the empty cells ahead, or itself.
---@param heading string
---@param extra? any
---@return gridpuzzle.GridCell
function methods:last_free(heading, extra)
  local empty = world_of("last_free", self).spec.empty
  check_extra("last_free", extra, "a slide stops at any piece")
  local at = self
  local ahead = self:next(heading)
  while ahead ~= self and ahead:is(empty) do
    at = ahead
    ahead = at:next(heading)
  end
  return at
end

---Itself and the cells joined to it, as far as they all hold one of these pieces.
---@param what string|any[]
---@param headings? string[] L, R, U and D unless given.
---@return gridpuzzle.GridCell[]
function methods:connected(what, headings)
  if headings ~= nil then options.argument("connected", "the headings", headings, LIST) end
  local found = { methods.is(self, what) and self or nil }
  local seen = { [self] = true }
  for _, cell in ipairs(found) do
    for _, heading in ipairs(headings or require("gridpuzzle.base.headings").ALL) do
      local next = cell:next(heading)
      if not seen[next] and next:is(what) then found[#found + 1] = next end
      seen[next] = true
    end
  end
  return found
end

---The block that covers it, if any does.
---@return gridpuzzle.Block block nil if none does.
function methods:block()
  world_of("block", self)
  local value = self.slot and value_of(self)
  return value and value.shape and value.shape:block_on(self, value.index) or nil --[[@as any]]
end

return {
  methods = methods,
  put = put,
  check_extra = check_extra,
  world_of = world_of,
  check = IS_CELL,
  ---@param world gridpuzzle.World
  ---@param row integer
  ---@param col integer
  ---@param floor string
  ---@param slot integer|false
  ---@return gridpuzzle.GridCell
  new = function(world, row, col, floor, slot)
    return seal(
      { world = world, slot = slot, around = {} },
      { row = row, col = col, floor = floor }
    )
  end,
}
