-- Plays a definition for `gp.pieces` in pure Lua: one cell at a time, asking every rule anew.
-- It takes one character for each kind of piece, and "." as the floor.
local grid = require "spec.reference.grid"

local EDGES = { wall = "block", open = "remove" }

local function own(name, row, col) return name .. "@" .. row .. "," .. col end

local function names(given) return ipairs(type(given) == "table" and given or { given }) end

local Board = {}
Board.__index = Board

-- The cell beside another, and whether a thin wall is between; no row past the edge.
function Board:beside(row, col, heading)
  local to_row, to_col = grid.beside(row, col, heading)
  local is_walled = self.picture and self.picture[row + to_row][col + to_col] == "#"
  if self.rules.edge == "wrap" then
    to_row, to_col = (to_row - 1) % #self.cells + 1, (to_col - 1) % #self.cells[1] + 1
  end
  return grid.at(self.cells, to_row, to_col) and to_row, to_col, is_walled
end

function Board:trait(kind, name)
  local rules = self.rules
  local given = ((rules.kinds or {})[kind] or {})[name]
  if given ~= nil then return given end
  if name == "motion" then return rules.motion or "slide" end
  return name == "pushable" or rules.move ~= "player" or kind == "player"
end

function Board:flags_of(state, row, col)
  local function read(_, name)
    if row then return state.flags[own(name, row, col)] ~= nil end
    if (self.rules.counters or {})[name] then return state.flags[name] or 0 end
    return state.flags[name] ~= nil
  end
  return setmetatable({}, { __index = read })
end

-- One move in the making. It has the `pieces` and `flags` of a state, and may become `illegal`.
local Move = {}
Move.__index = Move

-- What a rule says, as its action and its whole answer.
function Move:ask(rule, index, heading, row, col)
  if type(rule) == "function" then
    local piece = { kind = self.pieces[index].kind, heading = heading }
    rule = rule(piece, self.board:flags_of(self), row and self.board:flags_of(self, row, col))
  end
  local answer = type(rule) == "table" and rule or { rule }
  return answer[1] or answer.turn and "turn" or answer.teleport and "teleport" or "pass", answer
end

function Move:write(answer, row, col)
  for _, name in names(answer.clear) do
    self.flags[name] = nil
  end
  for _, name in names(answer.set) do
    self.flags[name] = 1
  end
  for _, name in names(answer.unmark) do
    self.flags[own(name, row, col)] = nil
  end
  for _, name in names(answer.mark) do
    self.flags[own(name, row, col)] = 1
  end
  for name, amount in pairs(answer.add or {}) do
    local value = math.min((self.flags[name] or 0) + amount, self.board.rules.counters[name])
    self.flags[name] = value > 0 and value or nil
  end
end

function Move:put(index, row, col)
  self.illegal = self.illegal or row and self.board.cells[row][col] == self.board.avoided
  grid.put(self.pieces, index, row, col)
end

function Move:free_twin(answer, index, row, col)
  local cells = self.board.cells
  local to_row, to_col = grid.find(cells, answer.teleport or cells[row][col], row, col)
  if not grid.occupant(self.pieces, to_row, to_col, index) then return to_row, to_col end
end

-- Whether an action takes the piece out of play.
function Move:is_fatal(action, index)
  self.illegal = self.illegal or action == "lose" or action == "refuse"
  if action == "remove" then self:put(index) end
  return self.illegal or action == "remove"
end

-- Tries one step. Returns "on", "rest" or "met" (another piece), and the heading.
function Move:step(index, heading)
  local rules, cells, piece = self.board.rules, self.board.cells, self.pieces[index]
  local row, col = piece.row, piece.col
  local leaving, leave = self:ask((rules.leave or {})[cells[row][col]], index, heading, row, col)
  if leaving == "block" then
    self:write(leave, row, col)
    return "rest"
  elseif leaving == "teleport" then
    local twin_row, twin_col = self:free_twin(leave, index, row, col)
    if not twin_row then return "rest" end
    self:write(leave, row, col)
    self:put(index, twin_row, twin_col)
    return "on", heading
  end
  heading = leave.turn or heading
  local to_row, to_col, is_walled = self.board:beside(row, col, heading)
  if is_walled then return "rest" end
  local edge = EDGES[rules.edge or "wall"] or rules.edge
  local rule = not to_row and edge or to_row and rules.cells[cells[to_row][to_col]]
  local entering, enter = self:ask(rule or "pass", index, heading, to_row, to_col)
  if to_row and grid.occupant(self.pieces, to_row, to_col, index) then
    return entering == "block" and "rest" or "met", heading
  elseif entering == "block" then
    self:write(enter, to_row, to_col)
    return "rest"
  end
  local twin_row, twin_col
  if entering == "teleport" then
    twin_row, twin_col = self:free_twin(enter, index, to_row, to_col)
    if not twin_row then return "rest" end
  end
  self:write(leave, row, col)
  if self:is_fatal(leaving, index) then return "rest" end
  self:write(enter, to_row, to_col)
  self:put(index, to_row, to_col)
  if self:is_fatal(entering, index) then return "rest" end
  if twin_row then self:put(index, twin_row, twin_col) end
  return (entering == "stop" or leaving == "stop") and "rest" or "on", enter.turn or heading
end

-- Pushes the row of pieces ahead of one, front first. Says whether that made room.
function Move:push(pusher, heading)
  local board, pieces, row_ahead = self.board, self.pieces, {}
  local most = board.rules.push == true and #pieces or board.rules.push or 0
  local first_row, first_col = board:beside(pieces[pusher].row, pieces[pusher].col, heading)
  local row, col, is_walled = first_row, first_col, false
  while row and not is_walled and #row_ahead < most do
    local index = grid.occupant(pieces, row, col, pusher)
    if not index or not board:trait(pieces[index].kind, "pushable") then break end
    table.insert(row_ahead, 1, index)
    row, col, is_walled = board:beside(row, col, heading)
  end
  for _, index in ipairs(row_ahead) do
    self:travel(index, heading, false)
  end
  return not grid.occupant(pieces, first_row, first_col)
end

function Move:travel(index, heading, may_push)
  local seen, steps = {}, 0
  while self.pieces[index].row and not self.illegal do
    local outcome, onward = self:step(index, heading)
    if outcome == "rest" then return end
    if outcome == "met" then
      if not (may_push and self:push(index, onward)) then return end
    elseif self.board:trait(self.pieces[index].kind, "motion") == "step" then
      return
    else
      heading = onward
    end
    -- An endless slide will repeat itself later too, so the many short ones need not be watched.
    steps = steps + 1
    if steps > 12 then
      local piece = self.pieces[index]
      local moment = own(heading, piece.row, piece.col) .. grid.key(self.pieces, self.flags)
      self.illegal, seen[moment] = self.illegal or seen[moment], true
    end
  end
end

function Board:successors(from)
  local list, before = {}, grid.key(from.pieces, from.flags)
  local function try(name, heading, movers)
    local move = { board = self, pieces = grid.copy(from.pieces), flags = grid.copy(from.flags) }
    setmetatable(move, Move)
    for _, index in ipairs(movers) do
      if self:trait(from.pieces[index].kind, "moves") then move:travel(index, heading, true) end
    end
    move.key = not move.illegal and grid.key(move.pieces, move.flags)
    if move.key and move.key ~= before then list[#list + 1] = { name, move } end
  end
  for _, heading in ipairs(grid.HEADINGS) do
    local order = grid.front_first(from.pieces, heading)
    if self.rules.move ~= "piece" then try(heading, heading, order) end
    for _, index in ipairs(self.rules.move == "piece" and order or {}) do
      try(
        grid.move_name(from.pieces[index].row, from.pieces[index].col, heading),
        heading,
        { index }
      )
    end
  end
  return list
end

-- Whether `holds(row, col, wanted)` for every cell whose character `wanted_by_char` lists.
function Board:every_cell(wanted_by_char, holds)
  for row, line in ipairs(wanted_by_char and self.cells or {}) do
    for col, char in ipairs(line) do
      if wanted_by_char[char] and not holds(row, col, wanted_by_char[char]) then return false end
    end
  end
  return true
end

function Board:won(state)
  local win, pieces, as_drawn = self.rules.win, state.pieces, {}
  local position = { flags = self:flags_of(state) }
  function position.at(_, row, col) return (pieces[grid.occupant(pieces, row, col)] or {}).kind end
  for _, kind in names(win.gone) do
    if grid.any_left(pieces, kind) then return false end
  end
  for index, piece in ipairs(pieces) do
    local where, row, col = (win.on or {})[piece.kind], piece.row, piece.col
    if where and not row then return false end
    if type(where) == "string" and not where:find(self.cells[row][col], 1, true) then
      return false
    end
    if type(where) == "function" and not where(row, col) then return false end
    as_drawn[index] = { kind = self.chars[piece.kind], row = row, col = col }
  end
  for name, value in pairs(win.flags or {}) do
    if position.flags[name] ~= value then return false end
  end
  return self:every_cell(
    win.cover,
    function(row, col, kind) return position:at(row, col) == kind end
  ) and self:every_cell(
    win.marked,
    function(row, col, name) return state.flags[own(name, row, col)] end
  ) and (not win.shape or grid.forms(as_drawn, win.shape)) and (not win.when or win.when(position))
end

-- Returns a model for `spec.reference.search`. To enter a cell of the character `avoided` loses.
return function(rules, level, avoided)
  local board = setmetatable({ rules = rules, avoided = avoided, chars = {} }, Board)
  local rows = level.rows
  if rules.thin_walls then
    board.picture, rows = grid.read({ rows = rows }, function() end), {}
    for row = 1, #level.rows // 2 do
      rows[row] = level.rows[2 * row]:gsub(".(.?)", "%1")
    end
  end
  for char, kind in pairs(rules.pieces) do
    board.chars[kind] = char
  end
  local cells, pieces = grid.read(
    { rows = rows, under = level.under },
    function(char) return rules.pieces[char] end
  )
  board.cells = cells
  return {
    start = { pieces = pieces, flags = {}, key = grid.key(pieces) },
    key = function(state) return state.key end,
    successors = function(state) return board:successors(state) end,
    won = function(state) return board:won(state) end,
  }
end
