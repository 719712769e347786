-- Random layouts for pieces on a grid, and small changes to them.
local ask = require "gridpuzzle.games.pieces.ask"
local draw = require "gridpuzzle.games.pieces.draw"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local recipe = require "gridpuzzle.engine.recipe"

---@class gridpuzzle.LayoutMaker: gridpuzzle.Source
---@field spec gridpuzzle.Spec
---@field rows integer
---@field cols integer
---@field blank string[] The picture with nothing placed.
---@field spots integer[] Where a character may go.
---@field gaps integer[] Where a thin wall may go.
---@field place table<string, gridpuzzle.Amount>
---@field extras string[] Cells that nobody gave an amount for; each layout gets a few.
---@field properties table<string, string>
local Maker = {}
Maker.__index = Maker

local DEFAULT_SIDE, MOST_EXTRAS = 8, 3

---@param char string
---@return boolean
function Maker:comes_in_pairs(char)
  local kind = next(self.spec.pieces)
    and self.spec.pieces[options.sorted_keys(self.spec.pieces)[1]].kind
  return self.spec.cells[char] ~= nil
    and ask(self.spec, "cells", char, kind or "1", "R").argument == char
end

---@param border? string
function Maker:lay_blank(border)
  local spec = self.spec
  for index = 1, self.rows * self.cols do
    local row, col = (index - 1) // self.cols + 1, (index - 1) % self.cols + 1
    local outer = row == 1 or row == self.rows or col == 1 or col == self.cols
    local char, list = spec.floor, self.spots ---@type string, integer[]?
    if spec.thin_walls and row % 2 + col % 2 == 2 then
      char, list = "+", nil
    elseif outer and border then
      char, list = border, nil
    elseif spec.thin_walls and row % 2 + col % 2 == 1 then
      char, list = " ", not outer and self.gaps or nil
    end
    self.blank[index] = char
    if list then list[#list + 1] = index end
  end
end

---What the rules imply: their counts, one of each other piece, and some walls.
---@param given table<string, gridpuzzle.Amount>
function Maker:place_by_rules(given)
  local spec, place = self.spec, self.place
  for char, amount in pairs(given) do
    if
      spec.cells[char]
      or spec.pieces[char]
      or spec.other_pieces
      or spec.thin_walls and char == "#"
    then
      place[char] = amount
    end
  end
  for _, piece in pairs(spec.pieces) do
    local char = draw.piece(spec, piece.kind, spec.floor)
    place[char] = spec.count[piece.kind] or place[char] or 1
  end
  for char in pairs(spec.cells) do
    place[char] = spec.count[char] or place[char]
  end
  if spec.cells["#"] or spec.thin_walls then place["#"] = place["#"] or "20%" end
end

---@param order gridpuzzle.Order
---@return string? cause
function Maker:place_by_order(order)
  local spec, place = self.spec, self.place
  for _, char in ipairs(options.sorted_keys(order.place or {})) do
    local known = spec.cells[char] or spec.pieces[char] or spec.other_pieces or place[char]
    if not known then return ("these rules have no %s to place"):format(quote(char)) end
    place[char] = order.place[char]
  end
  for _, char in ipairs(order.needs) do
    if not spec.cells[char] then return ("%s is not a cell of these rules"):format(quote(char)) end
    place[char] = place[char] or self:comes_in_pairs(char) and 2 or { 1, 3 }
  end
  local least = 0
  for char, amount in pairs(place) do
    least = least + (spec.thin_walls and char == "#" and 0 or recipe.range(amount, #self.spots))
  end
  if least > #self.spots then
    return ("%d things to place do not fit on %d cells"):format(least, #self.spots)
  end
  for _, char in ipairs(order.place and {} or options.sorted_keys(spec.cells)) do
    if not place[char] and char ~= spec.floor then table.insert(self.extras, char) end
  end
end

---@param chars string[]
---@return gridpuzzle.Level
function Maker:level_of(chars)
  return { rows = draw.rows(chars, self.cols), properties = self.properties, chars = chars }
end

function Maker:fresh(random)
  local chars = table.move(self.blank, 1, #self.blank, 1, {})
  local spots = table.move(self.spots, 1, #self.spots, 1, {})
  local gaps = table.move(self.gaps, 1, #self.gaps, 1, {})
  local function scatter(char, amount)
    local free = self.spec.thin_walls and char == "#" and gaps or spots
    local least, most = recipe.range(amount, free == gaps and #self.gaps or #self.spots)
    for _ = 1, math.min(random(least, most), #free) do
      local at = random(#free)
      chars[free[at]], free[at] = char, free[#free]
      free[#free] = nil
    end
  end
  for _, char in ipairs(options.sorted_keys(self.place)) do
    scatter(char, self.place[char])
  end
  local extras = table.move(self.extras, 1, #self.extras, 1, {})
  for _ = 1, math.min(MOST_EXTRAS, #extras, #spots // 8) do
    local char = table.remove(extras, random(#extras))
    scatter(char, self:comes_in_pairs(char) and 2 or { 1, 2 })
  end
  return self:level_of(chars)
end

---Swaps two unlike places, which keeps the amounts as ordered.
function Maker:nudge(random, level)
  local chars = table.move(level.chars, 1, #level.chars, 1, {})
  local places = self.gaps[1] and random(4) > 1 and self.gaps or self.spots
  for _ = 1, 100 do
    local a, b = places[random(#places)], places[random(#places)]
    chars[a], chars[b] = chars[b], chars[a]
    if chars[a] ~= chars[b] then break end
  end
  return self:level_of(chars)
end

---@param spec gridpuzzle.Spec
---@param order gridpuzzle.Order
---@return gridpuzzle.Source?
---@return string? cause
return function(spec, order)
  local own = spec.random_level --[[@as gridpuzzle.LevelRecipe]] or {}
  local side = spec.thin_walls and 2 * DEFAULT_SIDE + 1 or DEFAULT_SIDE
  local size = order.size or recipe.size(own.size) or { side, side }
  local maker = { spec = spec, rows = size[1], cols = size[2] }
  if spec.thin_walls and maker.rows * maker.cols % 2 == 0 then
    return nil, "with thin walls, a picture of n cells a side has 2n + 1 rows and columns"
  end
  maker.blank, maker.spots, maker.gaps, maker.place, maker.extras = {}, {}, {}, {}, {}
  maker.properties = order.properties or own.properties
  setmetatable(maker, Maker):lay_blank(own.border)
  maker:place_by_rules(own.place or {})
  local cause = not maker.spots[1] and "that size leaves no cell to play on"
    or maker:place_by_order(order)
  if cause then return nil, cause end
  return maker
end
