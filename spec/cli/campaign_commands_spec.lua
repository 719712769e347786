-- The commands and flags that turn levels into a campaign.
local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local json = require "dkjson"

local TWO_WAYS, UNTIDY = "R..#B\n.#.##\n..O##\n", "; One\n#####\n#R.O#\n#B###\n#####\n"

local folder

local function run(line, stdin)
  return command.shell(('cd %s && "$GRIDPUZZLE" %s'):format(folder.path, line), stdin)
end

setup(function() folder = command.scratch() end)
teardown(function() folder.remove() end)

describe("gridpuzzle analyze", function()
  it("lists solutions", function()
    local _, out = run("analyze --rules marbles --solutions 5 -", TWO_WAYS)
    assert.matches("\n  solution 1: R D\n  solution 2: D R\n$", out)
    _, out = run("analyze --rules marbles --solutions 1 --json -", TWO_WAYS)
    assert.same({ { "R", "D" } }, json.decode(out).solutions)
  end)

  it("can fail on an intended solution that is beaten or broken", function()
    local function check(solution, flag)
      return run("analyze --rules marbles - " .. flag, TWO_WAYS .. "solution: " .. solution)
    end
    assert.equal(0, (check("DR", "--fail-on-unintended")))
    assert.equal(0, (check("D", "")))
    local status, out = check("RLDR", "--fail-on-unintended")
    assert.equal(1, status)
    assert.matches("the intended solution of 4 moves is beaten by R D", out)
    status, out = check("D", "--fail-on-unintended --json")
    assert.same({ 1, "broken" }, { status, json.decode(out).intended })
  end)

  it("refuses a kind that the rules lack", function()
    local status, _, err = run("analyze --rules marbles --avoid rde:O -", TWO_WAYS)
    assert.equal(2, status)
    assert.matches('--avoid: the kind must be one of "blue", "red"', err, 1, true)
  end)
end)

describe("gridpuzzle tidy", function()
  it("rewrites a pack in place, and says what it did", function()
    local path = folder.write("pack.txt", UNTIDY .. "\nR#O#B\n")
    local status, out, err = run "tidy --rules marbles pack.txt -o pack.txt"
    assert.same({ 0, "" }, { status, out })
    assert.equal(UNTIDY:gsub("B##", "B..") .. "\nR#O#B\n", file.read(path))
    assert.matches("level 2 is unsolvable.*removed 2 of 2 inner walls", err)
  end)

  it("exits with 3 at a limit, and writes nothing if a level is bad", function()
    local status, out = run("tidy --rules marbles --max-states 1 -", UNTIDY)
    assert.same({ 3, UNTIDY }, { status, out })
    status, out = run("tidy --rules marbles -", UNTIDY .. "\nR?\n")
    assert.same({ 2, "" }, { status, out })
  end)
end)

describe("gridpuzzle export", function()
  it("chooses the format by the file's name, and will not replace its pack", function()
    local path = folder.write("levels.txt", UNTIDY)
    assert.same({ 0, "", "" }, { run "export --rules marbles levels.txt -o levels.lua" })
    assert.same({ "R" }, dofile(folder.path .. "/levels.lua")[1].moves)
    assert.equal("One", json.decode((select(2, run "export --rules marbles levels.txt")))[1].name)
    assert.equal(2, (run "export --rules marbles levels.txt -o levels.txt"))
    assert.equal(UNTIDY, file.read(path))
  end)

  it("does not say that a level has no solution when a limit stopped its search", function()
    folder.write("levels.txt", UNTIDY)
    local status, _, err = run "export --rules marbles levels.txt --max-moves 0"
    assert.equal(3, status)
    assert.matches("One was not solved within the limit on moves", err)
  end)
end)

describe("gridpuzzle generate", function()
  it("passes its new demands to the library", function()
    folder.write("up.lua", 'return function(_, result) return result.moves[1] == "U" end')
    folder.write(
      "glue.lua",
      'return require("gridpuzzle").rules("marbles"):with { cells = { ["."] = "stop" } }'
    )
    local line =
      "generate --rules marbles --length 4-8 --count 3 --ramp --tidy --accept up.lua --differs-from glue.lua"
    local made = gp.generate(gp.rules "marbles", {
      min_length = 4,
      max_length = 8,
      count = 3,
      ramp = true,
      tidy = true,
      accept = dofile(folder.path .. "/up.lua"),
      differs_from = dofile(folder.path .. "/glue.lua"),
    })
    assert.same({ 0, gp.format_pack(made.levels), "" }, { run(line) })
  end)

  it("refuses a ramp with no range, and a file that returns no function", function()
    assert.matches("needs a range", (select(3, run "generate --rules marbles --ramp")))
    folder.write("none.lua", "return 1")
    assert.matches(
      "none.lua must return a function",
      (select(3, run "generate --rules marbles --accept none.lua"))
    )
  end)
end)

describe("comments that stand alone", function()
  local PACK = ";; My pack\n\n; One\nRO#B\n\n; Parked\n;  R.O\n\n;\nR.O#B\n\n; To do\n\n; More\n"

  for _, name in ipairs { "tidy", "merge" } do
    it("are kept by " .. name, function()
      local path = folder.write("pack.txt", PACK)
      assert.equal(0, (run(name .. " --rules marbles pack.txt -o pack.txt")))
      assert.equal(PACK, file.read(path))
    end)
  end

  it("outlast a level that merge drops, and become no level's title", function()
    folder.write("twin.txt", "; Above\n\n; Twin\nB#OR\n\n; Below\n")
    folder.write("last.txt", "R..O#B\n")
    local _, out = run("merge --rules marbles - twin.txt last.txt", "RO#B\n")
    assert.equal("RO#B\n\n; Above\n\n; Below\n\n;\nR..O#B\n", out)
  end)
end)

describe("gridpuzzle merge", function()
  it("keeps a title's control characters off the terminal, and in a file", function()
    local pack = "; \27[2Ja\nRO#B\n\n; \27[1mb\nRO#B\n"
    local _, out, err = run("merge --rules marbles -", pack)
    assert.equal("; \\x1B[2Ja\nRO#B\n", out)
    assert.matches("dropped \\x1B[1mb", err, 1, true)
    run("merge --rules marbles - -o merged.txt", pack)
    assert.equal("; \27[2Ja\nRO#B\n", file.read(folder.path .. "/merged.txt"))
  end)
end)
