-- The judge's marbles: the bundled rules on the piece engine, fed straight from the text.
local Game = require "gridpuzzle.games.pieces.game"
local compile = require "gridpuzzle.games.pieces.compile"
local goal = require "gridpuzzle.games.pieces.goal"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.classic.marbles"
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.MarblesOptions: gridpuzzle.Limits
---@field max_moves? number 10 unless given, as the judge has it.
---@field threads? integer

---@class gridpuzzle.MarblesStep: gridpuzzle.Step
---@field red? integer[] `{ row, col }`, until it has dropped.
---@field blue? integer[]
---@field from? { red: integer[], blue: integer[] } Where they were before the tilt.

local solver = {}

local JUDGES_TILTS = 10
local OPTIONS = options.with_limits { threads = search.THREADS }
local DEFAULTS = { max_moves = JUDGES_TILTS }

local spec = rules.prepared(require "gridpuzzle.rules.marbles")
local rulebook = compile(spec, { "#", ".", "B", "O", "R" }, { "blue", "red" })
local RED, BLUE = rulebook.kind_numbers.red, rulebook.kind_numbers.blue

---@param caller string
---@param given any
---@return gridpuzzle.Settings
local function settings_of(caller, given)
  if given == nil then return DEFAULTS end
  local settings = options.check(caller, given, OPTIONS)
  settings.max_moves = settings.max_moves or JUDGES_TILTS
  return settings
end

---@param caller string
---@param input string|gridpuzzle.MarblesLevel
---@return gridpuzzle.PieceGame?
---@return string? message
local function load(caller, input)
  local cells, message, cols = parse.flat(input, caller)
  if not cells then
    return nil, message --[[@as string]]
  end
  return Game.new {
    spec = spec,
    rulebook = rulebook,
    picture = cells,
    cols = cols --[[@as integer]],
    pieces = { RED, cells:find("R", 1, true) - 1, BLUE, cells:find("B", 1, true) - 1 },
    clauses = goal.gone(RED, #cells),
  }
end

---@param caller string
---@param input string|gridpuzzle.MarblesLevel
---@return gridpuzzle.PieceGame
---@return fun(step: table) adorn
local function load_for_steps(caller, input)
  local game, message = load(caller, input)
  if not game then options.misuse("%s: %s", caller, message) end
  ---@cast game -nil
  local function locate(state, into)
    local position = game:position(state)
    for _, kind in ipairs(rulebook.kinds) do
      local row, col = position:find(kind)
      into[kind] = row and { row, col }
    end
    return into
  end
  return game,
    function(step) locate(step.state, step).from = step.from and locate(step.from, {}) end
end

---@param input string|gridpuzzle.MarblesLevel
---@param given? gridpuzzle.MarblesOptions
---@return gridpuzzle.Result?
---@return string? message
function solver.solve(input, given)
  local settings = settings_of("solve_marbles", given)
  local game, message = load("solve_marbles", input)
  if not game then return nil, message end
  local _ <close> = game.board
  return search.solve(game, game.start, settings)
end

---@param input string|gridpuzzle.MarblesLevel
---@param given? gridpuzzle.MarblesOptions
---@return fun(): gridpuzzle.MarblesStep?
---@return nil
---@return nil
---@return any closer Frees the search when the loop is left.
function solver.steps(input, given)
  local settings = settings_of("marbles_steps", given)
  local game, adorn = load_for_steps("marbles_steps", input)
  return require("gridpuzzle.engine.steps").of_search(game, game.start, settings, adorn)
end

---@param input string|gridpuzzle.MarblesLevel
---@param moves string[]|string
---@return fun(): gridpuzzle.MarblesStep?
function solver.replay(input, moves)
  local game, adorn = load_for_steps("marbles_replay", input)
  return require("gridpuzzle.engine.steps").of_replay(
    "marbles_replay",
    game,
    game.start,
    moves,
    adorn
  )
end

return solver
