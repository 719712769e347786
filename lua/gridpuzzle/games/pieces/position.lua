-- A state of the piece engine, read out for people.
local options = require "gridpuzzle.base.options"

---@class gridpuzzle.PlacedPiece
---@field kind string
---@field row integer
---@field col integer

---@class gridpuzzle.Position
---@field flags gridpuzzle.Flags The level's flags and counters.
---@field package game gridpuzzle.PieceGame
---@field package state string
local Position = { __name = "gridpuzzle.Position" }

---@param set gridpuzzle.FlagSet
---@param bits integer
---@param counters table<string, integer>
---@return gridpuzzle.Flags
local function read_flags(set, bits, counters)
  local flags = {}
  for name in pairs(counters) do
    flags[name] = 0
  end
  for name, field in pairs(set.fields) do
    local value = bits >> field.shift & (1 << field.width) - 1
    flags[name] = counters[name] and value or value == 1
  end
  return flags
end

function Position.__index(self, name)
  if name ~= "flags" then return Position[name] end
  local game = self.game
  self.flags = read_flags(game.book.level_flags, game.board:flags(self.state), game.spec.counters)
  return self.flags
end

---A kind that the rules do not have would look just like one whose pieces are all gone.
---@param game gridpuzzle.PieceGame
---@param caller string
---@param kind any
local function check_kind(game, caller, kind)
  if game.book.kind_numbers[kind] or game.spec.other_pieces then return end
  local known = {}
  for _, piece in pairs(game.spec.pieces) do
    known[piece.kind] = true
  end
  options.argument(
    caller,
    "the kind",
    kind,
    options.one_of(table.unpack(options.sorted_keys(known)))
  )
end

---The pieces still on the board, or those of one kind.
---@param kind? string
---@return gridpuzzle.PlacedPiece[]
function Position:pieces(kind)
  local game, pieces = self.game, {}
  if kind ~= nil then check_kind(game, "pieces", kind) end
  for slot, cell in ipairs { game.board:cells(self.state) } do
    local own_kind = game:kind_of(slot)
    if cell < #game.picture and own_kind == (kind or own_kind) then
      local row, col = game:row_col(cell)
      pieces[#pieces + 1] = { kind = own_kind, row = row, col = col }
    end
  end
  return pieces
end

---Where the first piece of a kind is, in reading order; nothing if all are gone.
---@param kind string
---@return integer? row
---@return integer? col
function Position:find(kind)
  local game = self.game
  local number = game.book.kind_numbers[kind]
  if not number then check_kind(game, "find", kind) end
  local slot = number and game.board:kinds():find(string.char(number), 1, true)
  local cell = slot and select(slot, game.board:cells(self.state))
  if cell and cell < #game.picture then return game:row_col(cell) end
end

---The kind of the piece on a cell, if there is one.
---@param row integer
---@param col integer
---@return string?
function Position:at(row, col)
  for _, piece in ipairs(self:pieces()) do
    if piece.row == row and piece.col == col then return piece.kind end
  end
end

---A cell's character and its own flags; nothing outside the board.
---@param row integer
---@param col integer
---@return string?
---@return gridpuzzle.Flags?
function Position:cell(row, col)
  local game = self.game
  local rows, cols = game:size()
  if row < 1 or row > rows or col < 1 or col > cols then return nil end
  local cell = (row - 1) * cols + col - 1
  local char = game:char_at(cell)
  return char, read_flags(game.book.own_flags[char], game.board:flags(self.state, cell), {})
end

---@param game gridpuzzle.PieceGame
---@param state string
---@return gridpuzzle.Position
return function(game, state) return setmetatable({ game = game, state = state }, Position) end
