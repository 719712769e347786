-- Draws a state of the piece engine in the rules' own legend.
local callback = require "gridpuzzle.engine.callback"
local is_character = require("gridpuzzle.base.text").is_character
local options = require "gridpuzzle.base.options"
local picture = require "gridpuzzle.input.picture"
local quote = require("gridpuzzle.base.text").quote

local draw = {}

---The character of a kind on a cell: the legend's for both, or else for the kind alone.
---@param spec gridpuzzle.Spec
---@param kind string
---@param on string
---@return string char
---@return boolean exact Whether it also says which cell is beneath.
function draw.piece(spec, kind, on)
  local fallback
  for _, char in ipairs(options.sorted_keys(spec.pieces)) do
    local piece = spec.pieces[char]
    if piece.kind == kind then
      if piece.on == on then return char, true end
      if not fallback or piece.on == spec.floor then fallback = char end
    end
  end
  if fallback then return fallback, false end
  return kind, on == spec.floor
end

---The character that `drawn` puts in place of a cell's own, if any.
---@param game gridpuzzle.PieceGame
---@param position gridpuzzle.Position
---@param cell integer From 0.
---@return string?
function draw.instead(game, position, cell)
  local char = game:char_at(cell)
  local rule = game.spec.drawn[char]
  if not rule then return nil end
  local instead =
    callback.call("drawn", rule, position.flags, select(2, position:cell(game:row_col(cell))))
  if instead and not is_character(instead) then
    callback.blame(rule, ("drawn[%s]"):format(quote(char)), quote(instead) .. ", not one character")
  end
  return instead or nil
end

---The character of each cell, from 1, as the flags now have it, without the pieces.
---@param game gridpuzzle.PieceGame
---@param state string
---@return string[]
function draw.cells(game, state)
  local position = game:position(state)
  local cells = {}
  for cell = 0, #game.picture - 1 do
    cells[cell + 1] = draw.instead(game, position, cell) or game:char_at(cell)
  end
  return cells
end

---@param game gridpuzzle.PieceGame
---@param state string
---@param places? integer[] The cell of each piece, if not the state's.
---@return string
function draw.text(game, state, places)
  local cells = draw.cells(game, state)
  for slot, cell in ipairs(places or { game.board:cells(state) }) do
    if cells[cell + 1] then
      cells[cell + 1] = draw.piece(game.spec, game:kind_of(slot), cells[cell + 1])
    end
  end
  return table.concat(
    picture.rows(cells, game.cols, game.spec.thin_walls and game.marks or nil),
    "\n"
  )
end

return draw
