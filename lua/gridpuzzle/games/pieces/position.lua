-- A state of the piece engine, read out for people.
local debugging = require "gridpuzzle.base.debugging"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---@class gridpuzzle.PlacedPiece
---@field kind string
---@field row integer
---@field col integer

---@class gridpuzzle.Position
---@field flags gridpuzzle.Flags The level's flags and counters.
---@field package game gridpuzzle.PieceGame
---@field package state string
local Position = { __name = "gridpuzzle.Position" }

-- The class of a position that is given to a rule, whose reading of an unknown flag is a mistake.
local Watched = { __name = Position.__name }

local position = {}

local NONE = {}

local function refuse_write(_, name)
  options.misuse("a rule cannot assign to %s; only a cell's effect changes a position", quote(name))
end

local WATCHED_PIECE = {
  __index = function(_, name)
    options.misuse("a piece has a kind, a row and a col, but no %s", quote(name))
  end,
}

---@param game gridpuzzle.PieceGame
---@param owner string A cell's character, or "" for the level.
---@return metatable
local function watcher(game, owner)
  local watchers = game.rulebook.watchers
  if not watchers[owner] then
    local spec = game.spec
    local checked = {}
    watchers[owner] = {
      __index = function(_, name)
        if type(name) ~= "string" or checked[name] then return nil end
        require("gridpuzzle.games.pieces.mistakes").check_read(
          spec,
          owner,
          name,
          debugging.called_from()
        )
        checked[name] = true
      end,
      __newindex = refuse_write,
    }
  end
  return watchers[owner]
end

---@param self gridpuzzle.Position
---@param owner string A cell's character, or "" for the level.
---@param cell? integer
---@return gridpuzzle.Flags
local function read_flags(self, owner, cell)
  local game = self.game
  local flags = {}
  local counters = not cell and game.spec.counters or NONE
  local set = cell and game.rulebook.own_flags[owner] or game.rulebook.level_flags
  for name in next, counters do
    flags[name] = 0
  end
  local bits = set.bits > 0 and game.board:flags(self.state, cell)
  for name, field in next, set.fields do
    local value = bits >> field.shift & (1 << field.width) - 1
    flags[name] = counters[name] and value or value == 1
  end
  if getmetatable(self) == Watched then setmetatable(flags, watcher(game, owner)) end
  return flags
end

function Position.__index(self, name)
  if name ~= "flags" then return Position[name] end
  return rawset(self, "flags", read_flags(self, "")).flags
end

function Watched.__index(self, name)
  return Position[name]
    or Position.__index(self, name)
    or options.misuse("a position has no field or method %s", quote(name))
end
Watched.__newindex = refuse_write

---A kind that the rules do not have would look just like one whose pieces are all gone.
---@param game gridpuzzle.PieceGame
---@param caller string
---@param kind any
local function check_kind(game, caller, kind)
  if game.rulebook.kind_numbers[kind] then return end
  options.argument(caller, "the kind", kind, function() return game:check_kind(kind) end)
end

---The pieces still on the board, or those of one kind.
---@param kind? string
---@return gridpuzzle.PlacedPiece[]
function Position:pieces(kind)
  local game = self.game
  if kind ~= nil then check_kind(game, "pieces", kind) end
  local board = game.board
  local state = self.state
  local kinds = game.slot_kinds
  local pieces = {}
  for slot = kind and game.first_slots[kind] or 1, #kinds do
    if kind and kinds[slot] ~= kind then break end
    local row, col = board:row_col(state, slot)
    if row then pieces[#pieces + 1] = { kind = kinds[slot], row = row, col = col } end
  end
  for _, piece in ipairs(getmetatable(self) == Watched and pieces or NONE) do
    setmetatable(piece, WATCHED_PIECE)
  end
  return pieces
end

---Where the first piece of a kind is, in reading order; nothing if all are gone.
---@param kind string
---@return integer? row
---@return integer? col
function Position:find(kind)
  local game = self.game
  local slot = game.first_slots[kind]
  if slot then return game.board:row_col(self.state, slot) end
  check_kind(game, "find", kind)
end

---The kind of the piece on a cell, if there is one.
---@param row integer
---@param col integer
---@return string?
function Position:at(row, col)
  local game = self.game
  return game.slot_kinds[game.board:slot_at(self.state, row, col)]
end

---A cell's character and its own flags; nothing outside the board.
---@param row integer
---@param col integer
---@return string?
---@return gridpuzzle.Flags?
function Position:cell(row, col)
  local game = self.game
  local cell = (row - 1) * game.cols + col - 1
  if row < 1 or col < 1 or col > game.cols or cell >= #game.picture then return nil end
  local char = game:char_at(cell)
  return char, read_flags(self, char, cell)
end

---@param game gridpuzzle.PieceGame
---@param state string
---@return gridpuzzle.Position
function position.new(game, state)
  return setmetatable({ game = game:with_slots(), state = state }, Position)
end

---@param game gridpuzzle.PieceGame
---@param state string
---@return gridpuzzle.Position
function position.for_rules(game, state)
  return setmetatable({ game = game:with_slots(), state = state }, Watched)
end

return position
