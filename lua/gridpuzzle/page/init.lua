-- One page on which a pack's levels can be played and their solutions watched.
local Actions = require "gridpuzzle.engine.scene.actions"
local digits = require "gridpuzzle.engine.scene.digits"
local document = require "gridpuzzle.page.document"
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"
local write_graph = require "gridpuzzle.page.graph"

---@class gridpuzzle.PageOptions: gridpuzzle.Limits
---@field title? string
---@field max_playable? number A level with more positions gets its replay alone.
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
---@param actions gridpuzzle.Actions
---@param settings table
---@return string? graph
---@return string? limit
local function graph_of(game, actions, settings)
  local most = settings.max_playable or page.MAX_PLAYABLE
  local bounds = { max_states = math.min(most, settings.max_states or most), max_moves = math.huge }
  local all <close> = map.new(game, game.start, setmetatable(bounds, { __index = settings }))
  if all.limit == "states" and bounds.max_states == most then return nil, "playable" end
  if all.limit then return nil, all.limit end
  local graph = write_graph(game, all, actions, settings)
  return graph, not graph and "seconds" or nil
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
  local game, state = puzzles.open("html", puzzle)
  local report = solve(game, settings) --[[@as gridpuzzle.PageReport]]
  local actions = Actions.new(game)
  local graph, too_large = graph_of(game, actions, settings)
  if not graph then actions = Actions.new(game) end
  report.name, report.playable, report.too_large =
    puzzle.level.name or name, graph ~= nil, too_large
  local solution = {}
  for index, move in ipairs(report.moves or {}) do
    solution[index], state = actions:attempt(game, state, move)
  end
  local data = actions:level()
  data.name, data.graph, data.solution = report.name, graph, report.moves and digits.list(solution)
  data.limit, data.cost = report.limit, report.cost and ("%.14g"):format(report.cost)
  return data, report
end

---@param levels table[] From `page.level`; one at least.
---@param title? string
---@return string
function page.join(levels, title)
  return document("page/assets/pack.js", { title = title or "Puzzles", levels = levels })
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
  return page.join(shown, settings.title), reports
end

return page
