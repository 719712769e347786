-- What the generator needs of `gp.grid`: what a layout may hold, and a level for a position.
local placing = require("gridpuzzle.engine.layouts").placing
local states = require "gridpuzzle.games.grid.states"

local layouts = {}

-- What a layout holds of each character, where the rules say nothing at all.
local USUAL = { piece = 1, chain = 1, floor = { 1, 2 }, wall = { 0, 2 }, block = { 1, 3 } }

---@param spec gridpuzzle.GridSpec
---@param order gridpuzzle.Order
---@return gridpuzzle.Layouts?
---@return string? cause
function layouts.new(spec, order)
  local own, amounts = spec.random_level --[[@as gridpuzzle.LevelRecipe]] or {}, {}
  for char, role in pairs(spec.roles) do
    local is_usual = char ~= spec.empty and char ~= "#" and (spec.alike[char] or char) == char
    local amount = own.place and own.place[char] or not own.place and is_usual and USUAL[role]
    amounts[char] = spec.count[char] or amount or nil
  end
  return placing({
    recipe = own,
    floor = spec.empty,
    thin_walls = spec.thin_walls,
    has_walls = true,
    amounts = amounts,
    cells = spec.picture.cells,
    shapes = spec.alike,
    knows = function(char) return spec.roles[char] or spec.picture.pieces[char] end,
    comes_in_pairs = function() return false end,
  }, order)
end

---Whether a position has as many cells of each kind of piece as the start, and its variables.
---@param game gridpuzzle.GridGame
---@param state string
---@return boolean
local function holds_the_same(game, state)
  local first, first_variables = states.contents(game.world, game.start)
  local cells, variables = states.contents(game.world, state)
  local surplus = {}
  for change, values in pairs { [-1] = first, [1] = cells } do
    for _, value in pairs(values) do
      surplus[value.kind] = (surplus[value.kind] or 0) + change
    end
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
  return not hidden[1] and { rows = rows, properties = game.level.properties } or nil
end

return layouts
