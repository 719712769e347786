-- Tells levels that are the same but for a rotation or a mirror image.
--
-- No rules declare their symmetries, so the test is by behaviour. A level duplicates another if,
-- turned, it is the other up to a renaming of characters (which covers arrows, mirrors and the
-- letters of cars), the one's solution, turned, wins the other, and their whole graphs of moves
-- are alike. Only that last test sees what the other cells and the levels' properties do.
local characters = require("gridpuzzle.base.text").characters
local clock = require "gridpuzzle.base.clock"
local costs = require "gridpuzzle.engine.costs"
local lists = require "gridpuzzle.base.lists"
local map = require "gridpuzzle.engine.map"
local matches = require("gridpuzzle.base.text").matches
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"

---@class gridpuzzle.Turn
---@field flips_rows boolean
---@field flips_cols boolean
---@field transposes boolean

---@class gridpuzzle.KnownLevel
---@field level gridpuzzle.Level
---@field game gridpuzzle.Game Only while it is being compared, since a game is large.
---@field name string
---@field moves string[]
---@field skeleton string
---@field turns gridpuzzle.Turn[] Those that give its least skeleton.
---@field fingerprint? string|false False if a limit hides it.

---@class gridpuzzle.Duplicates
---@field private rules gridpuzzle.Rules
---@field private limits gridpuzzle.Settings On the map of a level.
---@field private suspects boolean Whether a level too large to map may count as a duplicate.
---@field private names table<string, string> By a level's text.
---The skeletons of levels too large to map. Their like are not tried, since they would be too.
---@field private too_large table<string, boolean>
---@field private groups table<string, gridpuzzle.KnownLevel[]> By what their levels share.
local Duplicates = {}
Duplicates.__index = Duplicates

-- What more levels than this share says nothing, as every sliding puzzle has the same skeleton.
local LARGEST_GROUP = 16
local MOST_STATES = 2000000

local TURNS = {}
for bits = 0, 7 do
  TURNS[bits + 1] =
    { flips_rows = bits & 1 ~= 0, flips_cols = bits & 2 ~= 0, transposes = bits & 4 ~= 0 }
end

---@param game gridpuzzle.Game
---@param state any
---@return string[][]
local function drawing_of(game, state)
  return lists.map(matches(game:draw(state) .. "\n", "([^\n]*)\n"), characters)
end

---The characters of a turned picture, in reading order, with a line break after each row.
---@param grid string[][]
---@param turn gridpuzzle.Turn
---@param chars? string[] A list to add them to.
---@return string[]
local function turned(grid, turn, chars)
  local rows, cols = #grid, 0
  for _, line in ipairs(grid) do
    cols = math.max(cols, #line)
  end
  chars = chars or {}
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

---The least of what some turns give, and the turns that give it.
---@param turns gridpuzzle.Turn[]
---@param describe fun(turn: gridpuzzle.Turn): string
---@return string
---@return gridpuzzle.Turn[]
local function least(turns, describe)
  local best, giving = nil, {}
  for _, turn in ipairs(turns) do
    local text = describe(turn)
    if not best or text < best then
      best, giving = text, {}
    end
    if text == best then giving[#giving + 1] = turn end
  end
  return best, --[[@as string]]
    giving
end

---A position as a turn shows it, and which of its cells have changed since the one before.
---@param game gridpuzzle.Game
---@param state any
---@param turn gridpuzzle.Turn
---@param before? { chars: string[] }
---@return { state: any, chars: string[], changed: string }
local function view(game, state, turn, before)
  local chars, changed = turned(drawing_of(game, state), turn), {}
  for index, char in ipairs(before and before.chars or {}) do
    if char ~= chars[index] then changed[#changed + 1] = index end
  end
  return { state = state, chars = chars, changed = table.concat(changed, " ") }
end

---Whether `game` is won by moves that look like the other's solution.
---@param game gridpuzzle.Game
---@param turn gridpuzzle.Turn
---@param other gridpuzzle.KnownLevel
---@param deadline number
---@return boolean
local function mimics(game, turn, other, deadline)
  local own, theirs =
    view(game, game.start, turn), view(other.game, other.game.start, other.turns[1])
  for _, move in ipairs(other.moves) do
    theirs = view(other.game, other.game:attempt(theirs.state, move), other.turns[1], theirs)
    local alike
    for _, attempt in ipairs(game:attempts(own.state)) do
      if clock.now() >= deadline then return false end
      local reached = game:attempt(own.state, attempt)
      alike = reached ~= nil and view(game, reached, turn, own)
      if alike and alike.changed == theirs.changed then break end
      alike = nil
    end
    if not alike then return false end
    own = alike
  end
  return game:won(own.state)
end

---@param level gridpuzzle.KnownLevel
---@param deadline number
---@return string|false
function Duplicates:fingerprint(level, deadline)
  if level.fingerprint ~= nil then return level.fingerprint end
  if self.too_large[level.skeleton] then return false end
  local bounds = setmetatable({ max_seconds = clock.left(deadline) }, { __index = self.limits })
  bounds.max_states = bounds.max_states or MOST_STATES
  local all <close> = map.audited(level.game, level.game.start, bounds)
  level.fingerprint = all:fingerprint(deadline) or false
  self.too_large[level.skeleton] = all.limit == "states" or all.limit == "memory"
  return level.fingerprint
end

---@param level gridpuzzle.KnownLevel
---@param other gridpuzzle.KnownLevel
---@param deadline number
---@return boolean
function Duplicates:plays_alike(level, other, deadline)
  local is_alike = false
  other.game = puzzles.open("merge", (assert(self.rules:load(other.level))))
  for _, turn in ipairs(level.turns) do
    if mimics(level.game, turn, other, deadline) then
      local own = self:fingerprint(level, deadline)
      if own or self.suspects then is_alike = own == self:fingerprint(other, deadline) end
      break
    end
  end
  other.game = nil
  return is_alike
end

---What a level shares with its duplicates: its skeleton and its length or cost, and mostly also its
---very characters, or what its solution makes of them.
---@param grid string[][]
---@param game gridpuzzle.Game
---@param solved gridpuzzle.Result
---@return string[] keys
---@return gridpuzzle.Turn[]
---@return string skeleton
local function keys_of(grid, game, solved)
  local skeleton, turns = least(TURNS, function(turn) return skeleton_of(turned(grid, turn)) end)
  local state = game.start
  for _, move in ipairs(solved.moves) do
    state = game:attempt(state, move)
  end
  local ending = drawing_of(game, state)
  local key = ("%s%.9g"):format(skeleton, costs.of(solved))
  return {
    key,
    key .. "=" .. least(turns, function(turn) return table.concat(turned(grid, turn)) end),
    key .. ">" .. least(
      turns,
      function(turn) return skeleton_of(turned(ending, turn, turned(grid, turn))) end
    ),
  },
    turns,
    skeleton
end

---Returns the name of an earlier level that this one duplicates, or else remembers it under `name`.
---@param puzzle gridpuzzle.Puzzle
---@param result gridpuzzle.Result Without a solution, only an exact copy counts.
---@param name string
---@param deadline? number What is not proved a duplicate by then is none.
---@return string?
function Duplicates:find_or_add(puzzle, result, name, deadline)
  local game, level = puzzles.open("merge", puzzle), puzzle.level
  local bare = { rows = level.rows, under = level.under, properties = level.properties }
  local text = pack.format { bare }
  if self.names[text] then return self.names[text] end
  if result.moves then
    local keys, turns, skeleton = keys_of(level.grid, game, result)
    local known = {
      level = bare,
      game = game,
      name = name,
      moves = result.moves,
      turns = turns,
      skeleton = skeleton,
    }
    local groups, tried = {}, {}
    for _, key in ipairs(keys) do
      self.groups[key] = self.groups[key] or {}
      if #self.groups[key] < LARGEST_GROUP then groups[#groups + 1] = self.groups[key] end
    end
    for _, group in ipairs(groups) do
      for _, other in ipairs(group) do
        if not tried[other] and self:plays_alike(known, other, deadline or math.huge) then
          return other.name
        end
        tried[other] = true
      end
    end
    known.game = nil
    for _, group in ipairs(groups) do
      group[#group + 1] = known
    end
  end
  if text then self.names[text] = name end
  return nil
end

---@param rules gridpuzzle.Rules
---@param limits gridpuzzle.Settings
---@param suspects boolean
---@return gridpuzzle.Duplicates
return function(rules, limits, suspects)
  local self =
    { rules = rules, limits = limits, suspects = suspects, names = {}, groups = {}, too_large = {} }
  return setmetatable(self, Duplicates)
end
