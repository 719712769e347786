-- A level under rules from `gp.pieces`. A state is the core's key, as a string.
local callback = require "gridpuzzle.engine.callback"
local core = require "gridpuzzle.core"
local drive = require "gridpuzzle.games.pieces.driver"
local game_class = require "gridpuzzle.engine.game"
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local position = require "gridpuzzle.games.pieces.position"
local watch = require "gridpuzzle.engine.watch"

---Here cells count from 0, as in the core.
---@class gridpuzzle.BoardPlan
---@field spec gridpuzzle.Spec
---@field rulebook gridpuzzle.Rulebook
---@field level? gridpuzzle.LoadedLevel
---@field picture string A symbol for each cell.
---@field cols integer
---@field pieces integer[] A kind's number and a cell for each.
---@field clauses integer[]
---@field shortage? string Set if the win needs more cells for a kind than the level has.
---@field marks? integer[] For each cell, its thin walls and whether it is forbidden.
---@field exempt? integer[] For each cell, a bit for each kind that it is not forbidden to.

---@class gridpuzzle.PieceGame: gridpuzzle.Game, gridpuzzle.BoardPlan
---@field board gridpuzzle.core.Board
---@field slot_kinds string[] The kind of the piece in each slot.
---@field first_slots table<string, integer> Of each kind, whose slots lie side by side.
local Game = game_class {
  drive = drive,
  effort = 1,
  deciders = { won = "win", attempts = "cells", apply = "cells" },
  memory = "a flag, a mark or a counter",
}

local FORBIDDEN = core.constants.FORBIDDEN
local ALL_KINDS = ~0 -- a bit for each
local REASONS = {
  still = "nothing moves",
  endless = "a piece would slide for ever",
  trespassed = "it touches a cell to be avoided",
}

---@param format string
---@param numbers integer[]
---@return string
local function packed(format, numbers)
  local parts = {}
  for index, number in ipairs(numbers) do
    parts[index] = format:pack(number)
  end
  return table.concat(parts)
end

---@param plan gridpuzzle.BoardPlan It becomes the game.
---@return gridpuzzle.PieceGame
function Game.new(plan)
  local game = setmetatable(plan, Game) ---@type any
  local marks = plan.marks and packed("B", plan.marks)
  local exempt = plan.exempt and packed("=i8", plan.exempt)
  local board, start = core.board(
    plan.rulebook.handle,
    plan.picture,
    plan.cols,
    plan.pieces,
    plan.clauses,
    marks,
    exempt
  )
  if not board then error("not enough memory", 0) end
  game.board = board
  game.start = start
  return game
end

---Fills in `slot_kinds` and `first_slots`, which a plain solve never needs.
---@return gridpuzzle.PieceGame self
function Game:with_slots()
  if self.slot_kinds then return self end
  local kinds = {}
  local firsts = {}
  for slot, number in ipairs { self.board:kinds():byte(1, -1) } do
    local kind = self.rulebook.kinds[number + 1]
    kinds[slot] = kind
    firsts[kind] = firsts[kind] or slot
  end
  self.first_slots = firsts
  self.slot_kinds = kinds
  return self
end

function Game:size() return #self.picture // self.cols, self.cols end

---@param cell integer
---@return integer row
---@return integer col
function Game:row_col(cell) return cell // self.cols + 1, cell % self.cols + 1 end

---@param cell integer
---@return string
function Game:char_at(cell) return self.rulebook.chars[self.picture:sub(cell + 1, cell + 1)] end

---@param slot integer From 1.
---@return string
function Game:kind_of(slot) return self:with_slots().slot_kinds[slot] end

function Game:find_all(char)
  local cells = {}
  for cell = 0, #self.picture - 1 do
    if self:char_at(cell) == char then cells[#cells + 1] = { self:row_col(cell) } end
  end
  local piece = self.spec.pieces[char] or { kind = char }
  if self.spec.cells[char] or not self.rulebook.kind_numbers[piece.kind] then return cells end
  -- A piece's character stands for the cells on which such pieces start.
  for _, placed in ipairs(self:position(self.start):pieces(piece.kind)) do
    local floor = self:char_at((placed.row - 1) * self.cols + placed.col - 1)
    if floor == (piece.on or floor) then table.insert(cells, { placed.row, placed.col }) end
  end
  return cells
end

function Game:check(state)
  if self.board:holds(state) then return state end
  return nil, "this is not a state of this puzzle"
end

function Game.key(_, state) return state end

---@param code integer A heading, plus four times the cell where a piece is chosen.
---@return string
function Game:move_name(code)
  if self.spec.move ~= "piece" then return headings.ALL[code + 1] end
  local row, col = self:row_col(code // 4)
  return ("%d,%d:%s"):format(row, col, headings.ALL[code % 4 + 1])
end

---The core's number for a move, or nil and why there is none.
---@param state string
---@param move string
---@return integer?
---@return string? reason
function Game:move_number(state, move)
  if self.spec.move ~= "piece" then return headings.NUMBERS[move], "a move is L, R, U or D" end
  local row, col, heading = move:match "^(%d+),(%d+):([LRUD])$"
  if not row then return nil, "a move is ROW,COLUMN:HEADING, such as 2,5:L" end
  for slot, cell in ipairs { self.board:cells(state) } do
    local at_row, at_col = self:row_col(cell)
    if cell < #self.picture and at_row == tonumber(row) and at_col == tonumber(col) then
      return 4 * (slot - 1) + headings.NUMBERS[heading]
    end
  end
  return nil, ("no piece is on %s,%s"):format(row, col)
end

function Game:solve_at_once(from, max_moves)
  local status, states, codes = core.solve_two_pieces(self.board, from, max_moves)
  if status ~= "solved" then return status, states end
  local moves = {}
  for index = 1, #codes do
    moves[index] = headings.ALL[codes:byte(index) + 1]
  end
  return status, states, moves
end

function Game:attempts(state)
  if self.spec.move ~= "piece" then return headings.ALL end
  local moves = {}
  for slot, cell in ipairs { self.board:cells(state) } do
    local traits = self.spec.kinds[self:kind_of(slot)]
    if cell < #self.picture and not (traits and traits.moves == false) then
      for heading = 0, 3 do
        moves[#moves + 1] = self:move_name(4 * cell + heading)
      end
    end
  end
  return moves
end

function Game:apply(state, move)
  local number, malformed = self:move_number(state, move)
  if not number then return nil, malformed end
  local reached, verdict, answer, slot = self.board:move(state, number)
  if reached or REASONS[verdict] then return reached, REASONS[verdict] end
  if verdict == "runaway" then
    error("a slide under these rules neither ended nor repeated itself in a million steps", 0)
  end
  local leaf = self.rulebook.leaves[answer]
  if verdict == "failed" then error(leaf.reason, 0) end
  local default = leaf.action == "lose" and "%s is lost" or "%s may not go there"
  return nil, leaf.reason or default:format(self:kind_of(slot + 1))
end
Game.attempt = Game.apply

---@param state string
---@return gridpuzzle.Position
function Game:position(state) return position.new(self, state) end

function Game:callbacks() return self.spec.callbacks end

function Game:call(name, state)
  return callback.call(name, self.spec.callbacks[name], position.for_rules(self, state), self.level)
end

function Game:starts_again()
  return not (self.spec.check and callback.call("check", self.spec.check, self.level))
end

function Game:unsolvable(state)
  if self.shortage then return self.shortage end
  if not self:trusts "unsolvable" then return nil end
  return callback.reason(self.spec.unsolvable, self:call("unsolvable", state))
end

---Whether the rules' own predicate, if they have one, calls a state won.
---@param state string
---@return boolean
function Game:approves(state)
  local when = self.spec.win.when
  if not when then return true end
  local _ <close> = watch.call "win"
  local answer = when(position.for_rules(self, state), self.level)
  if not answer then return false end
  return callback.is_win(when, "win", answer)
end

function Game:won(state) return self.board:won(state) and self:approves(state) end

function Game:draw(state) return require("gridpuzzle.games.pieces.draw").text(self, state) end

function Game:level_at(state)
  return require("gridpuzzle.games.pieces.layouts").level_at(self, state)
end

function Game:placements(max_states)
  return require("gridpuzzle.games.pieces.layouts").placements(self, max_states)
end

function Game:scene() return require("gridpuzzle.games.pieces.scene").new(self) end

function Game.tracer() return (require "gridpuzzle.games.pieces.tracer") end

function Game:check_kind(kind)
  if self.rulebook.kind_numbers[kind] or self.spec.other_pieces then return true end
  local known = {}
  for _, piece in pairs(self.spec.pieces) do
    known[piece.kind] = true
  end
  return options.one_of(table.unpack(options.sorted_keys(known)))(kind)
end

function Game:walls()
  local walls = {}
  for char, rule in pairs(self.spec.cells) do
    walls[char] = rule == "block" or char == "#"
  end
  return walls, self.spec.floor, self.spec.thin_walls
end

function Game:avoiding(cells, kind)
  local plan = options.merged(self)
  plan.marks = {}
  plan.exempt = {}
  for index = 1, #self.picture do
    plan.marks[index] = self.marks and self.marks[index] or 0
    if plan.marks[index] & FORBIDDEN == 0 then
      plan.exempt[index] = ALL_KINDS
    else
      plan.exempt[index] = self.exempt and self.exempt[index] or 0
    end
  end
  local barred = ALL_KINDS
  if kind then
    local number = self.rulebook.kind_numbers[kind]
    barred = number and 1 << number or 0
  end
  for _, cell in ipairs(cells) do
    local index = (cell[1] - 1) * self.cols + cell[2]
    plan.marks[index] = plan.marks[index] | FORBIDDEN
    plan.exempt[index] = plan.exempt[index] & ~barred
  end
  if not kind and not self.exempt then plan.exempt = nil end
  return Game.new(plan)
end

return Game
