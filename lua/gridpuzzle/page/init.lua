-- One page on which a pack's levels can be played and their solutions watched.
local Actions = require "gridpuzzle.engine.scene.actions"
local clock = require "gridpuzzle.base.clock"
local digits = require "gridpuzzle.engine.scene.digits"
local document = require "gridpuzzle.page.document"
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
---@field max_playable? number A level with more positions gets its replay alone.
---@field playtest? boolean Leaves out hints, solutions and pars, and offers a play log.
---@field threads? integer

---What became of one level: its search's result, and more.
---@class gridpuzzle.PageReport: gridpuzzle.Side
---@field name string
---@field playable boolean
---@field too_large? "playable"|"states"|"memory"|"seconds" The limit that keeps it from play.

local page = {}

page.MAX_PLAYABLE = 200000

local OPTIONS = options.with_limits {
  title = options.typed "string",
  max_playable = options.count,
  playtest = options.typed "boolean",
  threads = search.THREADS,
}

---@param game gridpuzzle.Game
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Result
local function solve(game, settings)
  local running <close> = search.new(game, game.start, settings)
  while not running:run(0.1) do
    if settings.progress then settings.progress(running.states) end
  end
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
  local all <close> = map.new(game, game.start, setmetatable(bounds, { __index = settings }))
  if all.limit == "states" and bounds.max_states == most then return nil, "playable" end
  if all.limit then return nil, all.limit end
  local actions = Actions.new(game)
  local graph, costs = write_graph(game, all, actions, settings, deadline)
  return graph, graph and actions or "seconds", costs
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

---Tells levels apart by all that their rules read, and is the same in every release. It is FNV-1a.
---@param level gridpuzzle.LoadedLevel
---@return string
local function key_of(level)
  local lines = { table.concat(level.rows, "\n") }
  for _, entry in ipairs(level.under) do
    table.insert(lines, table.concat(entry, " "))
  end
  for _, name in ipairs(options.sorted_keys(level.properties)) do
    if name ~= "solution" then table.insert(lines, name .. ": " .. level.properties[name]) end
  end
  local hash = 0xcbf29ce484222325
  for char in table.concat(lines, "\n"):gmatch "." do
    hash = (hash ~ char:byte()) * 0x100000001b3
  end
  return ("%x"):format(hash)
end

---One level's data for `page.join`, unless it is invalid, and a report.
---@param under gridpuzzle.Rules
---@param level string|gridpuzzle.Level
---@param name string
---@param settings table Those of `gridpuzzle.PageOptions`, and perhaps `progress`.
---@return table? data
---@return gridpuzzle.PageReport
function page.level(under, level, name, settings)
  local puzzle, message = under:load(level)
  if not puzzle then
    return nil, { name = name, status = "invalid", message = message, states = 0, playable = false }
  end
  local game, deadline = puzzles.open("html", puzzle), clock.deadline(settings.max_seconds)
  local report = solve(game, settings) --[[@as gridpuzzle.PageReport]]
  local best = not settings.playtest and outlook.of_start(game, report) or nil
  local moves = best and best.moves
  -- The replay is written first, so that the graph takes only the time that is left over.
  local actions = Actions.new(game)
  local solution = moves and write_solution(game, actions, moves)
  local graph, outcome, costs = graph_of(game, settings, deadline)
  report.name, report.playable = puzzle.level.name or name, graph ~= nil
  if graph then
    actions = outcome --[[@as gridpuzzle.Actions]]
    solution = moves and write_solution(game, actions, moves)
  else
    report.too_large = outcome --[[@as any]]
  end
  local data = actions:level()
  data.name, data.graph, data.solution = report.name, graph, solution or nil
  data.key = key_of(puzzle.level)
  data.outlook = best
  data.costs = game.has_costs and (costs or {}) or nil
  return data, report
end

---@param levels table[] From `page.level`; one at least.
---@param settings { title: string?, playtest: boolean? }
---@return string
function page.join(levels, settings)
  local data =
    { title = settings.title or "Puzzles", playtest = settings.playtest, levels = levels }
  return document("page/assets/start.js", data)
end

---@param under gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param given? gridpuzzle.PageOptions
---@return string? html
---@return gridpuzzle.PageReport[]|string
function page.html(under, levels, given)
  options.argument("html", "the rules", under, rules.check)
  options.argument("html", "the levels", levels, pack.check)
  local settings, shown, reports = options.check("html", given, OPTIONS), {}, {}
  for index, level in ipairs(levels) do
    local name = ("levels[%d]"):format(index)
    options.argument("html", name, level, options.typed("string", "table"))
    shown[#shown + 1], reports[index] = page.level(under, level, pack.name(level, index), settings)
  end
  if not shown[1] then return nil, reports[1] and reports[1].message or "there are no levels" end
  return page.join(shown, settings), reports
end

return page
