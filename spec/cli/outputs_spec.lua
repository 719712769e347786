local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local inputs = require "spec.support.inputs"

local FILES = {
  ["pack.txt"] = "; One\nR.O\nB..\n",
  ["snake.in"] = inputs.snake,
  ["base.lua"] = 'return require("gridpuzzle").rules "marbles"',
  ["mine.lua"] = 'return require("gridpuzzle").rules "base.lua"',
  ["slow.lua"] = 'io.stderr:write "began"; return require("gridpuzzle").rules "marbles"',
}

describe("an output", function()
  local folder
  lazy_setup(function()
    folder = command.scratch()
    for name, text in pairs(FILES) do
      folder.write(name, text)
    end
    command.shell(
      ("cd %s && mkdir in && ln -s pack.txt soft && ln pack.txt hard"):format(folder.path)
    )
  end)
  lazy_teardown(function() folder.remove() end)

  local function run(line)
    return command.shell(('cd %s && "$GRIDPUZZLE" %s'):format(folder.path, line))
  end

  for _, line in ipairs {
    "html --rules marbles pack.txt -o pack.txt",
    "html --rules marbles soft -o in/../pack.txt",
    "html --rules marbles pack.txt -o hard",
    "html --rules marbles - -o soft <pack.txt",
    "analyze --rules marbles pack.txt --dot ./pack.txt",
    "trace snake snake.in --html snake.in",
    "trace snake --html snake.in <snake.in",
    "generate --rules mine.lua --size 5x5 -o mine.lua",
    "merge --rules mine.lua pack.txt -o base.lua",
    "stress snake --save base.lua -- lua5.4 base.lua",
  } do
    it("that is an input is refused: " .. line, function()
      local status, out, err = run(line)
      assert.same({ 2, "" }, { status, out })
      assert.matches("^gridpuzzle: cannot write %S+: that would replace the input %S+\n$", err)
      for name, text in pairs(FILES) do
        assert.equal(text, file.read(folder.path .. "/" .. name))
      end
    end)
  end

  for _, line in ipairs {
    "html --rules slow.lua pack.txt -o in",
    "analyze --rules slow.lua pack.txt --dot no/such",
    "generate --rules slow.lua --size 5x5 -o ''",
    "merge --rules slow.lua pack.txt -o pack.txt/x",
    "trace snake missing --html no/such",
    "stress snake --save no/such -- missing",
  } do
    it("that cannot be written is refused before any work: " .. line, function()
      local status, out, err = run(line)
      assert.same({ 2, "" }, { status, out })
      assert.matches("^gridpuzzle: cannot write [^\n]*\n$", err)
    end)
  end

  it("of merge may be its input", function()
    local path = folder.write("twice.txt", "R.O\nB..\n\nO.R\n..B\n")
    assert.equal(0, (run "merge --rules marbles twice.txt -o twice.txt"))
    assert.equal("R.O\nB..\n", file.read(path))
  end)

  it("names each level's file if there are several", function()
    assert.matches(
      "\npack.txt: One .*\nsoft: One ",
      select(2, run "solve --rules marbles pack.txt soft")
    )
    assert.matches(
      '^{"name":"One","file":"pack.txt",.*"file":"soft"',
      select(2, run "solve --json --rules marbles pack.txt soft")
    )
  end)

  it("is not widened by one long title", function()
    folder.write("long.txt", ("; a%sb\nR.O\nB..\n\n"):format((" "):rep(1000)) .. FILES["pack.txt"])
    assert.matches("\nOne    1 move", select(2, run "solve --rules marbles long.txt"))
  end)

  it("is the same from any folder, though one rule file loads another", function()
    local status, out =
      command.run { "solve", "--rules", folder.path .. "/mine.lua", folder.path .. "/pack.txt" }
    assert.same({ 0, (select(2, run "solve --rules mine.lua pack.txt")) }, { status, out })
  end)
end)
