---@meta
-- The core's rulebooks and boards. Cells, kinds and slots count from 0.

---@class gridpuzzle.core
local core = {} -- luacheck: ignore 241

---@class gridpuzzle.core.Rulebook: userdata

---@param symbols string A byte for each terrain.
---@param traits string A byte for each kind.
---@param style integer
---@param push integer
---@param roots integer[] An answer for each question.
---@param answers integer[] Seven for each: effect, argument, first, count, own, shift, width.
---@param writes integer[] Six for each: own, shift, width, adds, amount, most.
---@return gridpuzzle.core.Rulebook? rulebook nil if memory runs out.
function core.rulebook(symbols, traits, style, push, roots, answers, writes) end

---@class gridpuzzle.core.Board: userdata
local Board = {} -- luacheck: ignore 241

---@param rulebook gridpuzzle.core.Rulebook
---@param picture string
---@param cols integer
---@param pieces integer[] A kind and a cell for each.
---@param clauses integer[] Four for each.
---@param marks? string
---@param exempt? string For each cell a word, with a bit for each kind that it is not forbidden to.
---@return gridpuzzle.core.Board? board nil if memory runs out.
---@return string start
function core.board(rulebook, picture, cols, pieces, clauses, marks, exempt) end

---@param state any
---@return boolean
function Board:holds(state) end

---@param state string
---@return boolean
function Board:won(state) end

---@return string kinds A byte for each slot.
function Board:kinds() end

---@param state string
---@return integer ... The cell of each slot.
function Board:cells(state) end

---@param state string
---@param row integer From 1.
---@param col integer
---@return integer? slot From 1, of the piece on that cell.
function Board:slot_at(state, row, col) end

---@param state string
---@param slot integer From 1.
---@return integer? row Nothing if the piece is gone.
---@return integer? col
function Board:row_col(state, slot) end

---@param state string
---@param cell? integer For its own flags, in place of the level's.
---@return integer
function Board:flags(state, cell) end

---@param state string
---@param move integer
---@return string? reached
---@return "still"|"overruled"|"trespassed"|"endless"|"failed"|"runaway" verdict
---@return integer answer The one that overruled or failed.
---@return integer slot The piece that it was given to.
function Board:move(state, move) end

---@param state string
---@param move integer
---@return integer[] waypoints Three for each: slot, cell, and 1 if it was a jump.
function Board:trail(state, move) end

function Board:close() end
