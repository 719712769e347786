-- Small uses of every public function, to be run under one fault or another.
--
-- `prepare()` makes what a use needs, and returns the use: a function that gives plain data, and
-- the same each time. `excuses(result, right)` says whether a result that is not the right one is
-- still true of a use that ran short of memory.
local gp = require "gridpuzzle"
local inputs = require "spec.support.inputs"
local levels = require "spec.support.faults.levels"
local options = require "gridpuzzle.base.options"
local same = require "spec.support.faults.same"

local scenarios = {}

local function is_limit(result) return result.status == "limit" and result.limit == "memory" end

-- The finder may still solve a level after the exact search has run out of memory.
local function is_cut_short(result, right)
  if is_limit(result) then return true end
  local has_seen_less = result.states and right.states and result.states < right.states
  return has_seen_less and result.status == right.status and result.length == right.length
end

local function add(name, prepare, excuses)
  scenarios[#scenarios + 1] = { name = name, prepare = prepare, excuses = excuses or is_cut_short }
end

local function add_call(name, entry, ...)
  local arguments = table.pack(...)
  local function use()
    local result, message = gp[entry](table.unpack(arguments, 1, arguments.n))
    return result or { message = message }
  end
  add(
    entry .. name,
    function() return use end,
    function(result) return is_limit(result) or (result.message or ""):find "^not enough memory" end
  )
end

-- The last step's result, with the drawings of that step and the second.
local function walk(...)
  local steps = {}
  for step in ... do
    steps[#steps + 1] = step
  end
  local result = steps[#steps].result
  result.drawings = { (steps[2] or steps[1]):draw(), steps[#steps]:draw() }
  return result
end

local function add_walk(name, entry, ...)
  local arguments = table.pack(...)
  local function use() return walk(gp[entry](table.unpack(arguments, 1, arguments.n))) end
  add(entry .. name, function() return use end)
end

local function as_utf16(text) return "\255\254" .. text:gsub("\n", "\r\n"):gsub(".", "%0\0") end

local SNAKE = { size = 4, apples = { { 1, 2 } }, walls = { { 4, 2 } }, turns = { { 1, "R" } } }
local WIDE_SNAKE = { size = 5000, apples = { { 1, 900 }, { 700, 999 } }, turns = { { 998, "R" } } }
local TILES = { size = 2, halves = { 1, 2, 2, 3, 2, 2 } }
local PRICED = { match = function(a, b) return a <= b end, cost = function(a, b) return a + b end }

local function bot(view)
  if view:apples()[1] and view:at(view:next "R") ~= "wall" then return "R" end
  return "D"
end

add_call("", "parse_snake", inputs.snake)
add_call(" of bad text", "parse_snake", "3\n2\n1 2\n1 2\n0\n")
add_call("", "solve_snake", inputs.snake)
add_call(" of UTF-16 with a heading", "solve_snake", as_utf16("Sample 1\n" .. inputs.snake))
add_call(" on a wide board", "solve_snake", WIDE_SNAKE, { grow = "always" })
add_call(" without end", "solve_snake", { size = 3 }, { wrap = true, tail_first = true })
add_call(" with a bot", "solve_snake", SNAKE, { steer = bot, max_moves = 9 })
add_walk("", "snake_steps", SNAKE)
add_walk(" with a bot", "snake_steps", SNAKE, { steer = bot })

add_call("", "parse_marbles", inputs.two_tilts)
add_call(" of bad text", "parse_marbles", "3 5\n#####\n#RR0#\n#####\n")
add_call("", "solve_marbles", inputs.two_ways)
add_call(" with no solution", "solve_marbles", { rows = { "BRO" } })
add_call(" past ten tilts", "solve_marbles", inputs.eleven_tilts)
add_walk("", "marbles_steps", inputs.two_tilts)
add_walk("", "marbles_replay", inputs.two_tilts, "RD")

add_call("", "parse_tiles", inputs.tiles)
add_call(" of bad text", "parse_tiles", "2\n1 2\n3\n")
add_call("", "solve_tiles", inputs.tiles)
add_call(" with costs", "solve_tiles", TILES, PRICED)
add_walk("", "tiles_steps", inputs.tiles)
add_walk(" with costs", "tiles_steps", TILES, PRICED)
add_walk("", "tiles_replay", TILES, { 1, 2, 3 })

add_call("", "parse_pack", levels.gadgets .. "\n" .. levels.atomix .. "\n1 1\nab\n")
add_call("", "format_pack", gp.parse_pack(levels.gadgets .. "\n" .. levels.atomix))
add("write_pack and read_pack", function()
  return function()
    local path = os.tmpname()
    local _ <close> = setmetatable({}, { __close = function() os.remove(path) end })
    assert(gp.write_pack(path, { { rows = { "RBO" } } }))
    return assert(gp.read_pack(path))
  end
end)

for _, case in ipairs {
  { "sokoban", "A set\nby me\n\nPorch\n#####\n#@$.#\n#####\nSolution: R\n" },
  { "rush_hour", "02 oooBAAoBooooxooo 17\nooooXXoooooooooo\n" },
  { "snake", "3\n1\n2 2\n0\n" },
  { "tiles", "2\n1 2\n2 3\n2 2\n" },
  { "sliding", "3\n1 2 3\n4 0 5\n7 8 6\n" },
} do
  local name, text = table.unpack(case)
  add("rules:parse_pack and rules:read_pack under " .. name, function()
    local rules = gp.rules(name):with {}
    return function()
      local path = os.tmpname()
      local _ <close> = setmetatable({}, { __close = function() os.remove(path) end })
      assert(gp.write_pack(path, assert(rules:parse_pack(text))))
      return assert(rules:read_pack(path))
    end
  end)
end

-- Rules keep their answers, so each use gets rules that have been asked nothing.
for _, name in ipairs(options.sorted_keys(levels)) do
  add("rules:solve under " .. name, function()
    local rules = gp.rules(name):with {}
    return function() return assert(rules:solve(levels[name])) end
  end)
end

local function counting_rules()
  return gp.pieces {
    move = "player",
    motion = "step",
    edge = "wrap",
    pieces = { P = "player" },
    counters = { coins = 2 },
    cells = {
      c = function(_, _, cell)
        return cell.taken and "pass" or { add = { coins = 1 }, mark = "taken" }
      end,
    },
    win = {
      flags = { coins = 2 },
      when = function(at) return at.flags.coins and at:at(1, 1) and at:cell(1, 2) end,
    },
  }
end

local function jug_rules()
  return gp.define {
    start = function() return { jugs = { 0, 0 }, note = "water", size = 2.5 } end,
    moves = function() return { "fill", "pour" } end,
    apply = function(state, move)
      local jugs = state.jugs
      state.jugs = move == "fill" and { 2, jugs[2] } or { 0, math.min(jugs[1] + jugs[2], 3) }
      return state
    end,
    won = function(state) return state.jugs[2] == 3 end,
  }
end

add("pieces, with every kind of field", function()
  local definition = {
    move = "piece",
    motion = "step",
    push = 2,
    edge = { "lose", reason = "it fell off" },
    pieces = { P = { "pawn", on = "c" }, R = "rock" },
    kinds = { rock = { moves = false, motion = "slide" } },
    cells = { c = { mark = { "seen" }, set = "begun" }, t = { teleport = "u" }, u = { turn = "D" } },
    leave = { u = { "stop", clear = "begun", unmark = "seen" } },
    count = { pawn = 1 },
    win = { cover = { c = "pawn" }, shape = { "P" }, flags = { "begun" }, marked = { c = "seen" } },
    looks = { P = { name = "pawn", color = "red" } },
    random_level = { size = { 3, 3 }, place = { R = { 0, 1 } } },
  }
  return function() return assert(gp.pieces(definition):solve "PRt\n.u.") end
end)
add("pieces", function()
  return function() return assert(counting_rules():solve "Pc.\n..c") end
end)
add("grid, with every kind of field", function()
  local definition = {
    pieces = "@ab",
    floors = "E",
    walls = "~",
    interchangeable = "ab",
    legend = { ["+"] = { "@", on = "E" } },
    count = { ["@"] = 1 },
    variables = { steps = 0, bag = { 0.5 } },
    wrap = true,
    cost = 1,
    setup = function(board) board.exit = board:cells("E")[1] end,
    steps = { turn = function(_, cell) return cell:is "ab" and cell:next "L" end },
    neighbour = function(board, cell, heading) return board:super(cell, heading) end,
    move = function(board)
      local from = board:find "@"
      local to = from:next(board:choose { "L", "R" })
      if not to:is "." then return nil, "the way is blocked" end
      from:move_to(to)
      board.steps, board.bag = board.steps + 1, { (board:each("ab", "turn")) }
      board:add_cost(board:count "ab")
    end,
    win = function(board) return board.exit:is "@" end,
    heuristic = function(_, cell, piece) return piece == "@" and cell.floor ~= "E" and 1 end,
    unsolvable = function(board) return not board.exit and "there is no exit" end,
    draw = function(board, cell) return board.steps > 9 and cell:is "@" and "!" end,
  }
  return function() return assert(gp.grid(definition):solve "@.E~a") end
end)

-- Its pieces multiply and take ever new values, so that keys, planes and walkers all grow.
add("grid, with layers and bonds", function()
  local definition = {
    pieces = "@$",
    layers = { "c" },
    bonds = true,
    move = function(board)
      local player = board:find "@"
      player:set "c"
      player:push(board:choose { "L", "R" })
      board:find("$"):join "R"
    end,
    win = function(board) return board:count("c", ".") == 3 end,
  }
  return function() return assert(gp.grid(definition):solve "@$$..c") end
end)

add("grid, outgrowing its room", function()
  local rules = gp.grid {
    pieces = "@",
    variables = { count = 0 },
    steps = {
      sow = function(board, cell, left)
        cell:set(board.count + left % 9)
        if left > 0 then board:run("sow", cell:next "R", left - 1) end
      end,
    },
    move = function(board)
      board.count = board.count + 9 * board:choose(2)
      board:run("sow", board:find ".", 11)
    end,
    win = function(board) return board.count > 40 end,
  }
  return function() return assert(rules:solve("@" .. ("."):rep(299))) end
end)
add("define", function()
  return function() return assert(jug_rules():solve()) end
end)
add("rules:with, and costs", function()
  local rules, costs = jug_rules(), { cost = function(_, move) return #move end }
  return function() return assert(rules:with(costs):solve()) end
end)

add("whole floats, and a proof past max_moves", function()
  local rules = gp.define {
    start = function() return { 1.0 } end,
    moves = function(state) return state[1] == 1 and { "2", "9" } or { "3" } end,
    apply = function(_, move) return { move + 0.0 } end,
    won = function(state) return state[1] == 9 end,
    cost = function(_, move) return tonumber(move) end,
  }
  return function() return assert(rules:solve(nil, { max_moves = 1 })) end
end)
add("a counter in a rule", function()
  return function()
    local calls = 0
    local rules = gp.rules("marbles"):with {
      cells = {
        k = function()
          calls = calls + 1
          return { set = "key" }
        end,
        D = function(_, flags) return flags.key and "pass" or "block" end,
      },
      win = function(position) return position:at(1, 1) and position:find "blue" == 2 end,
    }
    return assert(rules:solve "kRDO\n#B##")
  end
end)

local function is_true_analysis(result, right)
  return result.limit == "memory"
    and not result.complete
    and (result.status == "limit" or result.length == right.length and result.status == right.status)
    and result.reachable <= right.reachable
    and result.dead_ends <= right.dead_ends
    and result.shortest_solutions <= right.shortest_solutions
end

add("analyze with costs", function()
  local puzzle = assert(jug_rules():with({ cost = function(_, move) return #move / 10 end }):load())
  return function() return gp.analyze(puzzle) end
end, is_true_analysis)
add("merge of twins", function()
  local rules, twins = gp.rules "marbles", gp.parse_pack "R.O#B\n\nB#O.R"
  return function() return #gp.merge(rules, twins) end
end, function(result) return result == 2 end)

local function add_puzzle_uses(kind, load)
  local function add_use(name, use, excuses)
    add(("%s under %s"):format(name, kind), function()
      local puzzle = assert(load())
      return function() return use(puzzle) end
    end, excuses)
  end
  add_use("playing", function(puzzle)
    local moves = puzzle:moves(puzzle.start)
    local state = puzzle:apply(puzzle.start, moves[1])
    local pieces = kind ~= "define" and puzzle:position(state):pieces()
    return { moves, pieces, puzzle:won(state), puzzle:draw(state), puzzle:key(state) }
  end)
  add_use(
    "hint",
    function(puzzle) return { puzzle:hint(puzzle.start) } end,
    function(result) return same(result, { nil, "limit" }) end
  )
  add_use("search", function(puzzle)
    local search = puzzle:search()
    repeat
      local result = search:run(0)
    until result
    search:close()
    return search.result
  end)
  add_use(
    "explain",
    function(puzzle) return puzzle:explain(puzzle.start, puzzle:moves(puzzle.start)[1]) end
  )
  add_use("steps", function(puzzle) return walk(puzzle:steps()) end)
  add_use("replay", function(puzzle) return walk(puzzle:replay(puzzle:moves(puzzle.start))) end)
  if kind ~= "define" then -- which draws nothing here
    add_use("avoiding", function(puzzle) return puzzle:avoiding({ 1, 1 }):solve() end)
  end
  add_use(
    "analyze",
    function(puzzle) return gp.analyze(puzzle, { solutions = 2 }) end,
    is_true_analysis
  )
  add_use(
    "map",
    function(puzzle)
      local map <close> = gp.map(puzzle)
      local start = puzzle.start
      return {
        map.limit or false,
        { map:moves_left(start) },
        { map:hint(start) },
        { map:cost_left(start) },
        map:solutions(start)(),
      }
    end,
    function(result, right)
      return result[1] == "memory" and (result[2][2] == "limit" or same(result[2], right[2]))
    end
  )
  add_use(
    "dot",
    function(puzzle) return { gp.dot(puzzle) } end,
    function(result) return result[2] == "memory" and not result[1]:find "unsolvable" end
  )
end

add_puzzle_uses(
  "pieces",
  function() return gp.rules("sokoban"):load "#####\n# @ #\n# $.#\n#####" end
)
add_puzzle_uses("grid", function() return gp.rules("peg"):with({}):load "oo.o" end)
add_puzzle_uses("define", function() return jug_rules():load "jugs" end)

local function is_true_side(side, right)
  side.shortest_solutions = side.shortest_solutions or right.shortest_solutions
  return is_limit(side) or same(side, right)
end

add("compare", function()
  local marbles = gp.rules "marbles"
  local sticky = marbles:with { cells = { ["."] = "stop" } }
  return function() return gp.compare(marbles, sticky, { levels.marbles })[1] end
end, function(result, right)
  for _, change in ipairs(result.changes) do
    if not table.concat(right.changes, " "):find(change) then return false end
  end
  return is_true_side(result.before, right.before) and is_true_side(result.after, right.after)
end)

-- A duplicate is proved by a solution, so one may stay if there was no memory to find that.
add("merge", function()
  local pack = gp.parse_pack "BR.O\n\nO.RB\n"
  return function() return (assert(gp.merge(gp.rules "marbles", pack))) end
end, function(result, right) return #result == 2 and same(result[1], right[1]) end)

add("tidy", function()
  local pack = gp.parse_pack "R..O\n.#..\nB#.#\n"
  return function()
    local tidied, reports = assert(gp.tidy(gp.rules "marbles", pack))
    return { rows = tidied[1].rows, limit = reports[1].limit }
  end
end, function(result) return result.limit == "memory" end)

add("export", function()
  return function() return { (assert(gp.export(gp.rules "marbles", { levels.marbles }))) } end
end, function(result) return result[1]:find '"limit":"memory"' end)

add("html", function()
  return function()
    local page, reports = gp.html(gp.rules "marbles", { levels.marbles })
    return { page = page, report = reports[1] }
  end
end, function(result, right)
  local report = result.report
  return is_limit(report) or report.too_large == "memory" and same(report.moves, right.report.moves)
end)

local ORDER = { size = { 4, 5 }, length = 2, unique = true, max_tries = 3, seed = 2 }

add("generate", function()
  return function() return assert(gp.generate(gp.rules "marbles", ORDER)) end
end, function(result)
  if not result.levels[1] then return result.limit == "tries" end
  local analysis = gp.analyze(assert(gp.rules("marbles"):load(result.levels[1])))
  return analysis.length == 2 and analysis.shortest_solutions == 1
end)

-- Large enough for the tables to grow, and for a second thread to join in.
add("a search on two threads", function()
  local puzzle = assert(gp.rules("atomix"):load([[
    a......b
    ..#.....
    .....#..
    c#......
    ......#d
    ...#....
    e.......
    molecule: a.b.c.d.e
  ]]))
  return function() return puzzle:solve { threads = 2, max_states = 150000 } end
end)
scenarios[#scenarios].is_large = true

-- The finder, up to its first win and then on to a better one.
for _, case in ipairs {
  { "sokoban", "-----\n-$-$-\n@.-.-" },
  { "peg", "ooo.\no.oo\ngoal: 1 1" },
  { "spec/support/sorting.lua", "231" },
} do
  add("the finder under " .. case[1], function()
    local puzzle = assert(gp.rules(case[1]):with({}):load(case[2]))
    return function()
      local driver = puzzle.game:drive(puzzle.start, { finds = true })
      local status = driver and "running" or "memory"
      while status == "running" or status == "solved" do
        if status == "solved" then driver.handle:go_on() end
        driver:advance(0.02)
        status = driver.handle:status()
      end
      if driver then driver.handle:close() end
      if status == "memory" then return { status = "limit", limit = status } end
      local result = puzzle:solve { any = true }
      return { status = result.status, limit = result.limit, length = result.length }
    end
  end)
end

add("a search on two threads under grid", function()
  local puzzle = assert(gp.rules("peg"):with({}):load "ooooo\noo.oo\nooooo\nooooo")
  puzzle:solve { max_states = 20000 }
  return function() return puzzle:solve { threads = 2, max_states = 20000 } end
end)
scenarios[#scenarios].is_large = true

return scenarios
