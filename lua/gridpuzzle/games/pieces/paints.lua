-- What can be painted under rules from `gp.pieces`.
local draw = require "gridpuzzle.games.pieces.draw"
local is_character = require("gridpuzzle.base.text").is_character
local piece_looks = require "gridpuzzle.games.pieces.looks"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

---@param spec gridpuzzle.Spec
---@return string[]
local function kinds_of(spec)
  local kinds = {}
  for _, piece in pairs(spec.pieces) do
    kinds[piece.kind] = true
  end
  for char in pairs(spec.other_pieces and spec.looks or {}) do
    if is_character(char) and not spec.cells[char] and not spec.pieces[char] then
      kinds[char] = true
    end
  end
  return sorted_keys(next(kinds) and kinds or { A = true })
end

---@param spec gridpuzzle.Spec
---@return gridpuzzle.Paints
return function(spec)
  local kinds = kinds_of(spec)
  -- Looks need no more of a game than this.
  local game = { spec = spec, rulebook = { kinds = kinds } } ---@type any
  local brushes = {}
  for _, char in ipairs(sorted_keys(spec.cells)) do
    local brush = { char = char, layer = 0, look = piece_looks.cell(game, char) }
    brush.is_wall = spec.cells[char] == "block"
    brush.is_single = spec.count[char] == 1
    table.insert(brushes, brush)
  end
  for _, kind in ipairs(kinds) do
    local brush = { char = draw.piece(spec, kind, spec.floor), layer = 1 }
    brush.look = piece_looks.piece(game, kind)
    brush.is_single = spec.count[kind] == 1
    table.insert(brushes, brush)
  end
  local legend = {}
  for char, piece in pairs(spec.pieces) do
    legend[char] = { piece.on, (draw.piece(spec, piece.kind, spec.floor)) }
  end
  return { brushes = brushes, legend = legend, empty = spec.floor, thin_walls = spec.thin_walls }
end
