-- What the generator needs of `gp.pieces`: what a layout may hold, and the starts that one offers.
local ask = require "gridpuzzle.games.pieces.ask"
local draw = require "gridpuzzle.games.pieces.draw"
local options = require "gridpuzzle.base.options"
local picture = require "gridpuzzle.input.picture"

local layouts = {}

local MOST_PLACEMENTS = 100000
local SAMPLED_CELLS = 10

---@param spec gridpuzzle.Spec
---@param char string
---@return boolean
local function comes_in_pairs(spec, char)
  if not spec.cells[char] then return false end
  local piece = spec.pieces[options.sorted_keys(spec.pieces)[1]]
  return ask(spec, "cells", char, piece and piece.kind or "1", "R").argument == char
end

---@param spec gridpuzzle.Spec
---@param char string
---@return any
local function knows(spec, char)
  if spec.thin_walls and char == "#" then return true end
  return spec.cells[char] or spec.pieces[char] or spec.other_pieces
end

---What the rules imply: their counts, and one of each other piece.
---@param spec gridpuzzle.Spec
---@param given table<string, gridpuzzle.Amount>
---@return table<string, gridpuzzle.Amount>
local function amounts_of(spec, given)
  local amounts = {}
  for char, amount in pairs(given) do
    if knows(spec, char) then amounts[char] = amount end
  end
  for _, piece in pairs(spec.pieces) do
    local char = draw.piece(spec, piece.kind, spec.floor)
    amounts[char] = spec.count[piece.kind] or amounts[char] or 1
  end
  for char in pairs(spec.cells) do
    amounts[char] = spec.count[char] or amounts[char]
  end
  return amounts
end

---@param spec gridpuzzle.Spec
---@param own gridpuzzle.LevelRecipe
---@return gridpuzzle.Palette
function layouts.palette(spec, own)
  return {
    recipe = own,
    floor = spec.floor,
    thin_walls = spec.thin_walls,
    amounts = amounts_of(spec, own.place or {}),
    has_walls = spec.thin_walls or spec.cells["#"] ~= nil,
    cells = spec.cells,
    pieces = spec.pieces,
    knows = function(char) return knows(spec, char) end,
    comes_in_pairs = function(char) return comes_in_pairs(spec, char) end,
  }
end

---@param rulebook gridpuzzle.Rulebook
---@return boolean
local function has_flags(rulebook)
  for _, own in pairs(rulebook.own_flags) do
    if own.bits > 0 then return true end
  end
  return rulebook.level_flags.bits > 0
end

---A tilt or two from any start leads into much the same positions, so a few cells stand for all.
---@param game gridpuzzle.PieceGame
---@param cells integer[]
---@return integer[]?
local function sample_of(game, cells)
  if game.spec.move ~= "tilt" or #cells < 3 * SAMPLED_CELLS then return nil end
  if #game.board:kinds() > SAMPLED_CELLS // 2 or has_flags(game.rulebook) then return nil end
  local few = {}
  for index = 1, SAMPLED_CELLS do
    few[index] = cells[index * #cells // SAMPLED_CELLS]
  end
  return few
end

---@param game gridpuzzle.PieceGame
---@param max_states number
---@return integer[]? cells
---@return integer[]? sample
function layouts.placements(game, max_states)
  local cells = {}
  local floor = game.rulebook.symbols[game.spec.floor]
  for cell in game.picture:gmatch("()" .. (floor or "\0"):gsub("%p", "%%%0")) do
    cells[#cells + 1] = cell - 1
  end
  local kinds = game.board:kinds()
  local ways = 1.0
  local alike = 0
  for slot = 1, #kinds do
    local is_repeat = slot > 1 and kinds:byte(slot) == kinds:byte(slot - 1)
    alike = is_repeat and alike + 1 or 1
    ways = ways * (#cells - slot + 1) / alike
  end
  if ways < 1 or ways > math.min(MOST_PLACEMENTS, max_states / 2) then return nil end
  return cells, sample_of(game, cells)
end

---@param game gridpuzzle.PieceGame
---@param state string
---@return gridpuzzle.Level?
function layouts.level_at(game, state)
  local cells = {}
  for cell = 0, #game.picture - 1 do
    cells[cell + 1] = game:char_at(cell)
  end
  for slot, cell in ipairs { game.board:cells(state) } do
    if not cells[cell + 1] then return nil end
    local char, exact = draw.piece(game.spec, game:kind_of(slot), cells[cell + 1])
    if not exact then return nil end
    cells[cell + 1] = char
  end
  local rows = picture.rows(cells, game.cols, game.spec.thin_walls and game.marks or nil)
  return { rows = rows, properties = game.level.properties }
end

return layouts
