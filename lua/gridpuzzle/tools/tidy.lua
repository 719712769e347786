-- Removes the walls that do nothing: those without which a level has as many best solutions, of
-- the same length and cost.
local clock = require "gridpuzzle.base.clock"
local costs = require "gridpuzzle.engine.costs"
local headings = require "gridpuzzle.base.headings"
local intended = require "gridpuzzle.tools.intended"
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"
local quote = require("gridpuzzle.base.text").quote
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.TidyOptions: gridpuzzle.SolverOptions
---@field wall? string The character to remove, where the rules do not say.
---@field floor? string The one to put in its place.

---The result of solving the tidied level. With a `limit`, some walls could not be tested.
---@class gridpuzzle.TidyReport: gridpuzzle.Result
---@field name string
---@field walls integer How many inner walls the level had.
---@field removed integer

---@class gridpuzzle.Wall
---@field row integer
---@field col integer
---@field floor string

---@class gridpuzzle.Tidier
---@field rules gridpuzzle.Rules
---@field settings gridpuzzle.TidyOptions
---@field deadline number
---@field puzzle gridpuzzle.Puzzle As it now stands.
---@field result gridpuzzle.Result
---@field best gridpuzzle.Count The number of best solutions, and their length, which must stay.
---@field intended? string A `solution:` that wins, and must go on winning.
---@field limit? string
---@field states integer
local Tidier = {}
Tidier.__index = Tidier

local tidy = {}

local OPTIONS = options.with_limits {
  threads = search.THREADS,
  wall = options.character,
  floor = options.character,
}

---Whether a cell is of a blank area that reaches the border, as round a ragged outline.
---@param level gridpuzzle.LoadedLevel
---@param is_wall table<string, boolean>
---@param known table<integer, boolean> Earlier answers, by cell. It gains those of this area.
---@param row integer
---@param col integer
---@return boolean
local function is_outside(level, is_wall, known, row, col)
  local first = row * level.width + col
  if known[first] ~= nil or is_wall[level:at(row, col)] then return known[first] == true end
  local area = { { row, col } }
  local reaches_border = false
  local is_blank = true
  known[first] = false
  for _, cell in ipairs(area) do
    is_blank = is_blank and level:at(cell[1], cell[2]) == " "
    for _, step in pairs(headings.STEPS) do
      local next_row = cell[1] + step[1]
      local next_col = cell[2] + step[2]
      local char = level:at(next_row, next_col)
      local index = next_row * level.width + next_col
      if not char then
        reaches_border = true
      elseif not is_wall[char] and known[index] == nil then
        known[index] = false
        table.insert(area, { next_row, next_col })
      end
    end
  end
  for _, cell in ipairs(area) do
    known[cell[1] * level.width + cell[2]] = reaches_border and is_blank
  end
  return known[first]
end

---@param puzzle gridpuzzle.Puzzle
---@param settings gridpuzzle.TidyOptions
---@return gridpuzzle.Wall[]
local function inner_walls(puzzle, settings)
  local level = puzzle.level
  local is_wall, floor, has_gaps = puzzles.open("tidy", puzzle):walls()
  local is_wanted = settings.wall and { [settings.wall] = true } or is_wall
  local known = {}
  local function faces_outside(row, col)
    if has_gaps then return false end
    for _, step in pairs(headings.STEPS) do
      if is_outside(level, is_wall, known, row + step[1], col + step[2]) then return true end
    end
    return false
  end
  local walls = {}
  for row = 2, level.height - 1 do
    for col = 2, math.min(#level.grid[row - 1], #level.grid[row] - 1, #level.grid[row + 1]) do
      local char = level:at(row, col)
      local odd = has_gaps and row % 2 + col % 2 or 0
      if odd == 0 and is_wanted[char] and not faces_outside(row, col) then
        walls[#walls + 1] = { row = row, col = col, floor = settings.floor or floor }
      elseif odd == 1 and char ~= " " and char == (settings.wall or char) then
        walls[#walls + 1] = { row = row, col = col, floor = " " }
      end
    end
  end
  return walls
end

---@param level gridpuzzle.LoadedLevel
---@param wall gridpuzzle.Wall
---@return gridpuzzle.Level
local function without(level, wall)
  local rows, line = table.move(level.rows, 1, #level.rows, 1, {}), level.grid[wall.row]
  rows[wall.row] = table.concat(line, "", 1, wall.col - 1)
    .. wall.floor
    .. table.concat(line, "", wall.col + 1)
  return { rows = rows, under = level.under, properties = level.properties }
end

---@param max_moves? number
---@return gridpuzzle.Settings
function Tidier:bounds(max_moves)
  local given = self.settings
  return {
    threads = given.threads,
    max_states = given.max_states,
    max_memory = given.max_memory,
    max_moves = max_moves or given.max_moves,
    max_seconds = given.max_seconds and clock.left(self.deadline),
  }
end

---@param puzzle gridpuzzle.Puzzle
---@param solved gridpuzzle.Result
---@return gridpuzzle.Count
function Tidier:count(puzzle, solved)
  local count = map.count_best(puzzles.open("tidy", puzzle), solved, self:bounds())
  self.states = self.states + count.states
  self.limit = count.limit or self.limit
  return count
end

---Removes a wall if it does nothing, and says whether it did so.
---@param wall gridpuzzle.Wall
---@return boolean
function Tidier:remove(wall)
  local puzzle, old = self.rules:load(without(self.puzzle.level, wall)), self.result
  if not puzzle then return false end
  if self.intended and not intended.play(puzzles.open("tidy", puzzle), self.intended) then
    return false
  end
  local new = puzzle:solve(self:bounds(not old.cost and old.length or nil))
  self.states = self.states + new.states
  if new.limit and (old.cost or new.limit ~= "moves") then self.limit = new.limit end
  if not new.moves or not costs.are_equal(costs.of(new), costs.of(old)) then return false end
  local best = self:count(puzzle, new)
  if best.ways ~= self.best.ways or best.solution.length ~= self.best.solution.length then
    return false
  end
  self.puzzle = puzzle
  self.result = new
  return true
end

---One wall's going can leave another idle, so this goes round until a whole lap removes none.
---@param walls gridpuzzle.Wall[] Those removed are taken out.
function Tidier:remove_all(walls)
  local at, kept = 0, 0
  while kept < #walls do
    if clock.now() >= self.deadline then
      self.limit = "seconds"
      return
    end
    at = at % #walls + 1
    if self:remove(walls[at]) then
      table.remove(walls, at)
      at, kept, self.limit = at - 1, 0, nil
    else
      kept = kept + 1
    end
  end
end

---A level that cannot be won has no solutions to keep, and so stays as it is.
---@param under gridpuzzle.Rules
---@param puzzle gridpuzzle.Puzzle
---@param settings gridpuzzle.TidyOptions
---@return gridpuzzle.Puzzle
---@return gridpuzzle.TidyReport
function tidy.puzzle(under, puzzle, settings)
  local deadline = clock.deadline(settings.max_seconds)
  local self = { rules = under, settings = settings, deadline = deadline, puzzle = puzzle }
  self.result = puzzle:solve(setmetatable(self, Tidier):bounds())
  self.states, self.limit = self.result.states, self.result.limit
  local walls, solution = inner_walls(puzzle, settings), puzzle.level.properties.solution
  local count = #walls
  self.best = walls[1] and self.result.moves and self:count(puzzle, self.result)
  if self.best and self.best.ways then
    self.intended = solution and intended.play(puzzles.open("tidy", puzzle), solution) and solution
    self:remove_all(walls)
  end
  local report = self.result --[[@as gridpuzzle.TidyReport]]
  report.walls, report.removed, report.states, report.limit =
    count, count - #walls, self.states, self.limit
  return self.puzzle, report
end

---The comments, with a new solution in place of one that `generate` noted and that no longer wins.
---@param comments string[]
---@param puzzle gridpuzzle.Puzzle
---@param moves string[]
---@return string[]
local function refreshed(comments, puzzle, moves)
  local copy = {}
  for index, comment in ipairs(comments) do
    local head, noted = comment:match "^(%d+ moves: )(.*)"
    local is_stale = noted and not intended.play(puzzles.open("tidy", puzzle), noted)
    copy[index] = is_stale and head == #moves .. " moves: " and head .. table.concat(moves, " ")
      or comment
  end
  return copy
end

---Why the rules take the option `floor` in place of none of a level's walls, if that is so.
---@param under gridpuzzle.Rules
---@param puzzle gridpuzzle.Puzzle
---@param settings gridpuzzle.TidyOptions
---@return string?
local function refusal_of_floor(under, puzzle, settings)
  local refusal
  for _, wall in ipairs(inner_walls(puzzle, settings)) do
    if wall.floor == settings.floor then
      local loaded, message = under:load(without(puzzle.level, wall))
      if loaded then return nil end
      refusal = ("%s cannot be the floor: %s"):format(quote(wall.floor), message)
    end
  end
  return refusal
end

---@param under gridpuzzle.Rules
---@param levels gridpuzzle.Level[]
---@param given? gridpuzzle.TidyOptions
---@return gridpuzzle.Level[]?
---@return gridpuzzle.TidyReport[]|string|nil reports_or_message
function tidy.pack(under, levels, given)
  options.argument("tidy", "the rules", under, rules.check)
  options.argument("tidy", "the levels", levels, pack.check)
  local settings, tidied, reports = options.check("tidy", given, OPTIONS), {}, {}
  for index, level in ipairs(levels) do
    local loaded, message = under:load(level)
    if loaded and settings.floor then message = refusal_of_floor(under, loaded, settings) end
    if message or not loaded then return nil, message end
    local puzzle, report = tidy.puzzle(under, loaded, settings)
    local old = type(level) == "table" and level or under:parse_pack(level --[[@as string]])[1]
    report.name, reports[index] = pack.name(old, index), report
    tidied[index] = {
      name = old.name,
      comments = old.comments
          and report.removed > 0
          and refreshed(old.comments, puzzle, report.moves)
        or old.comments,
      rows = puzzle.level.rows,
      under = old.under,
      properties = old.properties,
      above = old.above,
      below = old.below,
    }
  end
  return tidied, reports
end

return tidy
