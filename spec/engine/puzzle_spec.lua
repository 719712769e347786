-- What a game asks of a puzzle.
local gp = require "gridpuzzle"
local steps = require "spec.support.steps"

local SORTING = "spec/support/sorting.lua"

local function load(rules, text) return assert(gp.rules(rules):load(text)) end

local function after(puzzle, moves) return steps.collect(puzzle:replay(moves))[#moves].state end

describe("derived rules", function()
  local marbles = gp.rules "marbles"

  it("merge entries, replace other fields, and leave their base alone", function()
    local sticky = marbles:with { cells = { ["~"] = "stop" }, win = { gone = { "red" } } }
    assert.same({ "R", "R" }, sticky:solve("R~O#B").moves)
    assert.is_nil((marbles:load "R~O#B"))
    assert.is_nil((sticky:with({ cells = { ["~"] = false } }):load "R~O#B"))
  end)

  it("do not follow later changes to the table that they were given", function()
    local changes = { cells = { ["~"] = { "stop" } }, kinds = { red = {} }, win = { gone = "red" } }
    local sticky = marbles:with(changes)
    changes.cells["~"][1], changes.kinds.red.moves, changes.win.gone = "block", false, "blue"
    assert.equal(2, sticky:solve("R~O#B").length)
    assert.equal(2, sticky:with({}):solve("R~O#B").length)
  end)

  it("may use any character", function()
    local rules =
      marbles:with { pieces = { R = false, ["●"] = "red" }, cells = { ["≈"] = "stop" } }
    local puzzle = assert(rules:load "●≈O#B")
    assert.equal(".●O#B", puzzle:draw(puzzle:apply(puzzle.start, "R")))
    assert.equal("●≈O#B", puzzle:draw(puzzle.start))
  end)
end)

describe("apply", function()
  for _, case in ipairs {
    { "marbles", "R.#BO", "L", "nothing moves" },
    { "marbles", "R.#BO", "R", "blue fell" },
    { "marbles", "R.#BO", "1,1:R", "a move is L, R, U or D" },
    { "gadgets", "R*#B#O", "R", "red hit a mine" },
    { "gadgets", "R11#B#O", "L", "nothing moves" },
    { "gadgets", "1R1#B#O", "R", "a piece would slide for ever" },
    { "lunar_lockout", "X.h", "1,1:L", "no robot would stop it" },
    { "lunar_lockout", "X.h", "1,2:L", "no piece is on 1,2" },
    { "lunar_lockout", "X.h", "R", "a move is ROW,COLUMN:HEADING, such as 2,5:L" },
    { "rush_hour", "AA.", "1,1:R2", "there is no such move here" },
    { SORTING, "BA", "2", "there is no such move here" },
  } do
    it(("says why %s fails on %s"):format(case[3], case[2]), function()
      local puzzle = load(case[1], case[2])
      assert.same({ nil, case[4] }, { puzzle:apply(puzzle.start, case[3]) })
    end)
  end

  it("raises on what is no state of the puzzle, or no move", function()
    local puzzle = load("marbles", "R.#BO")
    for _, state in ipairs { "R.#BO", 7, {}, ("\255"):rep(#puzzle.start), ("\0"):rep(#puzzle.start) } do
      assert.error_matches(function() puzzle:apply(state, "L") end, "not a state of this puzzle")
    end
    assert.error_matches(
      function() puzzle:won(puzzle:apply(puzzle.start, "L")) end,
      "the state is nil"
    )
    assert.error_matches(function() puzzle:apply(puzzle.start, 1) end, "the move must be a string")
    assert.error_matches(function() puzzle.moves(puzzle.start) end, "with a colon")
  end)
end)

describe("draw", function()
  for _, case in ipairs {
    { "gadgets", "RxkD.\n##B#O", { "R" }, ".#..R\n##B#O" },
    { "sokoban", "@$. .$", { "R" }, " @* .$" },
    { "atomix", "H.O\n...\nmolecule: HO", { "1,3:D" }, "H..\n..O" },
    { "ricochet", "+#+#+#+\n#R .#r#\n+#+ +#+", { "1,1:R" }, "+#+#+#+\n#. R#r#\n+#+ +#+" },
    { "rush_hour", "AA.B\n...B\n....", { "1,4:D1" }, "AA..\n...B\n...B" },
    { "sliding", "12\n03", { "1,1:D" }, "02\n13" },
    { SORTING, "CBA", { "2" }, "CAB" },
  } do
    it("uses the legend of " .. case[1], function()
      local puzzle = load(case[1], case[2])
      assert.equal(case[2]:gsub("\nmolecule.*", ""), puzzle:draw(puzzle.start))
      assert.equal(case[4], puzzle:draw(after(puzzle, case[3])))
    end)
  end

  it("names a rule that draws nonsense", function()
    local rules = gp.rules("marbles"):with { drawn = { O = function() return "hole" end } }
    local puzzle = assert(rules:load "ROB")
    assert.error_matches(
      function() puzzle:draw(puzzle.start) end,
      'drawn%["O"%] returned "hole", not one'
    )
  end)
end)

describe("position", function()
  local puzzle = load("gadgets", "Rxk.\nB##O")

  it("tells where the pieces are, and the flags", function()
    local position = puzzle:position(after(puzzle, { "R" }))
    assert.same({ 1, 4 }, { position:find "red" })
    assert.same({ { kind = "blue", row = 2, col = 1 } }, position:pieces "blue")
    assert.equal(2, #position:pieces())
    assert.same({ "red" }, { position:at(1, 4), position:at(1, 1) })
    for _, cell in ipairs { { 0, 4 }, { 1, 0 }, { 1, 3.5 }, { 99, 1 }, { 1, 99 }, { 1 } } do
      assert.is_nil(position:at(cell[1], cell[2]))
    end
    assert.same({ key = true }, position.flags)
    assert.same({ "x", { broken = true } }, { position:cell(1, 2) })
    assert.same({ "x", { broken = false } }, { puzzle:position(puzzle.start):cell(1, 2) })
    assert.is_nil(position:cell(0, 1))
  end)

  it("leaves out a piece that is gone", function()
    local position = puzzle:position(after(puzzle, { "R", "D" }))
    assert.same({}, position:pieces "red")
    assert.same({}, { position:find "red" })
  end)

  it("is not for gp.define", function()
    local row = load(SORTING, "BA")
    assert.error_matches(function() row:position(row.start) end, "plain data already")
  end)
end)

describe("hint", function()
  local puzzle = load("gadgets", "~.R.\n*##.\nB#O.")

  it("leads to a win, one move nearer each time", function()
    local state, hints = puzzle.start, {}
    while not puzzle:won(state) do
      local move, left = puzzle:hint(state)
      state, hints[#hints + 1] = puzzle:apply(state, move), move .. left
    end
    assert.same({ "R3", "D2", "L1" }, hints)
    assert.same({ nil, "solved" }, { puzzle:hint(state) })
  end)

  it("tells a dead end from a limit", function()
    local trap = load("gadgets", "R>.\nO#B")
    assert.same({ nil, "unsolvable" }, { trap:hint(after(trap, { "R" })) })
    assert.same({ nil, "limit" }, { puzzle:hint(puzzle.start, { max_moves = 2 }) })
  end)
end)

describe("avoiding", function()
  local puzzle = load("gadgets", "R.k#B\n.#.##\n..O##")

  it("finds the way past a cell or a character", function()
    assert.same({ "R", "D" }, puzzle:solve().moves)
    assert.same({ "D", "R" }, puzzle:avoiding("k"):solve().moves)
    assert.same({ "D", "R" }, puzzle:avoiding({ 1, 2 }):solve().moves)
    assert.equal("unsolvable", puzzle:avoiding("k", { 3, 2 }):solve().status)
    assert.equal("unsolvable", puzzle:avoiding("k"):avoiding({ 3, 2 }):solve().status)
    assert.same({ "R", "D" }, puzzle:solve().moves)
  end)

  it(
    "says why a move is lost",
    function()
      assert.same(
        { nil, "it touches a cell to be avoided" },
        { puzzle:avoiding("k"):apply(puzzle.start, "R") }
      )
    end
  )

  it("goes by the drawing under gp.define", function()
    local row = load(SORTING, "ACB")
    assert.same({ "2" }, row:avoiding({ 1, 1 }):solve().moves)
    assert.equal("unsolvable", row:avoiding("C"):solve().status)
  end)

  it("keeps cars off a cell", function()
    local jam = load("rush_hour", "....\n..B.\nAAB.\n....\n....")
    assert.same({ "2,3:U1", "3,1:R2" }, jam:solve().moves)
    assert.same({ "2,3:D2", "3,1:R2" }, jam:avoiding({ 1, 3 }):solve().moves)
    assert.equal("unsolvable", jam:avoiding("B"):solve().status)
  end)

  it("raises on what is no cell", function()
    assert.error_matches(function() puzzle:avoiding { 4, 1 } end, "a row must be .* from 1 to 3")
    assert.error_matches(
      function() puzzle:avoiding "key" end,
      "expected a character or { row, col }"
    )
  end)
end)

describe("a search in slices", function()
  for _, case in ipairs {
    { "atomix", "1...2\n..#..\n.3..4\n.....\nmolecule: 12/34" },
    { "sliding", "413\n726\n580" },
    { SORTING, "DCEBA" },
  } do
    local puzzle = load(case[1], case[2])

    it("runs from a coroutine, beside another, under " .. case[1], function()
      local function sliced()
        local search <close> = puzzle:search()
        while not search:run(0) do
          coroutine.yield()
        end
        return search.result
      end
      local first, second, slices, results = coroutine.wrap(sliced), coroutine.wrap(sliced), 0, {}
      while not (results[1] and results[2]) do
        results, slices = { results[1] or first(), results[2] or second() }, slices + 1
      end
      assert.is_true(slices > 1)
      assert.same(
        { puzzle:solve().moves, puzzle:solve().moves },
        { results[1].moves, results[2].moves }
      )
    end)

    it("keeps a result after it is closed, and else refuses to go on, under " .. case[1], function()
      local ended, unfinished = puzzle:search(), puzzle:search()
      local result = ended:run()
      ended:close()
      unfinished:close()
      assert.equal(result, ended:run())
      assert.error_matches(function() unfinished:run() end, "this search is closed")
    end)
  end

  it("cannot be run from its own rules", function()
    local search
    local rules = gp.rules("marbles"):with { win = function() return search:run() end }
    search = assert(rules:load "R.O#B"):search()
    assert.error_matches(function() search:run() end, "this search is already running")
  end)
end)

describe("steps", function()
  it("call a position hopeless where a heuristic does", function()
    local on_grid = require "spec.support.walker" [[
      heuristic = function(_, cell) return cell.col == 1 and math.huge or 0 end]]
    local defined = gp.define {
      start = function() return 2 end,
      moves = function() return { "L", "R" } end,
      apply = function(col, move) return col + (move == "L" and -1 or 1) end,
      won = function(col) return col == 3 end,
      heuristic = function(col) return col == 1 and math.huge or 0 end,
    }
    for _, rules in ipairs { on_grid, defined } do
      local all = steps.collect(assert(rules:load ".@E"):steps())
      assert.same({ "L", "reject", "hopeless" }, { all[2].move, all[2].event, all[2].reason })
      assert.same({ "R", "visit" }, { all[3].move, all[3].event })
    end
  end)

  it("tell of a push that can never win", function()
    local reasons = {}
    for step in load("sokoban", "-$@$..\n------"):steps() do
      if step.depth == 1 then reasons[step.move] = step.reason or step.event end
    end
    assert.same({ L = "hopeless", R = "visit", U = "nothing moves", D = "visit" }, reasons)
  end)

  for _, case in ipairs {
    { "atomix", "1..2\n.#..\n3...\nmolecule: 12/3." },
    { "rush_hour", "....\n..B.\nAAB." },
    { SORTING, "BADC" },
  } do
    it("visit each position once, by a move from one visited before, under " .. case[1], function()
      local puzzle, depths = load(case[1], case[2]), {}
      for step in puzzle:steps() do
        if step.event == "visit" then
          assert.is_nil(depths[puzzle:key(step.state)])
          depths[puzzle:key(step.state)] = step.depth
          assert.equal(step.from and depths[puzzle:key(step.from)] + 1 or 0, step.depth)
          assert.equal(step.from and puzzle:apply(step.from, step.move) or puzzle.start, step.state)
        elseif step.event == "end" then
          assert.equal(step.result.length, depths[puzzle:key(step.state)])
        end
      end
    end)
  end
end)
