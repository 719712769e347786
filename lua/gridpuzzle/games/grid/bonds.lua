-- Bonds between pieces. A piece's bonds are part of its value, and so move with it.
local contents = require "gridpuzzle.games.grid.contents"
local runs = require "gridpuzzle.games.grid.runs"

local holds = contents.holds
local value_of = contents.value_of

local bonds = {}

local BACK = { L = "R", R = "L", U = "D", D = "U" }
bonds.BACK = BACK

---Whether a value has a bond on a side.
---@type table<string, fun(value: gridpuzzle.Value): boolean>
local IS_JOINED = {}
bonds.IS_JOINED = IS_JOINED
for side in pairs(BACK) do
  IS_JOINED[side] = function(value) return (value.bonds or ""):find(side) ~= nil end
end

---@param value gridpuzzle.Value
local function is_bonded(value) return value.bonds end

-- Makes or breaks one end of a bond.
local BOND = { name = "join" }
bonds.BOND = BOND

function BOND.run(_, cell, side, is_made)
  local values = cell.world.values
  local value = value_of(cell)
  local sides = ("LRUD"):gsub(".", function(each)
    if each == side then return is_made and each or "" end
    return (value.bonds or ""):match(each) or ""
  end)
  local function make(kind) return { char = values:piece(kind).char, bonds = sides } end
  local changed = sides == "" and values:piece(value.kind) or values:part(value.kind, sides, make)
  contents.write(cell, changed)
end

---Makes or breaks both ends of a bond.
---@param cell gridpuzzle.GridCell
---@param side string
---@param is_made boolean
function bonds.set(cell, side, is_made)
  runs.call(cell.world, BOND, nil, false, cell, side, is_made)
  local other = cell:next(side)
  if other.slot then runs.call(cell.world, BOND, nil, false, other, BACK[side], is_made) end
end

local LOOSEN = { name = "split" }

function LOOSEN.run(_, cell)
  for side in (holds(cell, is_bonded) and value_of(cell).bonds or ""):gmatch "." do
    if holds(cell, IS_JOINED[side]) then bonds.set(cell, side, false) end
  end
end

---Breaks all the bonds of a piece that is about to be replaced or moved alone.
---@param cell gridpuzzle.GridCell
function bonds.loosen(cell) runs.call(cell.world, LOOSEN, nil, false, cell) end

return bonds
