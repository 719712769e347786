-- Dresses the cells and pieces of `gp.pieces`: as the rules' `looks` say, or else by what they do.
local ask = require "gridpuzzle.games.pieces.ask"
local draw = require "gridpuzzle.games.pieces.draw"
local headings = require "gridpuzzle.base.headings"
local merged = require("gridpuzzle.base.options").merged

local piece_looks = {}

local SHAPE_OF_ACTION =
  { block = "wall", remove = "hole", stop = "sticky", teleport = "portal", lose = "mine" }
local NAME_OF_SHAPE = { hole = "hole", sticky = "sticky cell", portal = "portal", mine = "mine" }
local HELP_OF_SHAPE = {
  hole = "A piece that enters it drops out.",
  sticky = "It stops a piece that enters it.",
  portal = "A piece that enters it comes out of its twin, and keeps its heading.",
  mine = "No piece may enter it.",
}

---What a cell does to a kind of piece, if that hangs on neither heading nor flags.
---@param game gridpuzzle.PieceGame
---@param char string? None for the edge.
---@param kind string
---@return string?
function piece_looks.action(game, char, kind)
  local action
  for index, heading in ipairs(headings.ALL) do
    local leaf = ask(game.spec, "cells", char, kind, heading) --[[@as gridpuzzle.Leaf]]
    if index > 1 and leaf.action ~= action then return nil end
    action = leaf.action
  end
  return action
end

---@param game gridpuzzle.PieceGame
---@param kind string
---@return gridpuzzle.Look
function piece_looks.piece(game, kind)
  local spec = game.spec
  local char = draw.piece(spec, kind, spec.floor)
  local given = spec.looks[kind] or spec.looks[char] or {}
  local usual = "ball"
  if spec.move == "player" then usual = kind == "player" and "player" or "box" end
  local look = {
    name = given.name,
    help = given.help,
    shape = given.shape or usual,
    color = given.color or kind,
    glyph = given.glyph,
    exit = given.exit,
    shut = given.shut,
  }
  local speaks_for_itself = look.shape == "player" or kind == "box" and look.shape == "box"
  if not look.name and kind ~= char then look.name = kind end
  if not look.glyph and not speaks_for_itself then look.glyph = char end
  return look
end

---A target in the colour of the piece that belongs on it.
---@param game gridpuzzle.PieceGame
---@param kind string
---@return gridpuzzle.Look
function piece_looks.target(game, kind)
  local piece = piece_looks.piece(game, kind)
  return { name = "target", shape = "target", color = piece.color, glyph = piece.glyph }
end

---@param game gridpuzzle.PieceGame
---@param char string
---@return gridpuzzle.Look
local function by_behaviour(game, char)
  local spec = game.spec
  local kinds = game.rulebook.kinds
  if spec.win.cover[char] then return piece_looks.target(game, spec.win.cover[char]) end
  local shared
  if spec.cells[char] then
    shared = piece_looks.action(game, char, kinds[1])
    for _, kind in ipairs(kinds) do
      local goal = spec.win.on[kind]
      local action = piece_looks.action(game, char, kind)
      if type(goal) == "string" and goal:find(char, 1, true) then
        return piece_looks.target(game, kind)
      end
      if action ~= shared then
        shared = (action == "remove" or shared == "remove") and "remove" or nil
      end
    end
  end
  if char == spec.floor and shared == "pass" then return { shape = "floor" } end
  local shape = SHAPE_OF_ACTION[shared] or "plate"
  local needs_glyph = shape == "plate" or shape == "portal" or shape == "wall" and char ~= "#"
  return {
    name = NAME_OF_SHAPE[shape],
    help = HELP_OF_SHAPE[shape],
    shape = shape,
    glyph = needs_glyph and char or nil,
  }
end

---@param game gridpuzzle.PieceGame
---@param char string
---@return gridpuzzle.Look
function piece_looks.cell(game, char)
  local given = game.spec.looks[char] or {}
  local usual = by_behaviour(game, char)
  if given.shape and given.shape ~= usual.shape then usual = {} end
  return {
    name = given.name or usual.name,
    help = given.help or usual.help,
    shape = given.shape or usual.shape,
    color = given.color or usual.color,
    glyph = given.glyph or usual.glyph,
    shut = given.shut,
  }
end

---The look of a cell that flags have changed.
---@param game gridpuzzle.PieceGame
---@param char string
---@param instead? string What `drawn` puts in its place; if nothing, the cell is only marked.
---@return gridpuzzle.Look
function piece_looks.changed(game, char, instead)
  local look = piece_looks.cell(game, instead or char) --[[@as table]]
  local after = (game.spec.looks[char] or {}).after
  if not after then
    look.marked = not instead or nil
    return look
  end
  if after.shape then look = {} end
  return merged(look, after)
end

return piece_looks
