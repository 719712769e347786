-- Tells levels that are the same but for a rotation or a mirror image.
--
-- No rules declare their symmetries, so the test is by behaviour. A level duplicates another if,
-- turned, it is the other up to a renaming of characters (which covers arrows, mirrors and the
-- letters of cars), both are as long, the one's solution, turned, wins the other, and they have as
-- many positions and dead ends (which tells a mine from a sticky cell beside that solution).
local characters = require("gridpuzzle.base.text").characters
local map = require "gridpuzzle.engine.map"
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"

---@class gridpuzzle.Turn
---@field flips_rows boolean
---@field flips_cols boolean
---@field transposes boolean

---@class gridpuzzle.KnownLevel
---@field game gridpuzzle.Game
---@field name string
---@field moves? string[]
---@field text? string
---@field turn gridpuzzle.Turn The one that gives its skeleton.

---@class gridpuzzle.Duplicates
---@field private known table<string, gridpuzzle.KnownLevel[]> By skeleton and length.
local Duplicates = {}
Duplicates.__index = Duplicates

local MOST_COUNTED = 5000

local TURNS = {}
for bits = 0, 7 do
  TURNS[bits + 1] =
    { flips_rows = bits & 1 ~= 0, flips_cols = bits & 2 ~= 0, transposes = bits & 4 ~= 0 }
end

---@param text string
---@return string[][] grid
---@return integer cols
local function grid_of(text)
  local grid, cols = {}, 0
  for row in (text .. "\n"):gmatch "([^\n]*)\n" do
    local line = characters(row)
    grid[#grid + 1], cols = line, math.max(cols, #line)
  end
  return grid, cols
end

---The characters of a turned picture, in reading order, with a line break after each row.
---@param grid string[][]
---@param cols integer
---@param turn gridpuzzle.Turn
---@return string[]
local function turned(grid, cols, turn)
  local rows, chars = #grid, {}
  for outer = 1, turn.transposes and cols or rows do
    for inner = 1, turn.transposes and rows or cols do
      local row, col = turn.transposes and inner or outer, turn.transposes and outer or inner
      local line = grid[turn.flips_rows and rows + 1 - row or row]
      chars[#chars + 1] = line[turn.flips_cols and cols + 1 - col or col] or " "
    end
    chars[#chars + 1] = "\n"
  end
  return chars
end

---A picture with its characters numbered in order of appearance.
---@param chars string[]
---@return string
local function skeleton_of(chars)
  local numbers, count, parts = { ["\n"] = "\n" }, 0, {}
  for index, char in ipairs(chars) do
    if not numbers[char] then
      count = count + 1
      numbers[char] = count .. ","
    end
    parts[index] = numbers[char]
  end
  return table.concat(parts)
end

---Which cells of the turned drawing a move changes.
---@param game gridpuzzle.Game
---@param from any
---@param to any
---@param turn gridpuzzle.Turn
---@return string
local function footprint(game, from, to, turn)
  local function view(state)
    local grid, cols = grid_of(game:draw(state))
    return turned(grid, cols, turn)
  end
  local after, changed = view(to), {}
  for index, char in ipairs(view(from)) do
    if char ~= after[index] then changed[#changed + 1] = index end
  end
  return table.concat(changed, " ")
end

---Whether `game` is won by moves that look like the other's solution.
---@param game gridpuzzle.Game
---@param turn gridpuzzle.Turn
---@param other gridpuzzle.KnownLevel
---@return boolean
local function mimics(game, turn, other)
  local own, theirs = game.start, other.game.start
  for _, move in ipairs(other.moves) do
    local their_next, own_next = other.game:attempt(theirs, move), nil
    local wanted = footprint(other.game, theirs, their_next, other.turn)
    for _, attempt in ipairs(game:attempts(own)) do
      local reached = own_next == nil and game:attempt(own, attempt)
      if reached and footprint(game, own, reached, turn) == wanted then own_next = reached end
    end
    if own_next == nil then return false end
    own, theirs = own_next, their_next
  end
  return game:won(own)
end

---@param game gridpuzzle.Game
---@return string
local function counts_of(game)
  local all <close> = map.new(game, game.start, { max_states = MOST_COUNTED })
  return all.limit and "many" or all.count .. " " .. all:dead_ends()
end

---Returns the name of an earlier level that this one duplicates, or else
---remembers the puzzle under `name`.
---@param puzzle gridpuzzle.Puzzle
---@param moves string[]? A shortest solution. Without one, only an exact copy counts.
---@param name string
---@return string?
function Duplicates:find_or_add(puzzle, moves, name)
  local game, level = puzzles.open("merge", puzzle), puzzle.level
  local text = pack.format {
    { rows = level.rows, under = level.under, properties = level.properties },
  }
  local skeletons, least = {}, nil
  for index, turn in ipairs(TURNS) do
    skeletons[index] = skeleton_of(turned(level.grid, level.width, turn))
    least = (not least or skeletons[index] < skeletons[least]) and index or least
  end
  local key = skeletons[least] .. (moves and #moves or "")
  local known = self.known[key] or {}
  for _, other in ipairs(known) do
    if text and text == other.text then return other.name end
    for index, turn in ipairs(moves and TURNS or {}) do
      local alike = skeletons[index] == skeletons[least] and mimics(game, turn, other)
      if alike and counts_of(game) == counts_of(other.game) then return other.name end
    end
  end
  self.known[key] = known
  known[#known + 1] = { game = game, name = name, moves = moves, turn = TURNS[least], text = text }
  return nil
end

---@return gridpuzzle.Duplicates
return function() return setmetatable({ known = {} }, Duplicates) end
