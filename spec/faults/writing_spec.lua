local command = require "spec.support.command"
local inputs = require "spec.support.inputs"

-- For each command: uses that print, and uses that also write to the file in place of `%s`.
local PRINTING = {
  answer = { "snake snake.in" },
  trace = { "snake snake.in", "marbles board --search" },
  check = { "snake snake.in wrong" },
  tests = { "snake set --count 0 --force" },
  stress = { "snake --count 0 -- cat wrong", "snake --count 0 --json -- cat wrong" },
  solve = { "--rules marbles board --show", "--rules marbles board --json" },
  explain = { "--rules marbles board --moves L", "--rules marbles board --moves L --json" },
  play = { "--rules marbles board --no-open" },
  analyze = { "--rules marbles board", "--rules marbles board --dot -" },
  compare = { "--rules marbles --with gadgets board" },
  generate = { "--rules marbles --size 5x5" },
  merge = { "--rules marbles board" },
  tidy = { "--rules marbles board" },
  export = { "--rules marbles board" },
  html = { "--rules marbles board" },
}
local SAVING = {
  stress = "snake --count 0 --save %s -- cat wrong",
  analyze = "--rules marbles board --dot %s",
  generate = "--rules marbles --size 5x5 -o %s",
  merge = "--rules marbles board -o %s",
  tidy = "--rules marbles board -o %s",
  export = "--rules marbles board -o %s",
  html = "--rules marbles board -o %s",
  trace = "snake snake.in --html %s",
}

local folder

-- Standard error goes through a pipe, which no limit on files affects. Its last line is the status.
local function run(before, name, arguments)
  local line = 'cd %s && (%s; "$GRIDPUZZLE" %s %s; echo "status $?" >&2) 2>&1 >/dev/null | cat'
  return (select(2, command.shell(line:format(folder.path, before, name, arguments))))
end

local function list(path)
  return (select(2, command.shell(("cd %s && ls -A %s"):format(folder.path, path))))
end

local NO_ROOM = "trap '' XFSZ; ulimit -f 0"
local NO_READER = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-"

describe("a command that cannot write", function()
  lazy_setup(function()
    folder = command.scratch()
    folder.write("snake.in", inputs.snake)
    folder.write("board", inputs.two_ways)
    folder.write("wrong", "0\n")
  end)
  lazy_teardown(function() folder.remove() end)

  for _, name in ipairs(require "spec.support.faults.commands") do
    it(name .. " says that the disk is full, and is silent at a closed pipe", function()
      for _, arguments in ipairs(assert(PRINTING[name], "add a use of " .. name)) do
        assert.equal(
          "gridpuzzle: cannot write to standard output: no space left on device\nstatus 2\n",
          run("exec >/dev/full", name, arguments)
        )
        assert.equal("status 141\n", run(NO_READER .. " >&4; trap '' PIPE", name, arguments))
      end
    end)
  end

  for name, arguments in pairs(SAVING) do
    it(name .. " names the file, and leaves the old one whole", function()
      assert.matches(
        "cannot write /dev/full: no space left on device\nstatus 2\n$",
        run(":", name, arguments:format "/dev/full")
      )
      local path = folder.write("kept", "old")
      local before = list "."
      local cause = name == "stress" and "a temporary file: the disk is full"
        or "kept: file too large"
      assert.matches(
        "cannot write " .. cause .. "\nstatus 2\n$",
        run(NO_ROOM, name, arguments:format "kept")
      )
      assert.same({ "old", before }, { require("gridpuzzle.base.file").read(path), list "." })
    end)
  end

  it("tests names the file, and leaves none half written", function()
    assert.matches(
      "cannot write new/001.*: file too large\nstatus 2\n$",
      run(NO_ROOM, "tests", "snake new")
    )
    assert.equal("", list "new")
  end)

  it(
    "keeps its status when not even the message can be written",
    function()
      assert.equal("status 2\n", run(":", "answer", "snake snake.in >/dev/full 2>/dev/full"))
    end
  )
end)
