-- What the generator needs of `gp.grid`: what a layout may hold, and a level for a position.
local options = require "gridpuzzle.base.options"
local states = require "gridpuzzle.games.grid.states"

local layouts = {}

-- What a layout holds of each character, where the rules say nothing at all.
local USUAL = { piece = 1, chain = 1, floor = { 1, 2 }, wall = { 0, 2 }, block = { 1, 3 } }

---Naming one piece, floor or wall to be placed leaves out the others of its role, but for a player.
---@param spec gridpuzzle.GridSpec
---@param own table<string, gridpuzzle.Amount>
---@param order gridpuzzle.Order
---@return table<string, gridpuzzle.Amount>
local function amounts_of(spec, own, order)
  local is_named = {}
  for _, place in ipairs { own, order.place or {} } do
    for char in pairs(place) do
      local role = spec.roles[char]
      if role and char ~= "#" then is_named[role] = true end
    end
  end
  local is_needed = options.set_of(order.needed)
  local amounts = {}
  for char, role in pairs(spec.roles) do
    amounts[char] = spec.count[char] or own[char]
    if not amounts[char] and char ~= spec.empty and char ~= "#" and not is_needed[char] then
      local is_usual = (spec.alike[char] or char) == char and (char == "@" or not is_named[role])
      amounts[char] = is_usual and USUAL[role] or 0
    end
  end
  return amounts
end

---@param spec gridpuzzle.GridSpec
---@param own gridpuzzle.LevelRecipe
---@param order gridpuzzle.Order
---@return gridpuzzle.Palette
function layouts.palette(spec, own, order)
  local border = own.border
  -- A pack cannot hold a blank row.
  if not border and spec.empty == " " then border = "#" end
  return {
    recipe = { size = own.size, border = border, properties = own.properties },
    floor = spec.empty,
    thin_walls = spec.thin_walls,
    has_walls = true,
    amounts = amounts_of(spec, own.place or {}, order),
    cells = spec.picture.cells,
    pieces = spec.picture.pieces,
    needs_pieces = true,
    shapes = spec.alike,
    knows = function(char) return spec.roles[char] or spec.picture.pieces[char] end,
    comes_in_pairs = function() return false end,
  }
end

---Whether a position has as many cells of each kind of piece as the start, and its variables.
---@param game gridpuzzle.GridGame
---@param state string
---@return boolean
local function holds_the_same(game, state)
  local first, first_variables = states.contents(game.world, game.start)
  local cells, variables = states.contents(game.world, state)
  local surplus = {}
  for _, value in pairs(cells) do
    surplus[value.kind] = (surplus[value.kind] or 0) + 1
  end
  for _, value in pairs(first) do
    surplus[value.kind] = (surplus[value.kind] or 0) - 1
  end
  for _, count in pairs(surplus) do
    if count ~= 0 then return false end
  end
  for name in pairs(game.world.values.variables) do
    if variables[name] ~= first_variables[name] then return false end
  end
  return true
end

---A level must keep the amounts and the properties that were ordered, and show all its floors.
---@param game gridpuzzle.GridGame
---@param state string
---@return gridpuzzle.Level?
function layouts.level_at(game, state)
  if not holds_the_same(game, state) then return nil end
  local rows, hidden = states.draw(game, state)
  if hidden[1] then return nil end
  return { rows = rows, properties = game.level.properties }
end

return layouts
