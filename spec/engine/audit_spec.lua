-- Each ordinary mistake in a rule file is an error or leaves the answer right, and no right
-- style draws either an error or a warning.
local bytecode = require "gridpuzzle.engine.audit.bytecode"
local command = require "spec.support.command"
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local steps = require "spec.support.steps"

local CORRIDOR = "k@.D.E"

-- A rule file, mine.lua, whose line 2 is `before` and whose line 3 holds the changes.
local function source_of(base, changes, before)
  return ('local gp = require "gridpuzzle"\n%s\nreturn (%s):with { %s }'):format(
    before or "",
    base,
    changes
  )
end

local WALKER = table.concat({
  "gp.define {",
  'start = function(level) return select(2, level:find "@") end,',
  'moves = function() return { "L", "R" } end,',
  'apply = function(at, move, level) at = at + (move == "L" and -1 or 1) return level:at(1, at) and at end,',
  'won = function(at, level) return level:at(1, at) == "E" end }',
}, " ")

local function run(source)
  local globals = {}
  for name, value in pairs(_G) do
    globals[name] = value
  end
  return assert(load(source, "@mine.lua", "t", globals))()
end

local function walker(changes, before) return run(source_of(WALKER, changes, before)) end
local function marbles(changes, before) return run(source_of('gp.rules "marbles"', changes, before)) end

-- A walk in which stepping on k does `take`, and D lets through if `has`.
local function with_key(take, has)
  local apply = 'apply = function(at, move, level) at = at + (move == "L" and -1 or 1) '
    .. 'local char = level:at(1, at) if char == "k" then %s end '
    .. 'if char and (char ~= "D" or %s) then return at end end'
  return apply:format(take, has)
end

local function door(take, has)
  local cells = 'cells = { k = function() %s return "pass" end, '
    .. 'D = function() return %s and "pass" or "block" end }'
  return cells:format(take, has)
end

local function assert_warned(pattern, result)
  assert.equal(1, #(result.warnings or {}), table.concat(result.warnings or {}, "\n"))
  assert.matches("^mine.lua:3: .*" .. pattern, result.warnings[1])
end

local function assert_refused(pattern, ...)
  assert.matches("^mine.lua:3: .*" .. pattern, raised(...))
end

describe("under gp.define, a message names", function()
  local LONG = "k" .. ("."):rep(150) .. "@D.E"
  for name, case in pairs {
    ["a global as a flag"] = {
      with_key("has_key = true", "has_key"),
      "move 2 .*the global has_key",
    },
    ["an upvalue as a flag"] = { with_key("key = true", "key"), "the variable key", "local key" },
    ["a table of flags"] = {
      with_key("have.key = 1", "have.key"),
      "variable have",
      "local have = {}",
    },
    ["a count of keys"] = { with_key("keys = keys + 1", "keys > 0"), "keys", "local keys = 0" },
    ["a toggle"] = {
      with_key("open = not open", "open"),
      "apply is not pure",
      "local open",
      level = "k.@D.E",
    },
    ["a flag in a helper"] = {
      with_key("take()", "has()"),
      "the variable key",
      "local key local function take() key = true end local function has() return key end",
    },
    ["a flag that hides a solution"] = { with_key("key = 1", "key"), "two different", level = LONG },
    ["a flag that happens to do no harm"] = { with_key("key = 1", "key"), "key", level = "@k.D.E" },
    ["a changed grid"] = { with_key('level.grid[1][4] = "."', "false"), "change the level" },
    ["a flag on the level"] = { with_key("level.open = true", "level.open"), "change the level" },
    ["a flag that won reads"] = {
      with_key("key = true", "true") .. ", won = function(at) return key and at == 6 end",
      "won is not pure",
    },
    ["a flag that cost reads"] = {
      with_key("key = true", "true") .. ", cost = function() return key and 1 or 2 end",
      "cost is not pure",
    },
    ["chance"] = {
      'moves = function() return { "L", math.random(2) == 1 and "l" or "L!" } end, '
        .. "apply = function(at) return at < 30 and at + 1 end, won = function() return false end",
      "moves is not pure",
    },
    ["an apply with no return"] = {
      "apply = function(at) at = at + 1 end",
      "apply returns nothing",
    },
    ["an apply that only refuses"] = {
      'apply = function(at) if at > 5 then return nil, "far " .. at end at = at + 1 end',
      "apply returns nothing",
    },
    ["a won with no return"] = { "won = function(at) local _ = at == 6 end", "won returns nothing" },
    ["a won that only says no"] = {
      "won = function(at) if at == 6 then print() end if at > 7 then return false end end",
      "won returns nothing",
      "local function print() end",
    },
    ["a word for no"] = { 'won = function(at) return at == 6 and "yes" or "no" end', '"no"' },
    ["a word for a loss"] = {
      'won = function(at) return at == 1 and "Lost!" or at == 6 end',
      "Lost",
    },
    ["another word"] = { 'won = function(at) return at == 6 and "ja" or "nein" end', '"nein"' },
    ["a list of what is left"] = { "won = function() return {} end", "won returned a table" },
    ["a set of moves"] = { "moves = function() return { L = -1, R = 1 } end", "a set" },
    ["a hole"] = {
      'moves = function(at) return { at > 2 and "L" or nil, "R" } end',
      "hole",
      length = 4,
    },
    ["a hole far from the path"] = {
      'moves = function(at) return { [at == 1 and 3 or 2] = "L", "R" } end',
      "hole",
      length = 4,
    },
    ["a move twice"] = {
      'moves = function() return { "L", "R", "R" } end',
      '"R" twice',
      length = 4,
    },
    ["a high heuristic"] = {
      "heuristic = function(at) return 3 * (6 - at) end",
      "returned 3 where 1 is",
      length = 4,
    },
    ["a heuristic above the cost"] = {
      "heuristic = function(at) return 6 - at end, cost = function() return 0.5 end",
      "returned 1 where 0.5 is",
      length = 4,
    },
    ["a heuristic that gives up"] = {
      "heuristic = function(at) return at == 4 and math.huge or 0 end",
      "returned inf where 2 is",
      length = 4,
    },
    ["a heuristic that hides the short way"] = {
      "heuristic = function(at) return at == 2 and 9 or 0 end",
      "returned 9 where 1 is",
      level = "E.@...E",
      length = 2,
    },
    ["a false proof"] = {
      'unsolvable = function() return "no" end',
      "a position that can be won",
      length = 4,
    },
  } do
    it(name, function()
      local puzzle = assert(walker(case[1], case[3]):load(case.level or CORRIDOR))
      if not case.length then return assert_refused(case[2], puzzle.solve, puzzle) end
      local result = puzzle:solve()
      assert_warned(case[2], result)
      assert.equal(case.length, result.length)
    end)
  end

  it("a mistake to slices and the iterator too", function()
    local function puzzle() return walker(with_key("key = true", "key")):load(CORRIDOR) end
    assert_refused("global key", function() steps.result(puzzle():steps()) end)
    local search <close> = puzzle():search()
    assert_refused("global key", function()
      repeat
      until search:run(0)
    end)
  end)

  it("a mistake again in later results, though its flag is then set from the start", function()
    local rules = walker(with_key("key = true", "key"))
    assert.equal(raised(rules.solve, rules, CORRIDOR), raised(rules.solve, rules, "@.D.E"))
    assert.is_nil(rules:with({ apply = function(at) return at + 1 end }):solve(CORRIDOR).warnings)
  end)

  it("a mistake that only a late level shows", function()
    local rules = walker(with_key("key = true", "key"))
    for _ = 1, 20 do
      assert.is_nil(rules:solve("@..E").warnings)
    end
    assert_refused("global key", rules.solve, rules, "k..@D.E")
  end)

  it("a flag that an earlier level set", function()
    local rules = walker(with_key("key = true", "key"))
    assert.equal(2, rules:solve("@kE").length)
    assert_refused("global key", rules.solve, rules, "@DE")
  end)

  it("what start keeps, once another level is loaded", function()
    local rules = walker(
      "start = function(level) goal = level.width return 1 end, won = function(at) return at == goal end",
      "local goal"
    )
    local far, near = rules:load "@....", rules:load "@."
    assert.equal(1, near:solve().length)
    assert_refused("variable goal", far.solve, far)
  end)

  it("what start keeps for the next level", function()
    local rules = walker(
      "start = function(level) goal = tonumber(level.properties.goal) or goal return 1 end, "
        .. "won = function(at) return at == goal end",
      "local goal = 3"
    )
    assert.equal(1, rules:solve("@..\ngoal: 2").length)
    assert_refused("variable goal", rules.solve, rules, "@..")
  end)

  it("a repeated move, which analyze counts once", function()
    local rules = walker 'moves = function() return { "L", "R", "R" } end'
    assert.equal(1, gp.analyze(rules:load(CORRIDOR)).shortest_solutions)
  end)
end)

describe("under gp.define, no warning is drawn by", function()
  local MEMO =
    "heuristic = function(at) memo[at] = memo[at] or math.abs(6 - at) return memo[at] end"
  for name, case in pairs {
    ["a memo"] = { MEMO, "local memo = {}" },
    ["a memo on the level"] = {
      with_key("", "(function() level.memo = level.memo or { at } return true end)()"),
    },
    ["a table made on first use"] = {
      "moves = function() list = list or { 'L', 'R' } return list end",
      "local list",
    },
    ["a counter"] = { with_key("calls = calls + 1", "true"), "calls = 0" },
    ["a scratch global"] = { "won = function(at) found = at == 6 return found end" },
    ["a variable that start sets"] = {
      "start = function(level) goal = level.width return 2 end, won = function(at) return at == goal end",
      "local goal",
    },
    ["states that number the entries of a table"] = {
      "start = function() return id(2) end, won = function(n) return all[n] == 6 end, "
        .. 'apply = function(n, move) return id(all[n] + (move == "L" and -1 or 1)) end',
      "local all, ids, count = {}, {}, 0 local function id(at) "
        .. "if not ids[at] then count = count + 1 all[count], ids[at] = at, count end return ids[at] end",
    },
    ["moves in any order"] = {
      'moves = function() return math.random(2) == 1 and { "L", "R" } or { "R", "L" } end',
    },
    ["a packed list"] = { 'moves = function() return table.pack("L", "R") end' },
    ["a list with named fields"] = { 'moves = function() return { "L", "R", L = -1, R = 1 } end' },
    ["a won that returns a match"] = {
      'won = function(at, level) return level:at(1, at):match "E" end',
    },
    ["a won that says yes"] = { 'won = function(at) return at == 6 and "yes" end' },
    ["a won that is silent until it is true"] = {
      "won = function(at) if at == 6 then return true end end",
    },
    ["an apply that is silent when it refuses"] = { with_key("", "true") },
    ["a heuristic that is exact but for rounding"] = {
      "cost = function() return 0.1 end, heuristic = function(at) return math.abs(6 - at) * 0.1 end",
    },
  } do
    it(name, function()
      local rules = walker(case[1], case[2])
      for _ = 1, 2 do
        local result = assert(rules:solve(CORRIDOR))
        assert.same({ 4 }, { result.length, result.warnings })
      end
    end)
  end

  it("a level that right rules cannot solve, or that is won already", function()
    local won = 'won = function(at, level) if level:at(1, at) == "E" then return "E" end end'
    for _, level in ipairs { "@D.E", "@", "@..." } do
      local result = walker(with_key("", "false") .. ", " .. won):solve(level)
      assert.same({ "unsolvable" }, { result.status, result.warnings })
    end
    local result = walker(won):solve(CORRIDOR, { from = 6 })
    assert.same({ 0 }, { result.length, result.warnings })
  end)

  it("a counter or a log, which have every call, under each kind of rules", function()
    local calls, log, file = 0, {}, io.tmpfile()
    local function count()
      calls = calls + 1
      table.insert(log, true)
      file:write "x"
    end
    local function counted(answer)
      return function()
        count()
        return answer
      end
    end
    walker(""):with({ won = counted(false) }):solve(CORRIDOR)
    marbles(""):with({ cells = { D = counted "pass" } }):solve "RDO#B"
    gp.rules("peg")
      :with({
        win = counted(false),
        setup = function(board, level)
          count()
          board:super(level)
        end,
      })
      :solve "oo."
    assert.is_true(calls > 20)
    assert.same({ calls, calls }, { file:seek(), #log })
    file:close()
  end)
end)

describe("under gp.pieces", function()
  local DOOR = "k.RD.O\n###B##"
  local function reading(read, write)
    local cells =
      'cells = { k = %s, D = function(_, flags, cell) return %s and "pass" or "block" end }'
    return cells:format(write or '{ set = "key" }', read)
  end

  for name, case in pairs {
    ["a misspelt flag"] = { reading "flags.kye", 'flag "kye" is read, .* mean "key"' },
    ["the nearest of several flags"] = {
      reading("flags.red_kye", '{ set = { "blue_key", "red_key", "red_door" } }'),
      'mean "red_key"',
    },
    ["a flag that is only cleared"] = {
      reading("flags.key", '{ clear = "key" }'),
      "no rule sets it$",
    },
    ["a mark read as a flag"] = {
      reading("flags.key", '{ mark = "key" }'),
      'only "k" cells get a mark',
    },
    ["a flag read as a mark"] = { reading "cell.key", 'mark "key" of "D" cells .* gives the level' },
    ["a counter that nothing adds to"] = {
      reading "flags.n > 0" .. ", counters = { n = 2 }",
      'counter "n"',
    },
    ["a flag that is drawn"] = {
      reading "flags.key" .. ', drawn = { D = function(flags) return flags.Key and "." end }',
      'flag "Key"',
    },
    ["a flag of a win function"] = {
      reading "flags.key" .. ", win = function(position) return position.flags.keys end",
      'flag "keys"',
    },
    ["a mark of a win function"] = {
      "win = function(position) return select(2, position:cell(1, 1)).lit end, " .. reading "true",
      'mark "lit"',
    },
    ["an upvalue as a flag"] = {
      door("key = true", "key"),
      'cells%["D"%] is not .*variable key',
      "local key",
    },
    ["a global as a flag"] = { door("key = true", "key"), "the global key" },
    ["a toggle"] = { door("open = not open", "open"), "the global open" },
    ["a count"] = { door("coins = coins + 1", "coins >= 3"), "coins", "local coins = 0" },
    ["chance"] = { door("", "math.random(2) == 1"), "is not pure" },
    ["a variable that the win reads"] = {
      door("key = true", "true") .. ', win = { gone = "red", when = function() return key end }',
      "win is not pure.*global key",
    },
    ["a win with no return"] = {
      door("", "true") .. ", win = function(p) p:find 'red' end",
      "win returns nothing",
    },
    ["a field of a position"] = {
      reading "true" .. ", win = function(p) return p.flgas end",
      'no field or method "flgas"',
    },
    ["a field of a piece"] = {
      reading "true" .. ", win = function(p) return p:pieces()[1].rwo == 1 end",
      'no "rwo"',
    },
    ["an assignment to a flag"] = {
      reading "true" .. ", win = function(p) p.flags.new = true end",
      'assign to "new"',
    },
    ["a word for no"] = {
      door("", "true") .. ', win = function() return "no" end',
      'win returned "no"',
    },
  } do
    it("an error names " .. name, function()
      math.randomseed(1)
      assert_refused(case[2], function() marbles(case[1], case[3]):solve(DOOR) end)
    end)
  end

  it("an error names a flag that the win wants unset", function()
    local rules =
      marbles(reading "flags.key" .. ', win = { gone = "red", flags = { kye = false } }')
    assert.matches('^the flag "kye" is read', raised(rules.solve, rules, DOOR))
  end)

  it("a variant may take away the key and leave the door", function()
    local result = marbles(reading "flags.key"):with({ cells = { k = "pass" } }):solve(DOOR)
    assert.same({ "unsolvable" }, { result.status, result.warnings })
  end)

  it("a constant that the program changes tells on the next level that is loaded", function()
    local action = "pass"
    local rules = marbles(""):with { cells = { D = function() return action end } }
    assert.equal("solved", rules:solve("RDO#B").status)
    action = "block"
    assert.equal("unsolvable", rules:solve("RDO#B").status)
  end)

  for name, case in pairs {
    ["a flag whose key this level lacks"] = { reading "flags.key" },
    ["a flag that only another kind sets"] = {
      reading(
        "flags.key",
        'function(piece) return { set = piece.kind == "blue" and "key" or nil } end'
      ),
    },
    ["a memo and a counter"] = {
      door("asked.k, calls = true, calls + 1", "true"),
      "asked, calls = {}, 0",
    },
    ["one function for two cells, of which it marks one"] = {
      "cells = { k = ice(true), D = ice(false) }",
      "local function ice(cracks) return function(_, _, cell) "
        .. 'return cell.cracked and "block" or { mark = cracks and "cracked" or nil } end end',
    },
    ["a win that looks for a mark on every cell"] = {
      reading("true", '{ mark = "lit" }')
        .. ", win = function(position) return select(2, position:cell(1, 2)).lit end",
    },
  } do
    it(
      "no warning is drawn by " .. name,
      function() assert.is_nil(assert(marbles(case[1], case[2]):solve "..RD.O\n###B##").warnings) end
    )
  end
end)

describe("a level that is plainly unsolvable", function()
  local function reason_of(rules, level)
    local result = assert(rules:solve(level, { max_states = 10000 }))
    assert.is_nil(result.warnings)
    return result.status == "unsolvable" and result.reason or result.status
  end

  it("has no legal move", function()
    assert.equal("no move is legal at the start", reason_of(gp.rules "marbles", "R#O\n##B"))
    assert.equal("no move is legal at the start", reason_of(walker "", "@"))
    assert.is_nil(gp.rules("marbles"):solve("R.#O\n###B").reason)
  end)

  it("has more boxes than goals, under any variant", function()
    local sticky = gp.rules("sokoban"):with { cells = { ["~"] = "stop" } }
    assert.equal("3 box pieces, but 2 goals", reason_of(sticky, "@-$-$-$-..~"))
    assert.equal("solved", reason_of(sticky, "@$.."))
  end)

  it("is an odd permutation, just when a search finds no solution", function()
    local sliding, odd = gp.rules "sliding", 0
    local searching = sliding:with { unsolvable = false, heuristic = false }
    math.randomseed(1)
    for _, shape in ipairs { "(..)(..)", "(...)(...)", "(..)(..)(..)" } do
      for _ = 1, 12 do
        local tiles = {}
        for tile = 0, select(2, shape:gsub("%.", "")) - 1 do
          table.insert(tiles, math.random(tile + 1), tile)
        end
        local level = { rows = { table.concat(tiles):match(shape) } }
        local is_odd = reason_of(sliding, level) ~= "solved"
        assert.equal(is_odd and "unsolvable" or "solved", searching:solve(level).status)
        odd = odd + (is_odd and 1 or 0)
      end
    end
    assert.is_true(odd > 5 and odd < 31)
  end)

  it("is searched again once the rules of play have changed", function()
    local sliding = gp.rules "sliding"
    assert.matches("odd", reason_of(sliding:with { goal = "Sort.", heuristic = false }, "21\n30"))
    local first =
      sliding:with { win = function(board) return board:at(1, 1):is "1" end, heuristic = false }
    assert.equal("solved", reason_of(first, "21\n30"))
  end)

  it("may be known to a rule file for pieces, whose reason must be words", function()
    local rules = marbles "unsolvable = function(position) return position:at(1, 1) end"
    assert.equal("blue", reason_of(rules, "B.\nR#\n#O"))
    assert.equal("solved", reason_of(rules, "#B\n##\nRO"))
    assert.matches(
      "mine.lua:3: unsolvable returned true, not a reason",
      raised(function() marbles("unsolvable = function() return true end"):solve "RO\nB." end)
    )
  end)
end)

describe("the command", function()
  it("prints a warning once, and exits as it would have", function()
    local folder <close> = command.scratch()
    local rules =
      folder.write("mine.lua", source_of(WALKER, 'moves = function() return { "R", "R" } end'))
    local pack = (CORRIDOR .. "\n\n"):rep(3)
    for _, name in ipairs { "solve", "analyze", "merge", "html" } do
      local status, _, err = command.run({ name, "--rules", rules, "-" }, pack)
      assert.same(
        { 0, 1 },
        { status, select(2, err:gsub("warning: %S*mine.lua:3: moves returned", "")) },
        name
      )
    end
  end)

  it("refuses impure rules, even where only a whole map shows it", function()
    local folder <close> = command.scratch()
    local rules = folder.write("mine.lua", source_of(WALKER, with_key("key = true", "key")))
    for _, name in ipairs { "solve", "analyze", "export", "html" } do
      local level = (name == "solve" or name == "export") and CORRIDOR or "D.k..@E"
      local status, _, err = command.run({ name, "--rules", rules, "-" }, level)
      assert.matches("mine.lua:3: apply is not pure", err)
      assert.equal(2, status)
    end
  end)
end)

describe("a function is known never to return true", function()
  for body, never in pairs {
    [""] = true,
    ["a = b"] = true,
    ["if a then return end"] = true,
    ["if a then return nil end b()"] = true,
    ['if a then return false, a and "x" or b(1) end'] = true,
    ["local function f() return true end f()"] = true,
    ["return a"] = false,
    ["return a == b"] = false,
    ["return a and b or nil"] = false,
    ['return a and b or nil, "x"'] = false,
    ["return b()"] = false,
    ["return ..."] = false,
    ["local r if a then r = 1 end return r"] = false,
    ["local r = a if b then r = nil end return r"] = false,
    ["local r = a for _ = 1, b do r = nil end return r"] = false,
    ["local r local function f() r = 1 end f() return r"] = false,
    [("a = b + 1 "):rep(200) .. "return a"] = false,
  } do
    it(("%s: %s"):format(never and "in" or "not in", body:sub(-60)), function()
      local rule = load(("\n"):rep(300) .. "return function(a, b, ...) " .. body .. " end")()
      assert.equal(never, (bytecode.never_returns_true(rule)))
      rule = load("return function(a, b) " .. body:gsub("%.%.%.", "a") .. " end")()
      assert.equal(never, (bytecode.never_returns_true(rule)))
    end)
  end
end)
