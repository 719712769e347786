-- Students' programs as functions from a level to an output, with any planted mistakes at once.
local lists = require "gridpuzzle.base.lists"
local marbles = require "gridpuzzle.classic.marbles.model"
local play = require "gridpuzzle.classic.snake.model"
local solver = require "gridpuzzle.classic.marbles.solver"
local tiles = require "gridpuzzle.classic.tiles.inputs"

local students = {}

function students.snake(game, bug)
  local time = play(game, bug)
  if bug.stops then time = math.min(time, game.turns[#game.turns][1] + 1) end
  return time - (bug.short and 1 or 0) .. "\n"
end

function students.marbles(board, bug, problem)
  local switches = setmetatable({ limit = bug.limit or problem.max_moves }, { __index = bug })
  local tilts = marbles.search(board, switches)
  if problem.is_yes_or_no then return tilts > 0 and "1\n" or "0\n" end
  if not problem.prints_path or tilts < 0 then return tilts .. "\n" end
  -- The model finds no path. The right one is the hardest to catch.
  local path = table.concat(solver.solve(board, { max_moves = math.huge }).moves or { "L" })
  return ("%d\n%s\n"):format(tilts, path)
end

-- The halves that a half is taken to match.
local function matches(board, half, bug)
  local row, col = tiles.locate(board.size, half)
  local found = {}
  for _, way in ipairs(tiles.WAYS) do
    local other = tiles.touching(board.size, half, way)
    if way ~= "aside" and row % 2 == bug.shifted_rows then
      other = tiles.half_at(board.size, way == "up" and row - 1 or row + 1, col + 4 * (row % 2) - 2)
    end
    if way == "up" and bug.never_up then other = nil end
    if board.halves[other] == board.halves[half] then table.insert(found, other) end
  end
  return found
end

-- Searches over halves, where a left half stands for its tile unless halves are counted.
local function search(board, bug)
  local parents = { 0 }
  local waiting = { 1 }
  local order = {}
  while #waiting > 0 do
    local half = table.remove(waiting, bug.stack and #waiting or 1)
    table.insert(order, half)
    local twin = half % 2 == 1 and half + 1 or half - 1
    local others = matches(board, half, bug)
    local more = bug.halves and { twin } or matches(board, twin, bug)
    table.move(more, 1, #more, #others + 1, others)
    table.sort(others)
    for _, other in ipairs(others) do
      local next_half = bug.halves and other or 2 * tiles.tile_of(other) - 1
      if not parents[next_half] then
        parents[next_half] = half
        table.insert(waiting, next_half)
      end
    end
  end
  return order, parents
end

function students.tiles(board, bug)
  local order, parents = search(board, bug)
  local half = 1
  for _, reached in ipairs(order) do
    if tiles.tile_of(reached) > tiles.tile_of(half) then half = reached end
  end
  if bug.settles and tiles.tile_of(half) < tiles.tile_count(board.size) then
    half = order[#order]
  end
  local path = {}
  local last
  while half > 0 do
    local tile = tiles.tile_of(half)
    if tile ~= last then table.insert(path, bug.reversed and #path + 1 or 1, tile) end
    last = tile
    half = parents[half]
  end
  if bug.from_zero then path = lists.map(path, function(tile) return tile - 1 end) end
  return ("%d\n%s\n"):format(#path - (bug.steps and 1 or 0), table.concat(path, " "))
end

return students
