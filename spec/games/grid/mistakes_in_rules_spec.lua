-- No ordinary mistake in a rule file may give a wrong answer in silence, nor a right one an alarm.
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local walker = require "spec.support.walker"

local CORRIDOR = "k@.D.E"

local function with_key(take, has)
  return ([[move = function(board)
    local had_key = board:has "k"
    board:super()
    if had_key and not board:has "k" then %s end
    if board:find("@").floor == "D" and not (%s) then return nil, "it is locked" end
  end,]]):format(take, has)
end

local function solve(fields, locals) return assert(walker(fields, locals):solve(CORRIDOR)) end

describe("a message under gp.grid", function()
  for _, case in ipairs {
    {
      "an upvalue as a flag",
      with_key("key = true", "key"),
      "not pure.* the variable key,",
      "key",
    },
    {
      "a global as a flag",
      with_key("has_key = true", "has_key"),
      "not pure.* the global has_key,",
    },
    {
      "a table's field as a flag",
      with_key("bag.key = 1", "bag.key"),
      "variable bag,",
      "bag = {}",
    },
    {
      "a changed level",
      with_key('level.grid[1][4] = "."', 'level.grid[1][4] == "."')
        .. "setup = function(_, given) level = given end",
      "not pure.* the level,",
      "level",
    },
    {
      "a win that returns nothing",
      'win = function(b) local _ = b:has "k" end',
      "returns nothing",
    },
    { "a win that returns a word", 'win = function() return "no" end', 'win returned "no"' },
    {
      "a win that returns a piece",
      "win = function(b) return b:at(1, 6):get() end",
      'returned "."',
    },
    { "a floor given to has", 'win = function(b) return b:has("@", "E") end', 'has: .*"E" too' },
    { "a floor given to find", 'win = function(b) return b:find("@", "E") end', 'find: .*"E" too' },
    {
      "a floor given to choose_cell",
      'move = function(b) b:choose_cell("@", "E"):set "." end',
      'choose_cell: .*"E" too',
    },
    {
      "two strings given to is",
      'win = function(b) return b:at(1, 6):is("k", "@") end',
      'is: .*"@" too; give all the pieces in one string',
    },
    {
      "a distance given to next",
      'move = function(b) b:find("@"):next("R", 2):set "@" end',
      "next: it goes one cell, not 2",
    },
    {
      "pieces given to last_free",
      'move = function(b) b:find("@"):last_free("R", "k"):set "@" end',
      'last_free: .*"k" too',
    },
    { "two moves of one name", 'move = function(b) b:super() b:name "go" end', 'both named "go"' },
  } do
    it(
      "names " .. case[1],
      function() assert.matches("^mine.lua:1: .*" .. case[3], raised(solve, case[2], case[4])) end
    )
  end

  it("follows from random numbers, whichever they are", function()
    for seed = 1, 20 do
      math.randomseed(seed)
      local fields =
        'move = function(b) b:super() if math.random(2) == 1 then return nil, "no" end end'
      assert.matches("move is not pure", raised(solve, fields))
    end
  end)

  it("names a rule that reads the whole board, and the answer is still right", function()
    local rules = gp.rules("peg"):with {
      steps = {
        survey = function(board)
          for _, cell in ipairs(board:cells()) do
            cell:is "o"
          end
        end,
      },
      move = function(board)
        board:run "survey"
        board:super()
      end,
    }
    local level = "ooooo\no.ooo\nooooo\noooo#"
    local result = assert(rules:solve(level, { max_memory = 1 << 20, max_states = 6000 }))
    assert.matches('_spec.lua:%d+: the step "survey" has more cases than fit', result.warnings[1])
    result.warnings = nil
    assert.same(gp.rules("peg"):solve(level, { max_states = 6000 }), result)
  end)

  it("names such a rule in a long search, however much memory there is #slow", function()
    local rules = walker [[variables = { a = 0, b = 0 },
      move = function(board)
        local a, b = board.a, board.b
        if board:choose(2) == 1 then board.a = a + 1 else board.b = b + 1 end
      end]]
    assert.is_nil(rules:solve("@E", { max_states = 1000 }).warnings)
    local result = rules:solve("@E", { max_states = 120000 })
    assert.matches("^mine.lua:2: move has a new case at nearly every", result.warnings[1])
  end)

  it("names a line that nearly sets a variable, for that level alone", function()
    local rules = walker "variables = { water = 1, waters = 2 }"
    assert.matches('"wtaer".* "water"', select(2, rules:solve "@E\nwtaer: 3"))
    assert.is_nil(rules:solve("@E\nwaters: 3\nauthor: me").warnings)
  end)
end)

describe("right rules under gp.grid", function()
  it("may be won by emptying the board, on every level", function()
    local rules = gp.grid {
      pieces = "@",
      move = function(board)
        local piece = board:find "@"
        local to = piece:next(board:choose { "L", "R", "U" })
        if to:is "." then return piece:move_to(to) end
        if piece.col == board.cols and piece:next "R" == to then piece:set "." end
      end,
      win = function(board) return not board:has "@" end,
    }
    for width = 1, 8 do
      assert.same({ "R", "R" }, assert(rules:solve(("."):rep(width) .. "@.")).moves)
    end
  end)

  for _, case in ipairs {
    { "as they stand", "", 4 },
    {
      "a variable as a flag",
      "variables = { key = false }," .. with_key("board.key = true", "board.key"),
      6,
    },
    { "a door that never opens", with_key("", "false") },
    {
      "a win that is true or nothing, and a heuristic that is a number or nothing",
      [[win = function(b) if b:at(1, 6):is "@" then return true end end,
      heuristic = function(_, cell, piece) if piece == "@" then return 6 - cell.col end end]],
      4,
    },
    { "a win that is a match", 'win = function(b) return b:find("@").floor:match "E" end', 4 },
    { "a win that is a cell", 'win = function(b) return b:at(1, 6):is "@" and b:find "@" end', 4 },
    { "a win that says why not", 'win = function(b) return b:at(1, 6):is "@", "not yet" end', 4 },
    {
      "pieces and headings that come from gsub",
      [[win = function(b)
        return b:has(("@x"):gsub("x", "")) and b:at(1, 5):next(("L"):gsub("L", "R")):is(("x"):gsub("x", "@"))
      end]],
      4,
    },
    {
      "a win that writes, which is undone",
      'win = function(b) local at = b:find "@" at:set "." return at.floor == "E" end',
      4,
    },
    { "a counter of calls", "move = function(b) calls = (calls or 0) + 1 b:super() end", 4 },
    {
      "a memo",
      'move = function(b) memo = memo or {} memo[b:find("@").col] = true b:super() end',
      4,
    },
    {
      "a step whose words its caller reads",
      [[steps = { why = function(b) return b:at(1, 1):is "@" and "too far" end },
      move = function(b) b:super() local why = b:run "why" if why then return nil, why end end]],
      4,
    },
    { "a count of the levels", "setup = function() loads = (loads or 0) + 1 end", 4 },
    { "an error that is caught at once", "move = function(b) pcall(error) b:super() end", 4 },
    { "a search of another level", 'move = function(b) walker:solve "@.E" b:super() end', 4 },
    { "a count that is a whole float", "move = function(b) b:choose(4 / 2) b:super() end", 4 },
    {
      "a choice among neighbours, of which two are outside",
      [[move = function(board)
        local from = board:find "@"
        local to = board:choose { from:next "U", from:next "D", from:next "R" }
        if not to:is "." then return nil, "a wall" end
        from:move_to(to)
      end]],
      4,
    },
  } do
    it("draw no warning: " .. case[1], function()
      local result = solve(case[2])
      assert.same(
        { case[3] and "solved" or "unsolvable", case[3] },
        { result.status, result.length }
      )
      assert.is_nil(result.warnings)
    end)
  end

  it(
    "may keep a level's data in an upvalue, though levels of one floor share their trees",
    function()
      local rules = walker(
        [[setup = function(_, level) goal = tonumber(level.properties.goal) end,
      win = function(board) return board:find("@").col == goal end]],
        "goal"
      )
      for _, goal in ipairs { 9, 3, 6, 9, 5, 4, 1 } do
        local result = assert(rules:solve(CORRIDOR .. "\ngoal: " .. goal))
        assert.same({ goal < 9 and math.abs(goal - 2) or nil }, { result.length, result.warnings })
      end
    end
  )

  it("may read a constant that the program changes between searches", function()
    local rules, globals = walker 'win = function(board) return board:find("@").col == goal end'
    for goal = 3, 6 do
      globals.goal = goal
      assert.equal(goal - 2, rules:solve(CORRIDOR).length)
    end
  end)

  it("have `flags` and `cell` in a position", function()
    local puzzle = assert(walker("variables = { key = false }"):load(CORRIDOR))
    local position = puzzle:position(puzzle.start)
    assert.same({ key = false }, position.flags)
    assert.same({ "D", {} }, { position:cell(1, 4) })
    assert.is_nil(position:cell(1, 7))
  end)

  it(
    "give a reason when no move changes anything",
    function()
      assert.equal(
        "no move is legal at the start",
        solve("move = function(b) b:choose(2) end").reason
      )
    end
  )
end)

describe("an error in a rule of gp.grid", function()
  it("keeps its file and line, from inside a step too", function()
    local fields = 'move = function(b) b:run "s" end,\nsteps = { s = function()\nerror "mine" end }'
    assert.equal("mine.lua:3: mine", raised(solve, fields))
  end)

  it(
    "is passed on as it is, if it is no string",
    function() assert.same({ code = 7 }, raised(solve, "win = function() error { code = 7 } end")) end
  )

  it("leaves the puzzle fit for use", function()
    local rules, globals = walker "move = function(b) b:super() assert(not broken) end"
    local puzzle = assert(rules:load(CORRIDOR))
    globals.broken = true
    assert.matches("assertion failed", raised(puzzle.solve, puzzle))
    globals.broken = false
    assert.equal(4, puzzle:solve().length)
  end)

  it("is none to ask `next` whether a table on the board is empty", function()
    local fields = [[variables = { todo = { "k" } },
      move = function(b) b:super() if b:find("@").col == 4 then b.todo = {} end end,
      win = function(b) return next(b.todo) == nil end]]
    assert.equal(2, solve(fields).length)
  end)

  -- In each of these, `b` is the board and `c` the player's cell.
  for statement, cause in pairs {
    ["return b.kye"] = 'the board has no method or variable "kye" %(variables: bag, key%)',
    ["b.kye = true"] = 'no method or variable "kye"',
    ["b.rows = 2"] = "the size of the board never changes",
    ['c.floor = "."'] = "a floor never changes",
    ["c.open = true"] = 'a cell takes no assignment to "open"',
    ["c.col = c.col + 1"] = 'a cell takes no assignment to "col"',
    ['return c.flor == "E"'] = 'a cell has no field or method "flor"',
    ['return "you drown"'] = 'move returned "you drown", .*return nil, "you drown"',
    ['return b:has "#"'] = 'has: "#" is a wall, which is no piece',
    ['b:choose_cell "k#"'] = 'choose_cell: "#" is a wall',
    ['b:each("#", "lonely")'] = 'each: "#" is a wall',
    ["return b:count { k = true }"] = "count: this is a set, not a list",
    ['return c:is { "@", k = true }'] = "is: this is a set",
    ["return c:is(b.bag)"] = "is: this is a set",
    ['c:connected("@", { L = true })'] = "connected: the headings must be a list",
    ["b.bag.gold = 1"] = "a table on the board cannot be changed",
    ["for _, gold in next, b.bag do b.key = gold + 1 end"] = "`next` cannot go through a table",
    ["b.key = print"] = "a function is no plain data",
    ["b.key = 0 / 0"] = "nan is no plain data",
    ["local t = {} t[1] = t b.key = t"] = "is in a cycle",
    ["b:choose { L = -1, R = 1 }"] = "choose: this is a set",
    ["b:choose(b.bag)"] = "choose: this is a set",
    ['b:choose { "L", nil, "R" }'] = "choose: the list has a hole at 2",
    ['b:choose { "L", "R", "R" }'] = 'choose: the list has "R" twice',
    ['b:choose "LR"'] = 'choose: the choices must be a list, or a count up to 65536, not "LR"',
    ["b:choose(1.5)"] = "not 1.5",
    ['b.find "@"'] = "find: self must be the board %(call methods with a colon%)",
    ['c.is "@"'] = "is: self must be .*colon",
    ["c.get()"] = "get: self must be .*colon",
    ["c.offset(1, 1)"] = "offset: self must be .*colon",
    ['c.next "L"'] = "next: self must be .*colon",
    ['return c:is "E"'] = 'is: "E" is a floor, which `cell.floor` tells',
    ['return b:has "z"'] = 'has: "z" is none of these rules\' pieces',
    ['return b:count "gem"'] = "a longer name goes in a list",
    ["return b:find()"] = "find: expected characters or a list of pieces, not nil",
    ["c:is(c)"] = "is: expected characters or a list of pieces",
    ['c:set "#"'] = 'set: "#" is a wall',
    ["c:set {}"] = "set: a piece is a string, a number or a boolean, not a table",
    ['c:next("U"):set "k"'] = "set: the cell outside the board can hold nothing",
    ['c:move_to(c:next "U")'] = "move_to: the cell outside the board can hold nothing",
    ['c:move_to "R"'] = 'move_to: the target must be a cell, not "R"',
    ['c:next "left"'] = 'next: a heading is L, R, U, D, UL, UR, DL or DR, not "left"',
    ["c:next()"] = "next: a heading .* not nil",
    ['c:offset(1, "R")'] = "offset: cols must be a whole number",
    ["b:at(1.5, 1)"] = "at: the row must be a whole number",
    ['c:connected("@", "LR")'] = "connected: the headings must be a list",
    ['b:cells "k"'] = 'cells: "k" is neither a floor nor a wall',
    ['b:named_cell "goal"'] = "named_cell: only `setup` can read the level",
    ['b:chain "@"'] = 'chain: "@" is not the head of a chain',
    ['b:run "jump"'] = 'run: these rules have no step "jump" %(steps: lonely%)',
    ['b:each("@", "lonely", print)'] = "a function is no plain data",
    ['b:run "lonely"'] = 'super: the step "lonely" replaces no other',
    ['b:name "a b"'] = "name: a move's name must be a string with no spaces",
    ["b:add_cost(1)"] = "add_cost: give the rules a `cost`",
  } do
    it("names the line and the cause of: " .. statement, function()
      local fields =
        [[move = function(b) local c = b:find "@" %s end, steps = { lonely = function(b)
        b:super() end }, variables = { key = false, bag = { gold = 0 } }]]
      assert.matches("^mine.lua:[12]: .*" .. cause, raised(solve, fields:format(statement)))
    end)
  end

  for fields, cause in pairs {
    ['win = function(b) return b:count "k" end'] = "win returned 1, not true or false",
    ["win = function(b) return b:choose(2) == 1 end"] = "choose: only a move can choose",
    ['setup = function(b) b:choose_cell "k" end'] = "choose_cell: only a move can choose",
    ['setup = function() return "no key" end'] = 'setup returned "no key", which nothing reads',
    ['move = function(b) b:run "s" end, steps = { s = function() return "wet" end }'] = '"s" returned "wet"',
    ['move = function(b) b:each("@", "s") end, steps = { s = function() return "wet" end }'] = '"wet"',
    ['move = function(b) return b:run "s" end, steps = { s = function() return "wet" end }'] = '"wet"',
    ["setup = function(b) b:named_cell() end"] = "named_cell: the key must be a string",
    ["unsolvable = function() return true end"] = "unsolvable returned true, not a reason",
    ['heuristic = function(b) return b:count "k" end'] = "may look only at what never changes",
    ["heuristic = function() return -1 end"] = "heuristic returned %-1, not a number, 0 or more",
    ['neighbour = function(_, c) return c:is "k" end'] = "may look only at what never changes",
    ['neighbour = function() return "R" end'] = 'neighbour returned "R", not a cell of this board',
    ["neighbour = function(_, c, heading) return c:next(heading) end"] = "neighbour seems never to end",
    ["cost = 1, move = function(b) b:add_cost(-1) end"] = "add_cost: the amount must be a finite",
  } do
    it(
      "names the line and the cause of: " .. fields,
      function() assert.matches("^mine.lua:1: .*" .. cause, raised(solve, fields)) end
    )
  end

  for name, case in pairs {
    chain = { "snake", ">@*", 'b:chain "@"', "head" },
    block = { "blocks", "A.\ngoal: 1 2", 'b:find("A"):block()', "col" },
  } do
    it("names a misspelt field of a " .. name .. ", and an assignment", function()
      local function slip(statement)
        local move =
          load(("local b = ... local it = %s %s"):format(case[3], statement), "=mine.lua")
        return raised(function() gp.rules(case[1]):with({ move = move }):solve(case[2]) end)
      end
      assert.matches(
        "^mine.lua:1: a " .. name .. ' has no field or method "knd"',
        slip "_ = it.knd"
      )
      assert.matches("^mine.lua:1: .* takes no assignment", slip(("it.%s = 1"):format(case[4])))
    end)
  end

  it("names a drawing that is not one character", function()
    local puzzle = assert(walker('draw = function() return "ab" end'):load(CORRIDOR))
    assert.equal(
      'mine.lua:1: draw returned "ab", not one character',
      raised(puzzle.draw, puzzle, puzzle.start)
    )
  end)

  it("names the line at which a rule does something else after the same answers", function()
    local fields = [[move = function(b)
      b:choose(2)
      calls = (calls or 0) + 1
      if b:has "k" then b:super() end
    end]]
    assert.equal(4, solve(fields).length)
    local impure = fields:gsub("b:choose", 'if calls then b:has "@" end b:choose')
    assert.matches("^mine.lua:2: move is not pure: it did something else", raised(solve, impure))
  end)

  it("is not to be caught by the rule that called the step", function()
    local fields =
      'steps = { s = function() error "mine" end }, move = function(b) pcall(b.run, b, "s") end'
    assert.matches("^mine.lua:1: .*rules must not catch errors", raised(solve, fields))
  end)
end)

describe("a board or a cell that is kept", function()
  local KEPT = "a board or a cell was kept past its move, or comes from another level"

  it("answers no question after its move", function()
    local rules, globals = walker 'move = function(b) board, cell = b, b:find "@" b:super() end'
    assert(rules:solve(CORRIDOR))
    local board, cell = globals.board, globals.cell
    for _, use in ipairs {
      function() board:find "@" end,
      function() board:choose(2) end,
      function() board:choose {} end,
      function() board:super() end,
      function() cell:is "@" end,
      function() cell:get() end,
      function() cell:set "k" end,
      function() cell:move_to(board:at(1, 1)) end,
    } do
      assert.matches("_spec.lua:%d+: " .. KEPT, raised(use))
    end
  end)

  it("makes the rule impure in the next move", function()
    local fields = [[move = function(b)
      player = player or b:find "@"
      local to = player:next(b:choose { "L", "R" })
      if to:is "." then player:move_to(to) end
    end]]
    assert.matches("^mine.lua:3: move is not pure.*keep no cell", raised(solve, fields))
  end)

  for use, cause in pairs {
    ['first:is "@"'] = KEPT,
    ["b:at(1, 1):move_to(first)"] = KEPT,
    ["b.spot = first"] = "from another level",
  } do
    it("is refused on another level: " .. use, function()
      local fields =
        "variables = { spot = false }, move = function(b) first = first or b:at(1, 1) %s end"
      local rules = walker(fields:format(use))
      assert(rules:solve(CORRIDOR))
      assert.matches("^mine.lua:1: .*" .. cause, raised(rules.solve, rules, "k@.E"))
    end)
  end
end)

describe("a rule that yields or searches", function()
  local OVERLAPPED = "mine.lua:1: move had not returned when its level was played on again"
  local YIELDS =
    'move = function(b) b:find "@" if coroutine.isyieldable() then coroutine.yield() end b:super() end'

  local function finish(resume)
    local result
    repeat
      result = resume()
    until result
    return result
  end

  local function suspended()
    local puzzle = assert(walker(YIELDS):load(CORRIDOR))
    local resume = coroutine.wrap(function() return puzzle:solve() end)
    assert.is_nil(resume())
    return puzzle, resume
  end

  it(
    "does no harm while nothing else plays on its level",
    function() assert.equal(4, finish(select(2, suspended())).length) end
  )

  it("fails if something has, and leaves the puzzle right", function()
    local puzzle, resume = suspended()
    assert.equal(4, puzzle:solve().length)
    assert.matches(OVERLAPPED, raised(finish, resume))
    assert.equal(4, puzzle:solve().length)
  end)

  for _, use in ipairs { "puzzle:solve()", "puzzle:won(puzzle.start)", "puzzle:moves(puzzle.start)" } do
    it("fails if it calls " .. use, function()
      local rules, globals = walker(
        ("move = function(b) if not busy then busy = true %s busy = false end b:super() end"):format(
          use
        )
      )
      globals.puzzle = assert(rules:load(CORRIDOR))
      assert.matches(OVERLAPPED, raised(globals.puzzle.solve, globals.puzzle))
    end)
  end
end)
