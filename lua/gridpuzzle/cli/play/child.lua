-- What a worker does: it loads one version of the rules, and answers the server's requests.
local analyze = require "gridpuzzle.tools.analyze"
local channel = require "gridpuzzle.cli.play.channel"
local file = require "gridpuzzle.base.file"
local intended = require "gridpuzzle.tools.intended"
local json = require "gridpuzzle.base.json"
local merged = require("gridpuzzle.base.options").merged
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"
local rule_file = require "gridpuzzle.engine.rule_file"
local rules_module = require "gridpuzzle.engine.rules"
local uv = require "luv"
local watch = require "gridpuzzle.engine.watch"

local child = {}

local PIPE = 3
local POSITIONS_FOR_COUNTING = 2000000

local version ---@type gridpuzzle.Version
local rules ---@type gridpuzzle.Rules
local live
local is_heard = false

---Has every file that rules load go through `sources`, so that the server knows what to watch, and
---another worker can load this version again whatever the disk then holds.
---@param sources table<string, string|false>
local function keep_sources(sources)
  local read = file.read
  local function kept(path)
    if sources[path] then return sources[path] end
    local bytes, message = read(path)
    sources[path] = bytes or false
    return bytes, message
  end
  local function load_file(path, mode, ...)
    local source, message = rule_file.read(path)
    if not source then return nil, message end
    return load(source, "@" .. path, mode, ...)
  end
  rawset(file, "read", kept)
  rawset(_G, "loadfile", load_file)
  rawset(_G, "dofile", function(path) return assert(load_file(path))() end)
  table.insert(package.searchers, 2, function(name)
    if name:find "^gridpuzzle" and not name:find "^gridpuzzle%.rules%." then return nil end
    local path = package.searchpath(name, package.path)
    return path and assert(load_file(path)), path
  end)
end

---A live game tries many moves that nobody makes, so the terminal gets only what is printed while
---rules or a level load. The explanation of a move has the rest.
local function hush_moves()
  local print = print
  rawset(_G, "print", function(...)
    if is_heard then print(...) end
  end)
end

---The page names a level by the number of a version, a colon, and the whole level as JSON.
---@param id string
---@return gridpuzzle.Puzzle?
---@return string? message
local function find(id) return rules:load(json.decode(id:match ":(.*)")) end

---@type table<string, fun(request: table): table>
local ANSWERS = {}

function ANSWERS.load() return { palette = rules_module.paints(rules) } end

function ANSWERS.read(request)
  local levels, message = rules:parse_pack(request.bytes)
  return { levels = levels, error = message }
end

---The first level of a new pack: a short one that can be won, if the rules can make one.
function ANSWERS.begin(request)
  -- The tries decide, so that a busy machine gives the same level. The time is for slow rules.
  local order = { min_length = 2, max_length = 8, max_tries = 50, max_seconds = request.seconds }
  local _, made = pcall(require "gridpuzzle.tools.generate", rules, order)
  local level = made and made.levels and made.levels[1] ---@type any
  if not level then
    local row = rules_module.paints(rules).empty:rep(5)
    level = { rows = { "#######", "#" .. row .. "#", "#" .. row .. "#", "#######" } }
  end
  level.name = "First level"
  level.comments = nil
  return { bytes = assert(pack.format { level }) }
end

function ANSWERS.edit(request)
  local edit = require "gridpuzzle.cli.play.edit"
  local function read(bytes) return rules:parse_pack(bytes) end
  -- A reader may take a line of a pack for a whole board.
  local old = request.change.old or (read(request.bytes) or {})[1]
  local _, puzzle = pcall(rules.load, rules, old)
  local level = type(puzzle) == "table" and puzzle.level
  local is_reshaped = level and #table.concat(level.rows, "\n") ~= #table.concat(old.rows, "\n")
  if is_reshaped then return { error = edit.FOREIGN } end
  local edited, cause = edit.apply(request.bytes, request.change, read)
  return edited or { error = cause }
end

function ANSWERS.live(request)
  local function find_aloud(id)
    is_heard = true
    local puzzle, message = find(id)
    is_heard = false
    return puzzle, message
  end
  live = live or require("gridpuzzle.page.live").new(find_aloud, version.limits)
  return live:answer(request.asked)
end

---Explains the move after `moves`, and lists those that could follow all that were `played`.
function ANSWERS.explain(request)
  local asked = request.asked
  local puzzle = assert(find(asked.level))
  local states = { [0] = puzzle.start }
  for index, move in ipairs(asked.played) do
    states[index] = assert(puzzle:apply(states[index - 1], move))
  end
  local explanation = puzzle:explain(states[#asked.moves], asked.move) --[[@as table]]
  local game, state = puzzles.open("play", puzzle, states[#asked.played])
  explanation.next = not game:won(state) and game:attempts(state) or nil
  return explanation
end

---@class gridpuzzle.Verdict: gridpuzzle.Analysis
---@field status "solved"|"unsolvable"|"limit"|"invalid"|"error"
---@field message? string For the last two.
---@field rows? string[] The picture as the rules read it.
---@field has_costs? boolean
---@field is_hurried? boolean More time might tell more.

-- Counting takes no shortcuts, so it comes second, and only for a level that could be solved.
function ANSWERS.judge(request)
  -- A verdict serves every level that is like this one, so it must name no line of the file.
  request.level.line = nil
  request.level.column = nil
  local puzzle, message = rules:load(request.level)
  if not puzzle then return { status = "invalid", message = message } end
  local limits = merged(version.limits, { max_seconds = request.seconds })
  local verdict = intended.solve(puzzle, limits) --[[@as gridpuzzle.Verdict]]
  verdict.is_hurried = verdict.limit == "seconds"
  if verdict.status == "solved" then
    limits.max_states = limits.max_states or POSITIONS_FOR_COUNTING
    local analysis = analyze(puzzle, limits)
    verdict.difficulty = analysis.difficulty
    if analysis.complete then verdict.shortest_solutions = analysis.shortest_solutions end
    verdict.is_hurried = analysis.limit == "seconds"
  end
  local solution = puzzle.level.properties.solution
  local game = puzzles.open("play", puzzle)
  if solution then intended.check(verdict, game, solution) end
  verdict.has_costs = game.has_costs
  verdict.rows = puzzle.level.rows
  return verdict
end

---@param request table
---@return table
local function answer(request)
  is_heard = request.kind == "load"
  if not rules then
    local _ <close> = watch.call "the rule file"
    local loaded, message = rule_file.load(version.rules)
    rules = loaded or error(message, 0)
  end
  return ANSWERS[request.kind](request)
end

function child.serve()
  local pipe = assert(uv.new_pipe())
  pipe:open(PIPE)
  -- Ctrl-C reaches the server too, which then ends this process.
  local trap = assert(uv.new_signal())
  trap:start("sigint", function() end)
  trap:unref()
  channel.receive(pipe, function(request)
    if not version then
      version = request
      hush_moves()
      return keep_sources(version.sources)
    end
    local finished, result = pcall(answer, request)
    if not finished then result = { error = tostring(result) } end
    if request.kind == "load" then result.sources = version.sources end
    channel.send(pipe, result)
  end)
  uv.run()
end

return child
