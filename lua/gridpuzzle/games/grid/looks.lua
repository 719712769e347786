-- Dresses the cells and pieces of `gp.grid`: as the rules' `looks` say, or else by their roles.
local MOVING = require("gridpuzzle.engine.scene.looks").MOVING
local characters = require("gridpuzzle.base.text").characters
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

local grid_looks = {}

---The rules' looks by character or kind. A key of several characters stands for each of them.
---@param spec gridpuzzle.GridSpec
---@return table<string, gridpuzzle.Look>
function grid_looks.given(spec)
  local given = {}
  for _, key in ipairs(sorted_keys(spec.looks)) do
    local each, is_list = characters(key), true
    for _, char in ipairs(each) do
      is_list = is_list and spec.roles[char] ~= nil
    end
    for _, char in ipairs(is_list and each or {}) do
      given[char] = spec.looks[char] or spec.looks[key]
    end
    given[key] = spec.looks[key]
  end
  return given
end

local SHOW_THEIR_CHARACTER =
  { plate = 1, portal = 1, domino = 1, tile = 1, box = 1, ball = 1, robot = 1 }

---@param given gridpuzzle.Look?
---@param usual string The shape, unless one is given.
---@param text string Its glyph, unless the shape speaks for itself.
---@return table
local function dress(given, usual, text)
  local look = {}
  for field, value in pairs(given or {}) do
    look[field] = value
  end
  look.shape = look.shape or usual
  look.glyph = look.glyph or SHOW_THEIR_CHARACTER[look.shape] and text or nil
  return look
end

---@param spec gridpuzzle.GridSpec
---@param given gridpuzzle.Look?
---@param char string
---@return table
function grid_looks.cell(spec, given, char)
  local is_wall = spec.roles[char] == "wall" or char == "#"
  local look = dress(given, is_wall and "wall" or char == spec.empty and "floor" or "plate", char)
  if look.shape == "wall" and char ~= "#" and not given then look.glyph = char end
  look.moves = MOVING[look.shape]
  return look
end

---A piece of one cell, whatever its shape; only a wall and a domino's half lie still.
---@param given gridpuzzle.Look?
---@param kind any
---@return table
function grid_looks.piece(given, kind)
  local look = dress(given, kind == "@" and "player" or "tile", tostring(kind))
  look.char = tostring(kind)
  look.moves = look.shape ~= "domino" and look.shape ~= "wall" or nil
  return look
end

---@param given gridpuzzle.Look?
---@param kind string
---@param variant integer Counts the chains, from 0.
---@param link? { row: integer, col: integer } From a cell of the body towards the head.
---@return table
function grid_looks.chain(given, kind, variant, link)
  local look = dress(given, "snake", kind)
  look.shape, look.moves, look.variant = "snake", true, variant
  look.color = look.color or variant == 0 and "green" or nil
  if link then
    look.link, look.glyph, look.name, look.help = link, nil, nil, nil
  else
    look.char = kind
  end
  return look
end

---The look of a block's first cell holds the whole shape. Blocks that are alike share a colour.
---@param spec gridpuzzle.GridSpec
---@param given gridpuzzle.Look?
---@param shape gridpuzzle.Shape
---@param variant integer Counts the shapes, from 0.
---@return table
function grid_looks.block(spec, given, shape, variant)
  local look, is_unique = dress(given, "block", shape.kind), true
  for char, kind in pairs(spec.alike) do
    is_unique = is_unique and (kind ~= shape.kind or char == kind)
  end
  look.shape = look.shape == "car" and "car" or "block"
  look.glyph = given and given.glyph or is_unique and shape.kind or nil
  look.moves, look.variant, look.parts = true, variant, {}
  for index, offset in ipairs(shape.offsets) do
    look.parts[index] = { row = offset[1], col = offset[2] }
  end
  return look
end

return grid_looks
