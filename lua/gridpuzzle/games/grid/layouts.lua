-- What the generator needs of `gp.grid`: what a layout may hold, and a level for a position.
local placing = require("gridpuzzle.engine.layouts").placing
local states = require "gridpuzzle.games.grid.states"

local layouts = {}

---@param spec gridpuzzle.GridSpec
---@param order gridpuzzle.Order
---@return gridpuzzle.Layouts?
---@return string? cause
function layouts.new(spec, order)
  local own = spec.random_level --[[@as gridpuzzle.LevelRecipe]] or {}
  local amounts = {}
  for char, role in pairs(spec.roles) do
    local usual = not own.place and (role == "piece" or role == "chain") and 1 or nil
    amounts[char] = spec.count[char] or (own.place or {})[char] or usual
  end
  amounts["#"] = amounts["#"] or "20%"
  return placing({
    recipe = own,
    floor = spec.empty,
    thin_walls = spec.thin_walls,
    amounts = amounts,
    cells = spec.picture.cells,
    knows = function(char) return spec.roles[char] end,
    comes_in_pairs = function() return false end,
  }, order)
end

---@param game gridpuzzle.GridGame
---@param state string
---@return gridpuzzle.Level?
function layouts.level_at(game, state)
  local rows, hidden = states.draw(game, state)
  return { rows = rows, under = hidden, properties = game.level.properties }
end

return layouts
