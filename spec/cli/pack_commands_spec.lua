-- The commands that take rules: solve, analyze, compare, generate and merge.
local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local json = require "dkjson"

local PACK = "; 끈끈이\nR~O#B\n\n; Walled in\nR#O#B\n\nR>.\n.##\n.O#\n##B\n"
local BAD_PACK = "; good\nRO#B\n\n; bad\nR0#B\n\n; good too\nB#OR\n"

local folder, unglued

local function run(line, stdin)
  return command.shell(('cd %s && "$GRIDPUZZLE" %s'):format(folder.path, line), stdin or PACK)
end

local function objects(text)
  local list = {}
  for line in text:gmatch "[^\n]+" do
    list[#list + 1] = assert(json.decode(line))
  end
  return list
end

local function lines(...) return table.concat({ ... }, "\n") .. "\n" end

setup(function()
  folder = command.scratch()
  unglued = 'return require("gridpuzzle").rules("gadgets"):with { cells = { ["~"] = "pass" } }'
  folder.write("unglued.lua", unglued)
end)

teardown(function() folder.remove() end)

describe("gridpuzzle solve", function()
  it("prints a table that lines up, with Korean titles too", function()
    local expected = lines(
      "level      result           solution",
      "끈끈이     2 moves          R R",
      "Walled in  unsolvable       no move is legal at the start",
      "level 3    2 moves          D R"
    )
    assert.same({ 0, expected, "" }, { run "solve --rules gadgets -" })
  end)

  it("prints an object for each level", function()
    local status, out = run "solve --rules gadgets --json -"
    local results = objects(out)
    assert.same({ 0, 3 }, { status, #results })
    assert.same(
      { name = "끈끈이", status = "solved", length = 2, moves = { "R", "R" }, states = 3 },
      results[1]
    )
    local reason = "no move is legal at the start"
    assert.same(
      { name = "Walled in", status = "unsolvable", reason = reason, states = 1 },
      results[2]
    )
    assert.matches('"moves":%[%]', (select(2, run("solve --rules sokoban --json -", "@*"))))
  end)

  it("shows a solution move by move", function()
    local _, out = run("solve --rules gadgets --show -", "R~O#B")
    assert.matches("\nR~O#B\n\n1. R\n.RO#B\n\n2. R\n.~O#B\n", out, 1, true)
  end)

  it("takes a rule file and several packs", function()
    folder.write("one.txt", "R~O#B")
    local status, out = run "solve --rules unglued.lua --json --threads 2 one.txt -"
    assert.same({ 0, 4, 1 }, { status, #objects(out), objects(out)[1].length })
  end)

  it("reports a bad level by title and line, solves the rest, and exits with 2", function()
    folder.write("bad.txt", BAD_PACK)
    local status, out, err = run "solve --rules marbles --json bad.txt"
    local results = objects(out)
    assert.same(
      { 2, "solved", "invalid", "solved" },
      { status, results[1].status, results[2].status, results[3].status }
    )
    assert.matches('^level "bad", line 5, column 2: unknown character "0"', results[2].message)
    assert.equal("gridpuzzle: bad.txt: " .. results[2].message .. "\n", err)
  end)

  it("exits with 3 at a limit, and names it", function()
    for limit, value in pairs { moves = "1", states = "1", memory = "1K" } do
      local status, out = run(("solve --rules gadgets --json --max-%s %s -"):format(limit, value))
      assert.same({ 3, "limit", limit }, { status, objects(out)[1].status, objects(out)[1].limit })
    end
  end)

  it("shows an error in a rule file with its traceback", function()
    for _, source in ipairs {
      'return gp.rules("gadgets"):with { cells = { ["~"] = function() return (oops()) end } }',
      'return gp.rules("gadgets"):with { win = function() return (oops()) end }',
      "return (oops())",
    } do
      folder.write(
        "broken.lua",
        'local gp = require "gridpuzzle"\nlocal function oops() error "oops" end\n' .. source
      )
      local status, _, err = run "solve --rules broken.lua -"
      assert.equal(2, status)
      assert.matches("broken.lua:2: oops\nstack traceback:.*broken.lua:3", err)
    end
  end)

  it("names the level at which a rule raised an error", function()
    folder.write(
      "broken.lua",
      [[return require("gridpuzzle").rules("peg"):with {
        win = function(board) return board:find("o"):next("R").col // (board.cols - 4) == 0 end,
      }]]
    )
    for _, start in ipairs { "solve --rules", "analyze --rules", "compare --rules peg --with" } do
      local status, _, err = run(start .. " broken.lua -", "; Fine\noo.\n\n; Odd\noo..")
      assert.equal(2, status)
      assert.matches('broken.lua:2: .*\nin "Odd" of standard input\n$', err)
    end
  end)

  it("keeps a title's control characters off the terminal", function()
    local _, out = run("solve --rules marbles -", "; \27[2Ja\nRO#B")
    assert.not_matches("\27", out)
  end)
end)

describe("gridpuzzle analyze", function()
  it("prints the counts as a table", function()
    local expected = lines(
      "level      result           solutions  positions  dead ends  first trap  best move  difficulty",
      "끈끈이     2 moves          1          3          0          -           R          1.0",
      "Walled in  unsolvable       0          1          1          0           -          -",
      "  no move is legal at the start",
      "level 3    2 moves          1          4          1          1           D          2.0"
    )
    assert.same({ 0, expected, "" }, { run "analyze --rules gadgets -" })
  end)

  it("prints what the library counts, as objects", function()
    local status, out = run "analyze --rules gadgets --json -"
    assert.equal(0, status)
    for index, level in ipairs(gp.parse_pack(PACK)) do
      local expected = gp.analyze(gp.rules("gadgets"):load(level))
      expected.name = level.name or "level 3"
      assert.same(expected, objects(out)[index])
    end
  end)

  it("marks counts that were cut short, and exits with 3", function()
    local status, out = run("analyze --rules gadgets --max-states 2 -", "R~~O#B")
    assert.equal(3, status)
    assert.matches("limit %(states%) +0%+ +2%+ +0%+.*cut short", out)
  end)

  it("prints a huge count as a number", function()
    folder.write(
      "ladder.lua",
      [[return require("gridpuzzle").define {
        start = function(level) return tonumber(level.rows[1]) end,
        moves = function() return { "a", "b" } end,
        apply = function(left) return left - 1 end,
        won = function(left) return left == 0 end,
      }]]
    )
    local results = objects(select(2, run("analyze --rules ladder.lua --json -", "52\n\n2000")))
    assert.equal(1 << 52, results[1].shortest_solutions)
    assert.is_true(results[2].shortest_solutions > 1e300)
    assert.matches("~1.27e%+30", (select(2, run("analyze --rules ladder.lua -", "100"))))
    assert.matches(">1e%+308", (select(2, run("analyze --rules ladder.lua -", "2000"))))
  end)

  it("begins after some moves, and looks for a way past a cell", function()
    local function first(flags)
      return objects(
        select(2, run("analyze --rules gadgets --json - " .. flags, "R.k#B\n.#.##\n..O##"))
      )[1]
    end
    assert.same({ "D" }, first("--after R").moves)
    assert.same({ "D", "R" }, first("--avoid k").avoiding.moves)
    assert.equal("unsolvable", first("--avoid k --avoid 2,1").avoiding.status)
    assert.matches("move 2 of %-%-after is illegal: nothing moves", first("--after RR").message)
    assert.same({ "R", "D" }, first("--avoid 9,9").avoiding.moves)
    assert.same({ "R", "D" }, first("--avoid blue:k").avoiding.moves)
    assert.same({ "D", "R" }, first("--avoid red:1,2").avoiding.moves)
  end)

  it("warns of a character to avoid that no level has", function()
    local _, _, err = run("analyze --rules gadgets --avoid Z --avoid k -", "RO#B\n\nRkO#B")
    assert.equal("gridpuzzle: warning: no level has a cell 'Z' to avoid\n", err)
  end)

  it("writes the graph to a file, or alone to standard output", function()
    local dot = gp.dot(gp.rules("marbles"):load "RO#B")
    assert.same({ 0, dot, "" }, { run("analyze --rules marbles --dot - -", "RO#B") })
    assert.equal(0, (run("analyze --rules marbles --dot graph.dot -", "RO#B")))
    assert.equal(dot, file.read(folder.path .. "/graph.dot"))
  end)
end)

describe("gridpuzzle compare", function()
  it("prints what changed, and fails only if asked to", function()
    local expected = lines(
      "level      before           after            change",
      "끈끈이     1 move           2 moves          longer; "
        .. "old solution breaks at move 2: it ends without a win",
      "Walled in  unsolvable       unsolvable",
      "level 3    2 moves          2 moves",
      "1 of 3 levels changed: 1 broken, 1 longer"
    )
    assert.same({ 0, expected, "" }, { run "compare --rules unglued.lua --with gadgets -" })
    assert.equal(1, (run "compare --rules unglued.lua --with gadgets --fail-on-change -"))
    assert.equal(0, (run "compare --rules gadgets --with gadgets --fail-on-change -"))
  end)

  it("prints both sides as objects", function()
    local result = objects(select(2, run "compare --rules gadgets --with unglued.lua --json -"))[1]
    assert.same(
      { "끈끈이", 2, { "R" }, { "shorter" } },
      { result.name, result.before.length, result.after.moves, result.changes }
    )
  end)

  it("exits with 2 for a bad level, and 3 at a limit", function()
    assert.equal(2, (run("compare --rules marbles --with gadgets --fail-on-change -", BAD_PACK)))
    assert.equal(3, (run "compare --rules gadgets --with gadgets --max-moves 1 -"))
  end)
end)

describe("gridpuzzle generate", function()
  it("passes its flags on as an order", function()
    local flags = "--size 7x8 --length 5-9 --unique --needs '~' --place '~=2-3' --place '#=10%'"
      .. " --property Par=9 --count 5 --seed 3 --shard 2/2 -o made.txt"
    assert.same({ 0, "", "" }, { run("generate --rules gadgets " .. flags) })
    local made = gp.generate(gp.rules "gadgets", {
      size = { 7, 8 },
      min_length = 5,
      max_length = 9,
      unique = true,
      needs = { "~" },
      place = { ["~"] = { 2, 3 }, ["#"] = "10%" },
      properties = { par = "9" },
      count = 5,
      seed = 3,
      shard = { 2, 2 },
    })
    assert.equal(2, #made.levels)
    assert.equal(gp.format_pack(made.levels), file.read(folder.path .. "/made.txt"))
  end)

  it("ends an impossible order with 3 and a tally, and spoils no file", function()
    local path = folder.write("kept.txt", PACK)
    local status, _, err =
      run "generate --rules marbles --size 4x5 --length 40 --max-tries 9 -o kept.txt"
    assert.same({ 3, PACK }, { status, file.read(path) })
    assert.matches("found only 0 in 9 layouts %(%d too short", err)
  end)

  it("prints what it found of an order that is too large", function()
    local status, out =
      run "generate --rules marbles --size 4x4 --place '#=0' --count 9 --max-tries 99"
    assert.same({ 3, 2 }, { status, #gp.parse_pack(out) })
  end)
end)

describe("gridpuzzle merge", function()
  it("joins packs, and tells of the twins that it drops", function()
    folder.write("more.txt", "; mirrored\nB#O~R\n\n; new\nRO#B\n")
    assert.same(
      { 0, PACK .. "\n; new\nRO#B\n", "gridpuzzle: dropped mirrored, a twin of 끈끈이\n" },
      { run "merge --rules gadgets - more.txt" }
    )
  end)

  it("writes nothing if a level is bad", function()
    local path = folder.write("bad.txt", BAD_PACK)
    local status, _, err = run "merge --rules marbles bad.txt -o bad.txt"
    assert.same({ 2, BAD_PACK }, { status, file.read(path) })
    assert.matches('bad.txt: level "bad", line 5', err)
  end)
end)

describe("a command that takes rules exits with 2", function()
  for _, case in ipairs {
    { "solve -", "%-%-rules" },
    { "solve --rules marble -", 'no rules are named "marble"' },
    { "solve --rules marbles none.txt", "none.txt" },
    { "solve --rules marbles --threads 0 -", "%-%-threads" },
    { "analyze --rules marbles --avoid key -", "expected ROW,COLUMN or one character" },
    { "compare --rules marbles -", "%-%-with" },
    { "generate --rules marbles --size 8", "expected ROWSxCOLUMNS" },
    { "generate --rules marbles --length 9-5", "expected a number or a range" },
    { "generate --rules marbles --place B", "expected CHARACTER=AMOUNT" },
    { "generate --rules marbles --shard 3/2", "expected K/N" },
    { "generate --rules marbles --size 2x2", "no cell to play on" },
    { "generate --rules marbles -o none/pack.txt", "none/pack.txt" },
  } do
    it("for " .. case[1], function()
      local status, out, err = run(case[1])
      assert.same({ 2, "" }, { status, out })
      assert.matches(case[2], err)
      assert.not_matches("traceback", err)
    end)
  end
end)
