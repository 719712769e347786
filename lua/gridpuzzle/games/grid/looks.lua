-- Dresses the cells and pieces of `gp.grid`: as the rules' `looks` say, or else by their roles.
local MOVING = require("gridpuzzle.engine.scene.looks").MOVING
local characters = require("gridpuzzle.base.text").characters
local merged = require("gridpuzzle.base.options").merged
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

local grid_looks = {}

---The rules' looks by character or kind. A key of several characters stands for each of them.
---@param spec gridpuzzle.GridSpec
---@return table<string, gridpuzzle.Look>
function grid_looks.given(spec)
  local given = {}
  for _, key in ipairs(sorted_keys(spec.looks)) do
    local chars = characters(key)
    local is_list = true
    for _, char in ipairs(chars) do
      if not spec.roles[char] then is_list = false end
    end
    if is_list then
      for _, char in ipairs(chars) do
        given[char] = spec.looks[char] or spec.looks[key]
      end
    end
    given[key] = spec.looks[key]
  end
  return given
end

---Chains of one level that would have the same name are told apart by their characters.
---@param spec gridpuzzle.GridSpec
---@param given table<string, gridpuzzle.Look> Gains their new looks.
---@param present table<any, any> By kind.
function grid_looks.name_chains(spec, given, present)
  local namesakes = {}
  for kind in pairs(present) do
    if spec.roles[kind] == "chain" then
      local name = given[kind] and given[kind].name or "snake"
      namesakes[name] = namesakes[name] or {}
      table.insert(namesakes[name], kind)
    end
  end
  for name, kinds in pairs(namesakes) do
    for _, kind in ipairs(kinds[2] and kinds or {}) do
      given[kind] = merged(given[kind], { name = name .. " " .. kind })
    end
  end
end

local SHOW_THEIR_CHARACTER =
  { plate = 1, portal = 1, domino = 1, tile = 1, box = 1, ball = 1, robot = 1 }

---@param given gridpuzzle.Look?
---@param usual string The shape, unless one is given.
---@param text string Its glyph, unless the shape speaks for itself.
---@return table
local function dress(given, usual, text)
  local look = merged(given)
  look.shape = look.shape or usual
  if not look.glyph and SHOW_THEIR_CHARACTER[look.shape] then look.glyph = text end
  return look
end

---Among dominoes, any other floor is a half too, or those after it would pair up wrongly.
---@param spec gridpuzzle.GridSpec
---@return string
local function usual_floor(spec)
  for _, look in pairs(spec.looks) do
    if look.shape == "domino" then return "domino" end
  end
  return "plate"
end

---@param spec gridpuzzle.GridSpec
---@param given gridpuzzle.Look?
---@param char string
---@return table
function grid_looks.cell(spec, given, char)
  local usual = usual_floor(spec)
  if spec.roles[char] == "wall" or char == "#" then
    usual = "wall"
  elseif char == spec.empty then
    usual = "floor"
  end
  local look = dress(given, usual, char)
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
  if look.shape ~= "domino" and look.shape ~= "wall" then look.moves = true end
  return look
end

---A piece of a lower layer, which lies still on its floor.
---@param given gridpuzzle.Look?
---@param char string
---@return table
function grid_looks.lower(given, char)
  local look = dress(given, "plate", char)
  -- A wall with no colour would be left to the ground.
  if look.shape == "wall" then look.color = look.color or "gray" end
  return look
end

---@param given gridpuzzle.Look?
---@param kind string
---@param variant integer Counts the chains, from 0.
---@param link? { row: integer, col: integer, heading: string } From a body cell to the next.
---@return table
function grid_looks.chain(given, kind, variant, link)
  local look = dress(given, "snake", kind)
  look.shape = "snake"
  look.moves = true
  look.variant = variant
  if not look.color and variant == 0 then look.color = "green" end
  if link then
    look.link = link
    look.glyph = nil
    look.name = nil
    look.help = nil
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
  local look = dress(given, "block", shape.kind)
  local is_unique = true
  for char, kind in pairs(spec.alike) do
    if kind == shape.kind and char ~= kind then is_unique = false end
  end
  if look.shape ~= "car" then look.shape = "block" end
  look.glyph = given and given.glyph
  if not look.glyph and is_unique then look.glyph = shape.kind end
  look.moves = true
  look.variant = variant
  look.parts = {}
  for index, offset in ipairs(shape.offsets) do
    look.parts[index] = { row = offset[1], col = offset[2] }
  end
  return look
end

return grid_looks
