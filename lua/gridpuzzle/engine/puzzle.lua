-- One level under some rules: what a game needs to play it, and the ways to solve it.
local clock = require "gridpuzzle.base.clock"
local is_character = require("gridpuzzle.base.text").is_character
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.Puzzle
---@field start any The first state. States are values: no method changes one.
---@field level gridpuzzle.LoadedLevel
---@field package game gridpuzzle.Game
local Puzzle = { __name = "gridpuzzle.Puzzle" }
Puzzle.__index = Puzzle

local puzzle = {}

local IS_PUZZLE = options.instance(Puzzle)
local ANY_KIND = {} ---@type any
local STRING = options.typed "string"
local BOOLEAN = options.typed "boolean"
local SEARCH = search.with_options { any = BOOLEAN }
local HINT = options.with_limits { threads = search.THREADS, any = BOOLEAN }

---@param game gridpuzzle.Game
---@param loaded gridpuzzle.LoadedLevel
---@return gridpuzzle.Puzzle
function puzzle.new(game, loaded)
  return setmetatable({ game = game, level = loaded, start = game:check(game.start) }, Puzzle)
end

---The game behind a puzzle, and a checked copy of a state: its start, unless one is given.
---@param caller string
---@param of gridpuzzle.Puzzle
---@param state? any
---@return gridpuzzle.Game
---@return any state
function puzzle.open(caller, of, state)
  options.argument(caller, "the puzzle", of, IS_PUZZLE)
  if state == nil then state = of.game.start end
  local copy, cause = of.game:check(state)
  if copy == nil then options.misuse("%s: %s", caller, cause) end
  return of.game, copy
end

---As `open`, but a missing state is a mistake: most likely an illegal move that went unnoticed.
---@param caller string
---@param of gridpuzzle.Puzzle
---@param state any
---@return gridpuzzle.Game
---@return any state
local function open_at(caller, of, state)
  local game, copy = puzzle.open(caller, of, state)
  if state == nil then options.misuse("%s: the state is nil", caller) end
  return game, copy
end

---@param caller string
---@param of gridpuzzle.Puzzle
---@param given any
---@return gridpuzzle.Game
---@return any from
---@return gridpuzzle.Settings
local function open_search(caller, of, given)
  local settings = options.check(caller, given, SEARCH)
  local game, from = puzzle.open(caller, of, settings.from)
  return game, from, settings
end

---The legal moves.
---@param state any
---@return string[]
function Puzzle:moves(state)
  local game, at = open_at("moves", self, state)
  local legal = {}
  for _, move in ipairs(game:attempts(at)) do
    if game:attempt(at, move) ~= nil then legal[#legal + 1] = move end
  end
  return legal
end

---The state after one move, or nil and the reason why it is illegal or loses.
---@param state any
---@param move string
---@return any
---@return string? reason
function Puzzle:apply(state, move)
  local game, at = open_at("apply", self, state)
  options.argument("apply", "the move", move, STRING)
  return game:apply(at, move)
end

---@param state any
---@return boolean
function Puzzle:won(state)
  local game, at = open_at("won", self, state)
  return game:won(at)
end

---What the rules did in a move, and what `win` made of the position reached; as plain data.
---@param state any
---@param move? string With none, it explains whether the state itself is won.
---@return gridpuzzle.Explanation
function Puzzle:explain(state, move)
  local game, at = open_at("explain", self, state)
  if move ~= nil then options.argument("explain", "the move", move, STRING) end
  return require("gridpuzzle.engine.explain").move(game, at, move)
end

---A state as text.
---@param state any
---@return string
function Puzzle:draw(state)
  local game, at = open_at("draw", self, state)
  return game:draw(at)
end

---A string that is equal for two states just when they are the same position.
---@param state any
---@return string
function Puzzle:key(state)
  local game, at = open_at("key", self, state)
  return game:key(at)
end

---Where the pieces are, and the flags. States that are plain data have no position.
---@param state any
---@return gridpuzzle.Position|gridpuzzle.GridPosition
function Puzzle:position(state)
  local game, at = open_at("position", self, state)
  return game:position(at)
end

---Finds a shortest solution, or proves that there is none.
---@param given? gridpuzzle.SearchOptions
---@return gridpuzzle.Result
function Puzzle:solve(given) return search.solve(open_search("solve", self, given)) end

---A best move from `state` and the moves left with it, or nil and the search's status.
---A state that is won already gives nil and "solved".
---@param state any
---@param given? gridpuzzle.SolverOptions
---@return string? move
---@return integer|string left_or_status
---@return "limit"? doubt Given if a better move may exist.
function Puzzle:hint(state, given)
  local game, at = open_at("hint", self, state)
  local settings = options.check("hint", given, HINT)
  local deadline = clock.deadline(settings.max_seconds)
  local result = search.solve(game, at, settings)
  local unproved = result.best or result.shortest == false and result
  if unproved then return unproved.moves[1], unproved.length, "limit" end
  if not result.moves or result.length == 0 then return nil, result.status end
  if not game.has_costs then return result.moves[1], result.length end
  settings.max_seconds = clock.left(deadline)
  local solution = require("gridpuzzle.engine.map").for_hint(game, at, result, settings)
  return solution.moves[1], solution.length
end

---The search, not yet begun, to run in slices.
---@param given? gridpuzzle.SearchOptions
---@return gridpuzzle.Search
function Puzzle:search(given) return search.new(open_search("search", self, given)) end

---Iterates over what the search visits and rejects.
---@param given? gridpuzzle.SearchOptions
---@return fun(): gridpuzzle.Step?
---@return nil
---@return nil
---@return any closer Frees the search when the loop is left.
function Puzzle:steps(given)
  return require("gridpuzzle.engine.steps").of_search(open_search("steps", self, given))
end

---Iterates over the positions that a list of moves leads through.
---@param moves string[]|string A list, or one string: "LDR", or moves with spaces between.
---@param from? any The state to begin at.
---@return fun(): gridpuzzle.Step?
function Puzzle:replay(moves, from)
  local game, at = puzzle.open("replay", self, from)
  return require("gridpuzzle.engine.steps").of_replay("replay", game, at, moves)
end

---@param game gridpuzzle.Game
---@param what table
---@return integer[][]
local function cells_named(game, what)
  if is_character(what[1]) and what[2] == nil then return game:find_all(what[1]) end
  local rows, cols = game:size()
  options.argument("avoiding", "a row", what[1], options.integer(1, rows))
  options.argument("avoiding", "a column", what[2], options.integer(1, cols))
  return { { math.tointeger(what[1]), math.tointeger(what[2]) } }
end

---The same puzzle, in which it loses to enter any of these cells. Each is `{ row, col }`, or a
---character for all cells of it. With a `kind`, as in `{ "~", kind = "red" }`, it binds no other.
---@param ... string|{ [1]: integer|string, [2]: integer?, kind: string? }
---@return gridpuzzle.Puzzle
function Puzzle:avoiding(...)
  local game = puzzle.open("avoiding", self)
  local function is_kind(kind) return game:check_kind(kind) end
  local kinds = { ANY_KIND }
  local cells = { [ANY_KIND] = {} }
  for index = 1, select("#", ...) do
    local what = select(index, ...) ---@type any
    if is_character(what) then what = { what } end
    if type(what) ~= "table" then
      options.misuse("avoiding: expected a character or { row, col }, not %s", quote(what))
    end
    if what.kind ~= nil then options.argument("avoiding", "the kind", what.kind, is_kind) end
    local kind = what.kind or ANY_KIND
    if not cells[kind] then
      cells[kind] = {}
      table.insert(kinds, kind)
    end
    local found = cells_named(game, what)
    table.move(found, 1, #found, #cells[kind] + 1, cells[kind])
  end
  local avoiding = game
  for _, kind in ipairs(kinds) do
    avoiding = avoiding:avoiding(cells[kind], kind ~= ANY_KIND and kind or nil)
  end
  avoiding.audit = game.audit
  return puzzle.new(avoiding, self.level)
end

return puzzle
