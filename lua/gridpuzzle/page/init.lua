-- One page on which a pack's levels can be played and their solutions watched.
local Actions = require "gridpuzzle.engine.scene.actions"
local Shipment = require "gridpuzzle.page.shipment"
local clock = require "gridpuzzle.base.clock"
local costs = require "gridpuzzle.engine.costs"
local digits = require "gridpuzzle.engine.scene.digits"
local document = require "gridpuzzle.page.document"
local level_key = require("gridpuzzle.input.level").key
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local outlook = require "gridpuzzle.page.outlook"
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"
local write_graph = require "gridpuzzle.page.graph"

---@class gridpuzzle.PageOptions: gridpuzzle.Limits
---@field title? string
---@field map? boolean Maps the levels, so that the page holds no rules.
---@field max_playable? number A mapped level with more positions gets its replay alone.
---@field playtest? boolean Leaves out hints, solutions and pars, and offers a play log.
---@field threads? integer

---What became of one level: its search's result, and more.
---@class gridpuzzle.PageReport: gridpuzzle.Side
---@field name string
---@field playable boolean
---@field mapped? string Why the page holds its positions and not its rules, unless that was asked.
---@field too_large? "playable"|"states"|"memory"|"seconds" The limit that keeps it from play.

local page = {}

page.MAX_PLAYABLE = 200000

local OPTIONS = options.with_limits {
  title = options.typed "string",
  map = options.typed "boolean",
  max_playable = options.count,
  playtest = options.typed "boolean",
  threads = search.THREADS,
}

---@param puzzle gridpuzzle.Puzzle
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Result
local function solve(puzzle, settings)
  local game = puzzles.open("html", puzzle)
  local own = outlook.intended(puzzle)
  local running <close> = search.new(game, game.start, settings)
  while not running:run(0.1) do
    if settings.progress then settings.progress(running.states) end
  end
  costs.offer(running.result, own)
  return running.result
end

---@param game gridpuzzle.Game
---@param settings table
---@param deadline number
---@return string? graph
---@return gridpuzzle.Actions|string actions_or_limit
---@return number[]? costs
local function graph_of(game, settings, deadline)
  local most = settings.max_playable or page.MAX_PLAYABLE
  local bounds = {
    max_states = math.min(most, settings.max_states or most),
    max_moves = math.huge,
    max_seconds = clock.left(deadline),
  }
  if bounds.max_seconds == 0 then return nil, "seconds" end
  local all <close> = map.audited(game, game.start, setmetatable(bounds, { __index = settings }))
  if all.limit == "states" and bounds.max_states == most then return nil, "playable" end
  if all.limit then return nil, all.limit end
  local actions = Actions.new(game)
  local graph, prices = write_graph(game, all, actions, settings, deadline)
  return graph, graph and actions or "seconds", prices
end

---@param game gridpuzzle.Game
---@param actions gridpuzzle.Actions
---@param moves string[]
---@return string
local function write_solution(game, actions, moves)
  local numbers, state = {}, game.start
  for index, move in ipairs(moves) do
    numbers[index], state = actions:attempt(game, state, move)
  end
  return digits.list(numbers)
end

---The FNV-1a hash of a level's key, which is the same in every release.
---@param level gridpuzzle.LoadedLevel
---@return string
local function key_of(level)
  local hash = 0xcbf29ce484222325
  for char in level_key(level):gmatch "." do
    hash = (hash ~ char:byte()) * 0x100000001b3
  end
  return ("%x"):format(hash)
end

---A level's data with all its positions if they fit, and its replay if it has a solution.
---@param game gridpuzzle.Game
---@param best? gridpuzzle.Outlook
---@param settings table
---@param deadline number
---@return table data
---@return string? too_large
local function mapped(game, best, settings, deadline)
  local moves = best and best.moves
  -- The replay is written first, so that the graph takes only the time that is left over.
  local actions = Actions.new(game)
  local solution = moves and write_solution(game, actions, moves)
  local graph, outcome, prices = graph_of(game, settings, deadline)
  if graph then
    actions = outcome --[[@as gridpuzzle.Actions]]
    solution = moves and write_solution(game, actions, moves)
  end
  local data = actions:level()
  data.graph = graph
  data.solution = solution
  data.costs = game.has_costs and (prices or {}) or nil
  if graph then return data end
  return data, outcome --[[@as string]]
end

---A page that is being made.
---@class gridpuzzle.Page
---@field under gridpuzzle.Rules
---@field settings table Those of `gridpuzzle.PageOptions`, and perhaps `progress`.
---@field shipment? gridpuzzle.Shipment
---@field obstacle? string Why there is no shipment.
---@field levels table[] The data of those that are valid.
---@field shipped? gridpuzzle.Shipped The rules, once a level needs them.
local Page = {}
Page.__index = Page

---@param under gridpuzzle.Rules
---@param settings table
---@return gridpuzzle.Page
function page.new(under, settings)
  local self = setmetatable({ under = under, settings = settings, levels = {} }, Page)
  if not settings.map then
    self.shipment, self.obstacle = Shipment.new(under)
  end
  return self
end

---@param level string|gridpuzzle.Level
---@param game gridpuzzle.Game
---@return table? data If the page is to run the rules for it.
---@return string? obstacle
function Page:ship(level, game)
  if not self.shipment then return nil, self.obstacle end
  local written = type(level) == "table" and level
    or self.under:parse_pack(level --[[@as string]])[1]
  local data, obstacle = self.shipment:level(written, game)
  if data then self.shipped = self.shipment.rules end
  return data, obstacle
end

---@param level string|gridpuzzle.Level
---@param name string
---@return gridpuzzle.PageReport
---@return table? data Unless it is invalid.
function Page:add(level, name)
  local settings = self.settings
  local puzzle, message = self.under:load(level)
  if not puzzle then
    return { name = name, status = "invalid", message = message, states = 0, playable = false }
  end
  local game = puzzles.open("html", puzzle)
  local deadline = clock.deadline(settings.max_seconds)
  local data, obstacle = self:ship(level, game)
  local report = { status = "unsearched", states = 0 } ---@type any
  if not (data and settings.playtest) then report = solve(puzzle, settings) end
  local best = not settings.playtest and outlook.of_result(report) or nil
  if not data then
    data, report.too_large = mapped(game, best, settings, deadline)
  end
  report.name = puzzle.level.name or name
  report.playable = not report.too_large
  report.mapped = obstacle
  data.name = report.name
  data.key = key_of(puzzle.level)
  data.outlook = best
  table.insert(self.levels, data)
  return report, data
end

---It must have a level.
---@return string
function Page:html()
  return document("page/assets/start.js", {
    title = self.settings.title or "Puzzles",
    playtest = self.settings.playtest,
    levels = self.levels,
    rules = self.shipped,
    engine = self.shipped and self.shipment.engine,
  })
end

---@param under gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param given? gridpuzzle.PageOptions
---@return string? html
---@return gridpuzzle.PageReport[]|string
function page.html(under, levels, given)
  options.argument("html", "the rules", under, rules.check)
  options.argument("html", "the levels", levels, pack.check)
  local made = page.new(under, options.check("html", given, OPTIONS))
  local reports = {}
  for index, level in ipairs(levels) do
    local name = ("levels[%d]"):format(index)
    options.argument("html", name, level, options.typed("string", "table"))
    reports[index] = made:add(level, pack.name(level, index))
  end
  if made.levels[1] then return made:html(), reports end
  return nil, reports[1] and reports[1].message or "there are no levels"
end

return page
