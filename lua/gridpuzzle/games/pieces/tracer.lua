-- Tells what happened under `gp.pieces`: where each piece went, which cell's rule ended the move,
-- and which parts of `win` hold.
local ask = require "gridpuzzle.games.pieces.ask"
local debugging = require "gridpuzzle.base.debugging"
local draw = require "gridpuzzle.games.pieces.draw"
local effect = require "gridpuzzle.games.pieces.effect"
local headings = require "gridpuzzle.base.headings"
local quote = require("gridpuzzle.base.text").quote
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

local tracer = {}

---@param game gridpuzzle.PieceGame
---@param state string
function tracer.variables(game, state)
  local position = game:position(state)
  local variables = position.flags
  for cell = 0, #game.picture - 1 do
    local row, col = game:row_col(cell)
    for name, is_set in pairs(select(2, position:cell(row, col))) do
      variables[("(%d,%d).%s"):format(row, col, name)] = is_set or nil
    end
  end
  return variables
end

---Tells each stretch of each piece's path.
---@param game gridpuzzle.PieceGame
---@param trace gridpuzzle.RuleTrace
---@param state string
---@param number integer The move's.
---@return integer[] places Where each piece has come to.
local function tell_paths(game, trace, state, number)
  local trail = game.board:trail(state, number)
  local places = { game.board:cells(state) }
  for at = 1, #trail, 3 do
    local slot = trail[at] + 1
    local cell = trail[at + 1]
    if cell ~= places[slot] then
      local from = { game:row_col(places[slot]) }
      local entry =
        trace:add("write", ("%s on (%d,%d)"):format(game:kind_of(slot), from[1], from[2]), { from })
      entry.result = "is removed"
      if cell < #game.picture then
        local row, col = game:row_col(cell)
        local verb = trail[at + 2] == 1 and "jumps" or "goes"
        entry.result = ("%s to %s on (%d,%d)"):format(verb, quote(game:char_at(cell)), row, col)
        entry.cells[2] = { row, col }
      end
      places[slot] = cell
    end
  end
  return places
end

---@param tree gridpuzzle.Tree
---@param leaf gridpuzzle.Leaf
---@return boolean
local function can_give(tree, leaf)
  for _, branch in ipairs(tree.branches or {}) do
    if can_give(branch, leaf) then return true end
  end
  return tree.action == leaf.action and tree.reason == leaf.reason
end

---The core names only the answer that ended a move. It came from the piece's cell or one beside it.
---@param game gridpuzzle.PieceGame
---@param trace gridpuzzle.RuleTrace
---@param leaf gridpuzzle.Leaf
---@param kind string
---@param cell integer
---@param first string The likeliest heading.
local function tell_culprit(game, trace, leaf, kind, cell, first)
  local spec = game.spec
  local position = game:position(game.start)
  local rows, cols = game:size()
  local function try(side, heading, row, col)
    if spec.wraps then
      row, col = (row - 1) % rows + 1, (col - 1) % cols + 1
    end
    local char = position:cell(row, col)
    if not can_give(ask(spec, side, char, kind, heading), leaf) then return false end
    local rule = char and spec[side][char] or spec.edge
    trace.line = type(rule) == "function" and debugging.first_line(rule) or nil
    local text = ("%s for %s going %s"):format(effect.title(side, char), kind, heading)
    local entry = trace:add("question", text, { char and { row, col } })
    entry.result = leaf.action ~= "fail" and quote(leaf.action) or nil
    return true
  end
  local row, col = game:row_col(cell)
  for _, heading in ipairs { first, table.unpack(headings.ALL) } do
    local step = headings.STEPS[heading]
    if try("leave", heading, row, col) or try("cells", heading, row + step[1], col + step[2]) then
      return
    end
  end
end

---@param game gridpuzzle.PieceGame
---@param trace gridpuzzle.RuleTrace
---@param state string
---@param move string
function tracer.move(game, trace, state, move)
  local number = game:move_number(state, move) --[[@as integer]]
  local places = tell_paths(game, trace, state, number)
  local reached, verdict, answer, slot = game.board:move(state, number)
  if reached or verdict == "still" then return end
  if verdict == "overruled" or verdict == "failed" then
    local leaf = game.rulebook.leaves[answer]
    tell_culprit(game, trace, leaf, game:kind_of(slot + 1), places[slot + 1], move:sub(-1))
  end
  return nil, draw.text(game, state, places)
end

---Tells whether each part of `win` holds, and which cells are at fault.
---@param game gridpuzzle.PieceGame
---@param trace gridpuzzle.RuleTrace
---@param position gridpuzzle.Position
---@return boolean all_hold
local function tell_parts(game, trace, position)
  local win = game.spec.win
  local all_hold = true
  local function tell(text, places, holds)
    local cells = {}
    for _, place in ipairs(places) do
      local row, col = place.row or place[1], place.col or place[2]
      if not holds(row, col) then cells[#cells + 1] = { row, col } end
    end
    all_hold = all_hold and not cells[1]
    local at = cells[1] and ("false, at (%d,%d)"):format(cells[1][1], cells[1][2])
    local more = cells[2] and (" and %d more"):format(#cells - 1) or ""
    trace:add("question", text, cells).result = at and at .. more or "true"
  end
  for _, kind in ipairs(win.gone) do
    tell("gone = " .. quote(kind), position:pieces(kind), function() end)
  end
  for _, kind in ipairs(sorted_keys(win.on)) do
    local where = win.on[kind]
    tell(("on.%s = %s"):format(kind, quote(where)), position:pieces(kind), function(row, col)
      if type(where) == "function" then return where(row, col, game.level) end
      return where:find(position:cell(row, col) --[[@as string]], 1, true)
    end)
  end
  for _, char in ipairs(sorted_keys(win.cover)) do
    local text = ("cover[%s] = %s"):format(quote(char), quote(win.cover[char]))
    tell(text, game:find_all(char), function(...) return position:at(...) == win.cover[char] end)
  end
  for _, char in ipairs(sorted_keys(win.marked)) do
    local mark = win.marked[char]
    local text = ("marked[%s] = %s"):format(quote(char), quote(mark))
    tell(text, game:find_all(char), function(...) return select(2, position:cell(...))[mark] end)
  end
  for _, name in ipairs(sorted_keys(win.flags)) do
    local wanted = game.spec.counters[name] and win.flags[name] or win.flags[name] == 1
    local holds = (position.flags[name] or false) == wanted
    all_hold = all_hold and holds
    trace:add("question", ("flags.%s = %s"):format(name, wanted)).result = tostring(holds)
  end
  return all_hold
end

---@param game gridpuzzle.PieceGame
---@param trace gridpuzzle.RuleTrace
---@param state string
function tracer.win(game, trace, state)
  local win = game.spec.win
  local position = game:position(state)
  if not tell_parts(game, trace, position) then return end
  local holds = game.board:won(state)
  if win.shape then trace:add("question", "shape").result = tostring(holds) end
  if not holds or not win.when then return end
  trace:watch(getmetatable(position))
  trace:returned((trace:call(win.when, position, game.level)))
end

return tracer
