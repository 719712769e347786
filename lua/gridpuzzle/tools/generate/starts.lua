-- The starts that one layout offers: a single backward sweep gives the distance from them all.
local draw = require "gridpuzzle.games.pieces.draw"
local map = require "gridpuzzle.engine.map"

local starts = {}

local MOST_PLACEMENTS, SAMPLED_CELLS = 100000, 10

---The floor cells, if the ways to set the pieces on them are few enough to try them all.
---@param game gridpuzzle.Game
---@param max_states number
---@return integer[]?
local function cells_for_placements(game, max_states)
  ---@cast game gridpuzzle.PieceGame
  if not game.board then return nil end
  local cells, floor = {}, game.book.symbols[game.spec.floor]
  for cell in game.picture:gmatch("()" .. (floor or "\0"):gsub("%p", "%%%0")) do
    cells[#cells + 1] = cell - 1
  end
  local kinds, ways, alike = game.board:kinds(), 1.0, 0
  for slot = 1, #kinds do
    alike = kinds:byte(slot) == kinds:byte(slot - 1) and slot > 1 and alike + 1 or 1
    ways = ways * (#cells - slot + 1) / alike
  end
  return ways >= 1 and ways <= math.min(MOST_PLACEMENTS, max_states / 2) and cells or nil
end

---@param game gridpuzzle.Game
---@param max_states number
---@param placements? integer[]
---@return gridpuzzle.Map
local function sweep_from(game, max_states, placements)
  return map.new(
    game,
    game.start,
    { max_states = max_states, placements = placements, threads = 1 }
  )
end

---@param game gridpuzzle.Game
---@param max_states number
---@return gridpuzzle.Map
---@return integer last The positions up to this id may serve as starts.
function starts.sweep(game, max_states)
  local placements = cells_for_placements(game, max_states)
  local all = sweep_from(game, max_states, placements)
  return all, placements and all.starts or all.count
end

---@param book gridpuzzle.Book
---@return boolean
local function has_flags(book)
  for _, own in pairs(book.own_flags) do
    if own.bits > 0 then return true end
  end
  return book.level_flags.bits > 0
end

---A sweep from the placements on a few cells, where that is much cheaper than from all. A move or
---two from any start leads into much the same positions, so it shows nearly the longest solution.
---@param game gridpuzzle.Game
---@param max_states number
---@return gridpuzzle.Map?
function starts.sample(game, max_states)
  ---@cast game gridpuzzle.PieceGame
  if not game.board or game.spec.move ~= "tilt" or has_flags(game.book) then return nil end
  if #game.board:kinds() > SAMPLED_CELLS // 2 then return nil end
  local cells = cells_for_placements(game, max_states)
  if not cells or #cells < 3 * SAMPLED_CELLS then return nil end
  local few = {}
  for index = 1, SAMPLED_CELLS do
    few[index] = cells[index * #cells // SAMPLED_CELLS]
  end
  return sweep_from(game, max_states, few)
end

---@param game gridpuzzle.PieceGame
---@param state string
---@return string[]?
local function rows_of_pieces(game, state)
  local cells = {}
  for cell = 0, #game.picture - 1 do
    cells[cell + 1] = game:char_at(cell)
  end
  for slot, cell in ipairs { game.board:cells(state) } do
    if not cells[cell + 1] then return nil end
    local char, exact = draw.piece(game.spec, game:kind_of(slot), cells[cell + 1])
    if not exact then return nil end
    cells[cell + 1] = char
  end
  return draw.rows(cells, game.cols, game.spec.thin_walls and game.marks or nil)
end

---@param rows string[]
---@return string
local function sorted_bytes(rows)
  local bytes = {}
  for byte in table.concat(rows):gmatch "." do
    bytes[#bytes + 1] = byte:byte()
  end
  table.sort(bytes)
  return table.concat(bytes, " ")
end

---A drawing that has gained or lost characters no longer holds what the layout placed.
---@param game gridpuzzle.Game
---@param state any
---@param layout gridpuzzle.LoadedLevel
---@return string[]?
local function rows_of_drawing(game, state, layout)
  local rows = {}
  for row in game:draw(state):gmatch "[^\n]+" do
    rows[#rows + 1] = row
  end
  return sorted_bytes(rows) == sorted_bytes(layout.rows) and rows or nil
end

---A level that begins at a position, if a picture can show it. It must still be checked: flags
---are left behind, and a drawing need not read back.
---@param game gridpuzzle.Game
---@param state any
---@param layout gridpuzzle.LoadedLevel
---@return gridpuzzle.Level?
function starts.level_at(game, state, layout)
  ---@cast game gridpuzzle.PieceGame
  if game:key(state) == game:key(game.start) then
    return { rows = layout.rows, properties = layout.properties, under = layout.under }
  end
  local rows
  if game.board then
    rows = rows_of_pieces(game, state)
  else
    rows = rows_of_drawing(game, state, layout)
  end
  return rows and { rows = rows, properties = layout.properties }
end

return starts
