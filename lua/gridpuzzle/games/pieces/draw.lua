-- Draws a state of the piece engine in the rules' own legend.
local callback = require "gridpuzzle.engine.callback"
local is_character = require("gridpuzzle.base.text").is_character
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

local draw = {}

local LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8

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
  return fallback or kind, not fallback and on == spec.floor
end

---The character that `drawn` puts in place of a cell's own, if any.
---@param game gridpuzzle.PieceGame
---@param position gridpuzzle.Position
---@param cell integer From 0.
---@return string?
function draw.instead(game, position, cell)
  local char = game:char_at(cell)
  local rule = game.spec.drawn[char]
  local instead = rule and rule(position.flags, select(2, position:cell(game:row_col(cell))))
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
  local position, cells = game:position(state), {}
  for cell = 0, #game.picture - 1 do
    cells[cell + 1] = draw.instead(game, position, cell) or game:char_at(cell)
  end
  return cells
end

---@param cells string[]
---@param cols integer
---@param walls integer[]
---@return string[]
local function rows_with_walls(cells, cols, walls)
  local function wall(index, side) return walls[index] & side ~= 0 and "#" or " " end
  local function between(first, side)
    local line = {}
    for col = 1, cols do
      line[col] = wall(first + col, side)
    end
    return "+" .. table.concat(line, "+") .. "+"
  end
  local rows = { between(0, UP) }
  for first = 0, #cells - 1, cols do
    local line = { wall(first + 1, LEFT) }
    for col = 1, cols do
      line[col + 1] = cells[first + col] .. wall(first + col, RIGHT)
    end
    rows[#rows + 1] = table.concat(line)
    rows[#rows + 1] = between(first, DOWN)
  end
  return rows
end

---@param cells string[]
---@param cols integer
---@param walls? integer[] Thin walls, for rules that have them.
---@return string[]
function draw.rows(cells, cols, walls)
  if walls then return rows_with_walls(cells, cols, walls) end
  local rows = {}
  for first = 1, #cells, cols do
    rows[#rows + 1] = table.concat(cells, "", first, first + cols - 1)
  end
  return rows
end

---@param game gridpuzzle.PieceGame
---@param state string
---@return string
function draw.text(game, state)
  local cells = draw.cells(game, state)
  for slot, cell in ipairs { game.board:cells(state) } do
    if cells[cell + 1] then
      cells[cell + 1] = draw.piece(game.spec, game:kind_of(slot), cells[cell + 1])
    end
  end
  return table.concat(draw.rows(cells, game.cols, game.spec.thin_walls and game.marks or nil), "\n")
end

return draw
