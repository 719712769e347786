-- What can be painted under rules from `gp.grid`.
local grid_looks = require "gridpuzzle.games.grid.looks"
local headings = require "gridpuzzle.base.headings"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys
local states = require "gridpuzzle.games.grid.states"

---@param spec gridpuzzle.GridSpec
---@return gridpuzzle.Paints
return function(spec)
  local given = grid_looks.given(spec)
  local brushes = {}
  local top = spec.lower_layers + 1
  local chains = 0
  for _, char in ipairs(sorted_keys(spec.roles)) do
    local role = spec.roles[char]
    local brush =
      { char = char, layer = spec.layer_of[char] or top, is_single = spec.count[char] == 1 }
    if role == "chain" then
      brush.look = grid_looks.chain(given[char], char, chains)
      brush.is_single = true
      chains = chains + 1
    elseif role == "block" then
      local shape = { kind = char, offsets = {} } ---@type any
      brush.look = grid_looks.block(spec, given[spec.alike[char]], shape, #brushes)
      brush.look.parts = nil
    elseif spec.layer_of[char] then
      brush.look = grid_looks.lower(given[char], char)
    elseif role == "piece" then
      brush.look = grid_looks.piece(given[char], char)
    else
      brush.layer = 0
      brush.look = grid_looks.cell(spec, given[char], char)
      brush.is_wall = role == "wall"
    end
    table.insert(brushes, brush)
  end
  for heading, arrow in pairs(chains > 0 and headings.ARROWS or {}) do
    local step = headings.STEPS[heading]
    local link = { row = step[1], col = step[2], heading = heading }
    table.insert(
      brushes,
      { char = arrow, layer = top, look = grid_looks.chain(nil, arrow, 0, link) }
    )
  end
  local legend = {}
  for char, meaning in pairs(spec.legend or {}) do
    legend[char] = type(meaning) == "table" and states.unstack(spec.picture.pieces[char])
      or { meaning }
  end
  return { brushes = brushes, legend = legend, empty = spec.empty, thin_walls = spec.thin_walls }
end
