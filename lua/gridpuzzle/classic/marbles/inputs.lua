-- Marble boards within the judge's bounds: as text, and bred for a purpose.
local lists = require "gridpuzzle.base.lists"
local solver = require "gridpuzzle.classic.marbles.solver"

local inputs = { MAX_SIDE = 10 }

---@param board table
---@return string
function inputs.text(board)
  return ("%d %d\n%s\n"):format(#board.rows, #board.rows[1], table.concat(board.rows, "\n"))
end

---@param board table
---@param row integer
---@param col integer
---@return string
function inputs.at(board, row, col) return board.rows[row]:sub(col, col) end

---A copy with one cell changed.
---@param board table
---@param row integer
---@param col integer
---@param char string
---@return table
function inputs.put(board, row, col, char)
  local rows = { table.unpack(board.rows) }
  rows[row] = rows[row]:sub(1, col - 1) .. char .. rows[row]:sub(col + 1)
  return { rows = rows }
end

---@param board table
---@return table
function inputs.without_marbles(board)
  return { rows = lists.map(board.rows, function(row) return (row:gsub("[RB]", ".")) end) }
end

---A copy turned a quarter clockwise.
---@param board table
---@return table
function inputs.rotate(board)
  local rows = {}
  for col = 1, #board.rows[1] do
    rows[col] =
      table.concat(lists.map(board.rows, function(line) return line:sub(col, col) end)):reverse()
  end
  return { rows = rows }
end

---A board from what is inside its walls, with "/" between rows.
---@param inside string
---@return table
function inputs.walled(inside)
  local wall = ("#"):rep(#inside:match "[^/]+" + 2)
  local rows = { wall }
  for line in inside:gmatch "[^/]+" do
    rows[#rows + 1] = "#" .. line .. "#"
  end
  rows[#rows + 1] = wall
  return { rows = rows }
end

---Each board facing each way, since a program often has code of its own for each.
---@param ... string as `walled` takes them
---@return table[]
function inputs.four_ways(...)
  local boards = lists.map({ ... }, inputs.walled)
  for index = 1, 3 * #boards do
    table.insert(boards, inputs.rotate(boards[index]))
  end
  return boards
end

---@param random gridpuzzle.Sampler
---@param height integer
---@param width integer
---@return table
local function scatter(random, height, width)
  local cells, density = { "R", "B", "O" }, random:integer(0, 35) / 100
  for index = 4, (height - 2) * (width - 2) do
    cells[index] = random:chance(density) and "#" or "."
  end
  random:shuffle(cells)
  return inputs.walled((table.concat(cells):gsub(("."):rep(width - 2), "%0/")))
end

---Turns wall to floor or back, or swaps two cells.
---@param random gridpuzzle.Sampler
---@param board table
---@return table
local function mutate(random, board)
  local function any_cell()
    local row, col = random:integer(2, #board.rows - 1), random:integer(2, #board.rows[1] - 1)
    return row, col, inputs.at(board, row, col)
  end
  local row, col, char = any_cell()
  if char:find "[#.]" and random:chance(0.7) then
    return inputs.put(board, row, col, char == "#" and "." or "#")
  end
  local other_row, other_col, other = any_cell()
  return inputs.put(inputs.put(board, row, col, other), other_row, other_col, char)
end

---Climbs towards a board whose result, with no limit on tilts, scores highest. 0 ends the climb.
---@param random gridpuzzle.Sampler
---@param height integer
---@param width integer
---@param tries integer
---@param score fun(result: table): number
---@return table board
---@return number score
function inputs.breed(random, height, width, tries, score)
  local function rate(board)
    return score(assert(solver.solve(inputs.text(board), { max_moves = math.huge })))
  end
  local best = scatter(random, height, width)
  local best_score = rate(best)
  for _ = 1, tries do
    if best_score == 0 then break end
    local board = mutate(random, best)
    local board_score = rate(board)
    if board_score >= best_score then
      best, best_score = board, board_score
    end
  end
  return best, best_score
end

---@param tilts integer
---@return fun(result: table): number
function inputs.needing(tilts)
  return function(result) return -math.abs((result.length or -1000) - tilts) end
end

---Half are bred to need several tilts, as boards left to chance are mostly trivial or hopeless.
---@param random gridpuzzle.Sampler
---@param scale number from 0, the smallest, to 1, the judge's largest
---@return table
function inputs.random(random, scale)
  local most = 7 + math.floor(scale * (inputs.MAX_SIDE - 7) + 0.5)
  local height, width = random:integer(4, most), random:integer(4, most)
  if random:chance(0.5) then return scatter(random, height, width) end
  return (inputs.breed(random, height, width, 150, inputs.needing(random:integer(2, 13))))
end

return inputs
