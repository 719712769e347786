-- Where no proof is in reach, a search still gives a solution, and a bound that is true.
local agree = require "spec.support.agree"
local command = require "spec.support.command"
local find_aims = require "gridpuzzle.games.grid.aims"
local gp = require "gridpuzzle"
local level = require "spec.support.picture"
local random_grid_rules = require "spec.reference.random_grid_rules"
local random_rules = require "spec.reference.random_rules"
local seeds = require "spec.support.seeds"
local steps = require "spec.support.steps"

local equal = agree.equal

local LITTLE_MEMORY = 3 << 20
local FIFTEEN = "EB0D\n3F61\nC942\n7A85"
local PEGS = level "ooooo ooooo oo.oo ooooo ooooo ooooo"
local STORE = level "--------- -$-$-$-$- --------- -.-#@#-.- --------- -.-----.-"

local function measure(solution) return solution.cost or solution.length end

local function assert_wins(puzzle, solution)
  equal(solution.length, #solution.moves, "the length")
  equal("solved", steps.result(puzzle:replay(solution.moves)).status, "the replay")
end

-- Lets the finder work alone, and checks each claim that it makes on the way.
local function check_finder(puzzle, exact)
  local game = puzzle.game
  local optimum = exact.status == "solved" and measure(exact) or math.huge
  local driver = assert(game:drive(game.start, { finds = true, max_states = 20000 }))
  local handle = driver.handle
  local best = math.huge
  repeat
    driver:advance(0.02)
    local status, _, win = handle:status()
    equal(true, handle:at_least() <= optimum + 1e-9, "%s is a lower bound", handle:at_least())
    if status == "solved" then
      local moves, cost = driver:solution(require("gridpuzzle.engine.relay").path(handle, win))
      assert_wins(puzzle, { moves = moves, length = #moves })
      best = math.min(best, cost or #moves)
      handle:go_on()
    elseif status == "exhausted" then
      equal(optimum < math.huge, best < math.huge, "an exhausted search has found a win")
    end
  until status ~= "running" and status ~= "solved"
  handle:close()
  equal(true, best >= optimum - 1e-9, "%s is no less than the optimum", best)
end

local function check_bounds(puzzle)
  local exact = puzzle:solve { max_states = 20000 }
  if exact.status == "limit" then return nil end
  check_finder(puzzle, exact)
  local any = puzzle:solve { any = true }
  equal(exact.status, any.status, "the status with any")
  if not exact.moves then return "unsolvable" end
  assert_wins(puzzle, any)
  equal(true, not any.shortest or measure(any) == measure(exact), "a proved solution is shortest")
  for _, limit in ipairs { { max_states = exact.states // 2 + 1 }, { max_moves = exact.length // 2 } } do
    local cut = puzzle:solve(limit)
    equal(true, (cut.at_least or 0) <= measure(exact), "at_least is a lower bound")
    equal(nil, cut.best, "the best of a bounded search")
  end
  return exact.length > 2 and "long" or nil
end

describe("at_least, the optimum and the best are in order", function()
  for _, theme in ipairs { "anything", "targets", "boxes", "crowds" } do
    it("under random rules for pieces: " .. theme, function()
      local tally = seeds(theme == "crowds" and 10 or 25, function(note)
        local definition, picture, source = random_rules[theme]()
        note(source)
        return check_bounds(assert(gp.pieces(definition):load(note(picture))))
      end)
      assert.is_true(tally.long > 0)
    end)
  end

  it("under random rules on a grid, with and without costs", function()
    local tally = seeds(40, function(note)
      local source, define, new_level =
        random_grid_rules(({ "plain", "chains", "blocks" })[math.random(3)])
      local definition, changes = define()
      local rules = gp.grid(definition):with(changes)
      note(source)
      if math.random(3) == 1 then rules = rules:with { cost = note(0.5) } end
      local picture = note(new_level())
      local puzzle = table.concat(picture.rows):find "@" and rules:load(picture)
      return puzzle and check_bounds(puzzle) or nil
    end)
    assert.is_true(tally.long > 0 and tally.unsolvable > 0)
  end)

  it("where the beams are cut", function()
    local tolls = gp.rules("sliding"):with {
      cost = 1,
      move = function(board)
        board:super()
        if board:find("0").row == 1 then board:add_cost(0.25) end
      end,
    }
    for _, rules in ipairs { gp.rules "sliding", tolls } do
      local puzzle = assert(rules:load "867\n254\n301")
      check_finder(puzzle, puzzle:solve())
    end
  end)
end)

-- Eight dials, each of which must be turned up to 3.
local dials = gp.define {
  start = function() return ("\0"):rep(8) end,
  moves = function() return { "1", "2", "3", "4", "5", "6", "7", "8" } end,
  apply = function(state, move)
    local values = { state:byte(1, -1) }
    local index = tonumber(move)
    values[index] = (values[index] + 1) % 8
    return string.char(table.unpack(values))
  end,
  won = function(state) return state == ("\3"):rep(8) end,
  heuristic = function(state)
    local sum = 0
    for _, value in ipairs { state:byte(1, -1) } do
      sum = sum + (3 - value) % 8
    end
    return sum / 2
  end,
}

local LARGE = {
  { "a heuristic", gp.rules("sliding"):with {}, FIFTEEN },
  { "a win that counts", gp.rules "peg", PEGS },
  { "pieces", gp.rules "sokoban", STORE },
  { "gp.define", dials, memory = 1 << 19 },
}

describe("a search that memory stops", function()
  for _, case in ipairs(LARGE) do
    it("has a bound and a solution, the same in any slices, under " .. case[1], function()
      local puzzle = assert(case[2]:load(case[3]))
      local options = { max_memory = case.memory or LITTLE_MEMORY }
      local result = puzzle:solve(options)
      assert.same({ "limit", "memory" }, { result.status, result.limit })
      assert_wins(puzzle, result.best)
      assert.is_true(result.at_least > 1 and result.at_least < result.best.length)
      local sliced <close> = puzzle:search(options)
      repeat
      until sliced:run(0)
      assert.same(result.best, sliced.result.best)
    end)
  end

  it("gives a hint, and does not call it the best", function()
    local puzzle = assert(gp.rules("peg"):load(PEGS))
    local move, left, doubt = puzzle:hint(puzzle.start, { max_memory = LITTLE_MEMORY })
    assert.truthy(puzzle:apply(puzzle.start, move))
    assert.same({ 28, "limit" }, { left, doubt })
  end)

  it("is solved when the two bounds meet #slow", function()
    local cleared = gp.rules("peg"):with {
      move = function(board)
        if board:count "o" > 1 then return board:super() end
        board:choose_cell("o"):set "."
      end,
      win = function(board) return not board:has "o" end,
      heuristic = function() return 1 end,
    }
    local picture = level "oooooo o.oooo oooooo oooooo oooooo oooooo"
    assert.equal("limit", cleared:solve(picture, { max_states = 100000 }).status)
    local result = cleared:solve(picture, { max_memory = 4 * LITTLE_MEMORY, max_seconds = 3600 })
    assert.same({ "solved", 35 }, { result.status, result.length })
  end)

  it("ends its steps with the same result", function()
    local puzzle = assert(gp.rules("sliding"):load(FIFTEEN))
    local options = { any = true }
    assert.same(puzzle:solve(options), steps.result(puzzle:steps(options)))
  end)
end)

describe("any", function()
  for _, case in ipairs(LARGE) do
    it("stops at a first solution, and does not call it shortest, under " .. case[1], function()
      local puzzle = assert(case[2]:load(case[3]))
      local result = puzzle:solve { any = true }
      assert.same({ "solved", false }, { result.status, result.shortest })
      assert_wins(puzzle, result)
    end)
  end

  it("proves a small level's solution shortest, or that there is none", function()
    local peg = gp.rules "peg"
    assert.is_true(peg:solve("oo.o", { any = true }).shortest)
    assert.is_true(peg:solve("o", { any = true }).shortest)
    assert.equal("unsolvable", peg:solve("oo..o", { any = true }).status)
  end)

  it("keeps to a limit on moves", function()
    local result = gp.rules("sliding"):solve("867\n254\n301", { any = true, max_moves = 30 })
    assert.same({ "limit", "moves", 31 }, { result.status, result.limit, result.at_least })
  end)

  it("asks a win function of gp.pieces", function()
    local corner = gp.rules("sokoban")
      :with { win = function(position) return position:at(1, 1) == "box" end }
    local puzzle = assert(corner:load(STORE))
    assert_wins(puzzle, puzzle:solve { any = true })
  end)

  it("finds the same on any number of threads #threads", function()
    local puzzle = assert(gp.rules("peg"):load(level "oooooo o.oooo oooooo oooooo oooooo oooooo"))
    assert.same(puzzle:solve { any = true, threads = 1 }, puzzle:solve { any = true, threads = 3 })
  end)
end)

describe("what a win function wants", function()
  local function aims_of(win, picture)
    local rules = gp.grid {
      pieces = "@$",
      floors = "E",
      steps = { is_astray = function(_, cell) return cell.floor ~= "E" end },
      move = function() end,
      win = win,
    }
    local game = assert(rules:load(picture)).game
    local described = {}
    for index, aim in ipairs(find_aims(game.world, game.start, function() end)) do
      aim.has = nil
      described[index] = aim
    end
    return described
  end

  it("is found from its questions", function()
    local function at_exit(board) return board:find("@").floor == "E" end
    local function stored(board) return not board:each("$", "is_astray") end
    local function cleared(board) return board:count "$" == 1 and board:at(1, 4):is "$" end
    local function vacated(board) return board:at(1, 1):is "." end
    assert.same({ { homes = { 1, 3 } } }, aims_of(at_exit, "@E.E"))
    assert.same({ { homes = { 2, 3 } } }, aims_of(stored, "$$EE"))
    assert.same({ { surplus = 1 }, { target = 3 } }, aims_of(cleared, "$$$."))
    assert.same({ { vacant = 0 } }, aims_of(vacated, "@."))
  end)

  it("is nothing if no position wins, or the function fails on those that are made up", function()
    assert.same({}, aims_of(function(board) return board:has "@" and false end, "@."))
    local function fussy(board) return board:find("@").col == 2 and error "impossible" end
    assert.same({}, aims_of(fussy, "@.#E"))
  end)

  it("leads a knight across a large board", function()
    local rows = { "N" .. ("."):rep(23) }
    for row = 2, 23 do
      rows[row] = ("."):rep(24)
    end
    rows[24] = "M" .. ("."):rep(21) .. "EF"
    local knights = gp.grid {
      pieces = "NM",
      floors = "EF",
      move = function(board)
        local from = board:choose_cell "NM"
        local rows_down = board:choose { -2, -1, 1, 2 }
        local to = from:offset(rows_down, board:choose { -1, 1 } * (3 - math.abs(rows_down)))
        if not to:is "." then return nil, "blocked" end
        from:move_to(to)
      end,
      win = function(board) return board:find("N").floor == "F" and board:find("M").floor == "E" end,
    }
    local result = knights:solve({ rows = rows }, { any = true })
    assert.equal(16 + 12, result.length)
    assert.is_true(result.states < 30000)
  end)
end)

describe("gridpuzzle solve", function()
  it("shows both bounds and the best solution", function()
    local status, out = command.run(
      { "solve", "--rules", "peg", "--max-memory", "3M", "-" },
      table.concat(PEGS.rows, "\n")
    )
    assert.equal(3, status)
    assert.matches("%d+ to 28 moves.* %d,%d:[LRUD] ", out)
  end)
end)
