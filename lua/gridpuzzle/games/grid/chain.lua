-- Chains, such as a snake: a head, and body cells that each point to the next one towards it. The
-- last is marked as the tail, so that a move need not follow the body.
local Cell = require "gridpuzzle.games.grid.cell"
local contents = require "gridpuzzle.games.grid.contents"
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local runs = require "gridpuzzle.games.grid.runs"
local sealed = require "gridpuzzle.games.grid.sealed"

---@class gridpuzzle.Chain
---@field kind string The character of its head.
---@field head gridpuzzle.GridCell Where its head was when the board was asked.
---@field world gridpuzzle.World Private.
local Chain = { __name = "gridpuzzle.Chain" }
local seal = sealed.class(Chain, Chain, "chain", "use chain:grow and chain:shrink")

local chain = { methods = Chain }

local IS_CHAIN = options.instance(Chain)

local PARTS = {
  head = function(value) return not value.heading end,
  body = function(value) return value.heading end,
  tail = function(value) return value.is_tail end,
}

---@param world gridpuzzle.World
---@param kind any
---@return table<string, integer> sets
local function sets_of(world, kind)
  local known = world.chain_sets[kind]
  if known then return known end
  if world.spec.roles[kind] ~= "chain" then
    options.misuse("chain: %s is not the head of a chain", quote(kind))
  end
  local sets = {}
  for part, is_part in pairs(PARTS) do
    sets[part] =
      world.values:new_set({}, function(value) return value.kind == kind and is_part(value) end).id
  end
  world.chain_sets[kind] = sets
  return sets
end

---@param world gridpuzzle.World
---@param kind string
---@param heading string
---@param is_tail boolean
---@return gridpuzzle.Value
local function body_value(world, kind, heading, is_tail)
  return world.values:part(
    kind,
    (is_tail and "tail " or "body ") .. heading,
    function()
      return { char = headings.ARROWS[heading] or "+", heading = heading, is_tail = is_tail }
    end
  )
end

---@param world gridpuzzle.World
---@param kind string
---@param part "head"|"tail"
---@return gridpuzzle.GridCell?
local function find(world, kind, part)
  local found = world.handle:find(sets_of(world, kind)[part]) or runs.interrupt(world)
  return found > 0 and world:cell_of(found - 1) or nil
end

local SHRINK = {
  name = "shrink",
  run = function(_, outside, kind)
    local world = outside.world
    local tail = find(world, kind, "tail") or find(world, kind, "head")
    if not tail then return end
    local heading = contents.value_of(tail).heading
    tail:set(world.spec.empty)
    if not heading then return end
    local next = tail:next(heading)
    local value = next.slot and contents.value_of(next)
    if value and value.kind == kind and value.heading then
      Cell.put(next, body_value(world, kind, value.heading, true))
    end
  end,
}

---Frees the cell of its tail, or of its head if it has no other.
function Chain:shrink()
  options.argument("shrink", "self", self, IS_CHAIN)
  runs.call(self.world, SHRINK, nil, false, self.world.outside, self.kind)
end

---Moves its head on by a cell, in place of what is there, and leaves a body cell behind.
---@param heading string
function Chain:grow(heading)
  options.argument("grow", "self", self, IS_CHAIN)
  local world = self.world
  local kind = self.kind
  local head = self.head
  local target = head:next(heading)
  if head:is(kind) then
    local has_body = (world.handle:has(sets_of(world, kind).tail) or runs.interrupt(world)) == 1
    Cell.put(head, body_value(world, kind, heading, not has_body))
  end
  target:set(kind)
end

---Its cells, from the head to the tail. Every shape that it takes is then a case to be learned.
---@return gridpuzzle.GridCell[]
function Chain:cells()
  options.argument("cells", "self", self, IS_CHAIN)
  local cells = {}
  local at = find(self.world, self.kind, "tail") or find(self.world, self.kind, "head")
  while at and at:is(self.kind) do
    local heading = contents.value_of(at).heading
    table.insert(cells, 1, at)
    at = heading and at:next(heading)
  end
  return cells
end

---@param world gridpuzzle.World
---@param kind string
---@return gridpuzzle.Chain?
function chain.find(world, kind)
  local head = find(world, kind, "head")
  if not head then return nil end
  local sets = sets_of(world, kind)
  -- One object for each, so that a step which is given it is learned once.
  sets[head] = sets[head] or seal({ world = world }, { kind = kind, head = head })
  return sets[head]
end

---Finds the chains of a picture, and gives their body cells values.
---@param world gridpuzzle.World
---@param pieces { kind: string, cell: integer }[]
---@param values table<integer, gridpuzzle.Value> By index.
---@return string? cause
---@return integer? index
function chain.read(world, pieces, values)
  local behind = {}
  local heads = {}
  local arrows = {}
  for heading, arrow in pairs(headings.ARROWS) do
    arrows[arrow] = heading
  end
  for _, piece in ipairs(pieces) do
    local target = arrows[piece.kind] and world:cell(piece.cell):next(arrows[piece.kind])
    if behind[target] then return "two body cells point at the same cell", piece.cell end
    if heads[piece.kind] then
      return ("a second head %s; each chain has its own"):format(quote(piece.kind)), piece.cell
    end
    if target and target ~= world.outside then behind[target] = piece end
    heads[piece.kind] = world.spec.roles[piece.kind] == "chain"
  end
  for _, head in ipairs(pieces) do
    local body = heads[head.kind] and behind[world:cell(head.cell)]
    while body do
      local next = behind[world:cell(body.cell)]
      values[body.cell] = body_value(world, head.kind, arrows[body.kind], not next)
      body = next
    end
  end
  for _, piece in ipairs(pieces) do
    if arrows[piece.kind] and not values[piece.cell] then
      return "this body cell leads to no head", piece.cell
    end
  end
end

return chain
