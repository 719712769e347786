-- The paths that pieces take in one move of `gp.pieces`, as runs of effects.
local Actions = require "gridpuzzle.engine.scene.actions"
local headings = require "gridpuzzle.base.headings"

-- A trail this long may lack its end.
local MAX_WAYPOINTS = require("gridpuzzle.core").constants.MAX_WAYPOINTS

---@param game gridpuzzle.PieceGame
---@param reached string
---@return integer[] trail One that sets each piece straight down where it ends.
local function shortcut(game, reached)
  local trail = {}
  for slot, cell in ipairs { game.board:cells(reached) } do
    table.move({ slot - 1, cell, 1 }, 1, 3, #trail + 1, trail)
  end
  return trail
end

---A losing piece's trail stops short of the cell that loses it. This is the cell, where the trail
---shows which way the piece was going.
---@param game gridpuzzle.PieceGame
---@param trail integer[]
---@param start integer
---@param slot integer From 0.
---@param heading string
---@return integer? row
---@return integer? col
local function fatal_cell(game, trail, start, slot, heading)
  local row, col = game:row_col(start)
  local step = headings.STEPS[heading]
  local corners = 0
  for at = 1, #trail, 3 do
    if trail[at] == slot then
      local next_row, next_col = game:row_col(trail[at + 1])
      local length = math.abs(next_row - row) + math.abs(next_col - col)
      if length == 0 and corners > 0 and trail[at - 1] == 0 and trail[at + 2] == 0 then
        return nil
      elseif length > 0 and trail[at + 2] == 0 then
        step = { (next_row - row) // length, (next_col - col) // length }
      end
      row, col = next_row, next_col
      corners = corners + 1
    end
  end
  local rows, cols = game:size()
  row, col = row + step[1], col + step[2]
  if row >= 1 and row <= rows and col >= 1 and col <= cols then return row, col end
end

---@param game gridpuzzle.PieceGame
---@param state string
---@param move string
---@return string[]
return function(game, state, move)
  local board = game.board
  local number = game:move_number(state, move) --[[@as integer]]
  local trail = board:trail(state, number)
  local cells = { board:cells(state) }
  local reached, verdict, answer, culprit = board:move(state, number)
  if #trail >= 3 * MAX_WAYPOINTS or verdict == "endless" then
    trail = shortcut(game, reached or state)
  end
  if verdict == "overruled" and game.rulebook.leaves[answer].action == "lose" then
    local row, col = fatal_cell(game, trail, cells[culprit + 1], culprit, move:sub(-1))
    if row then
      local fall = { culprit, (row - 1) * game.cols + col - 1, 0, culprit, #game.picture, 1 }
      table.move(fall, 1, #fall, #trail + 1, trail)
    end
  end
  local paths = {}
  for at = 1, #trail, 3 do
    local slot = trail[at] + 1
    local cell = trail[at + 1]
    if cell ~= cells[slot] then
      local step
      if cell == #game.picture then
        step = Actions.vanish()
      elseif trail[at + 2] == 1 then
        step = Actions.jump(game:row_col(cell))
      else
        step = Actions.glide(game:row_col(cell))
      end
      paths[slot] = (paths[slot] or Actions.lift(game:row_col(cells[slot]))) .. step
      cells[slot] = cell
    end
  end
  local runs = {}
  for slot = 1, #cells do
    runs[#runs + 1] = paths[slot]
  end
  return runs
end
