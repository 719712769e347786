local command = require "spec.support.command"
local dkjson = require "dkjson"
local file = require "gridpuzzle.base.file"
local lists = require "gridpuzzle.base.lists"
local planted = require "spec.support.planted"
local problems = require "gridpuzzle.classic.problems"
local runner = require "gridpuzzle.judge.runner"
local stress_test = require "gridpuzzle.judge.stress"
local suite = require "gridpuzzle.judge.suite"
local uv = require "luv"

describe("stress", function()
  local folder, solution
  lazy_setup(function()
    folder = command.scratch()
    solution = planted.compile(folder)
  end)
  lazy_teardown(function() folder.remove() end)

  local function stress(problem, flags, ...)
    local words = { "stress", problem, "--json", "--count", 20, table.unpack(flags) }
    for _, word in ipairs { "--", ... } do
      words[#words + 1] = word
    end
    local status, out, err = command.run(words)
    assert.equal("", err)
    local verdict = dkjson.decode(out)
    assert.equal(verdict.status == "passed" and 0 or 1, status)
    return verdict
  end

  -- What the command does, less building the same inputs again for each bug.
  local suites = {}
  local function catch(problem, bug, solved)
    suites[problem] = suites[problem] or suite.new(problems.find(problem), 1)
    local runs = runner.new({ command = { solution(solved or problem, bug) } }, 2, 10)
    local verdict = stress_test(runs, suites[problem], 20, function() end)
    return verdict.fault.case.text, verdict.mistake and verdict.mistake.name, verdict
  end

  -- What a shrunk input may hold at most: a snake's numbers, a board's cells, rows of tiles.
  local function assert_small(problem, input)
    local first, second = input:match "^(%d+)%s(%d+)"
    if problem == "3190" then
      assert.is_true(tonumber(first) <= 6 and #input <= 45, input)
    elseif problem == "5213" then
      assert.is_true(tonumber(first) <= 6, input)
    else
      assert.is_true(first * second <= 49, input)
    end
  end

  for _, job in ipairs {
    { "3190", planted.LISTED.snake },
    { "13460", planted.LISTED.marbles },
    { "5213", planted.LISTED.tiles },
    { "3190", { "debug-output" } },
    { "5213", { "debug-output" } },
    { "13459", { "eleven-tilts", "separate-visited-sets", "no-tilt-limit", "depth-first" } },
    { "15644", { "wrong-marble-steps-back", "no-tilt-limit", "debug-output" } },
    { "15653", { "depth-per-position", "depth-first" } },
  } do
    local problem = job[1]
    for index, bug in ipairs(job[2]) do
      local tag = (index > 1 or #job[2] <= 4) and " #slow" or ""
      it(("finds, shrinks and names %s in %s%s"):format(bug, problem, tag), function()
        local input, mistake, verdict = catch(problem, bug)
        assert.same({ "wrong", bug }, { verdict.fault.kind, mistake })
        assert_small(problem, input)
      end)
    end
  end

  for index, job in ipairs {
    { "3190", "last-row-is-wall" },
    { "13459", "visited-blue-only" },
    { "15653", "rolls-six-cells" },
    { "13460", "visited-blue-only" },
    { "13460", "rolls-six-cells" },
    { "15644", "path-backwards" },
    { "5213", "rows-wrap" },
    { "5213", "never-left" },
  } do
    local problem, bug = table.unpack(job)
    local tag = index == 1 and "" or " #slow"
    it(("finds and shrinks the unlisted %s, and names nothing%s"):format(bug, tag), function()
      local input, mistake = catch(problem, bug)
      assert.is_nil(mistake)
      assert_small(problem, input)
    end)
  end

  for _, job in ipairs {
    { "13459", "13460" },
    { "13460", "13459" },
    { "13460", "15644" },
    { "15644", "13460" },
    { "15644", "15653" },
    { "15653", "13460" },
  } do
    local problem, solved = table.unpack(job)
    it(("knows a right %s that is tested as %s #slow"):format(solved, problem), function()
      local input, mistake = catch(problem, "none", solved)
      assert.equal("solves-" .. solved, mistake)
      assert_small(problem, input)
    end)
  end

  for index, job in ipairs {
    { "3190", "one-second-short,apple-stays", "crashes counts", "eaten is gone" },
    { "15644", "nine-tilts,path-backwards", "Ten tilts", "spells" },
    { "13459", "blue-never-follows,visited-red-only", "follows it in", "both marbles" },
    { "5213", "never-up,numbered-from-zero", "go up", "numbered from 1" },
  } do
    local problem, bugs = table.unpack(job)
    local tag = index == 1 and "" or " #slow"
    it(("gives a card to %s behind debugging output%s"):format(bugs, tag), function()
      local verdict = stress(problem, {}, solution(problem, bugs .. ",debug-output"))
      local broken = lists.filter(verdict.rules, function(rule) return not rule.holds end)
      assert.same({ 3 }, { #broken, verdict.mistake, verdict.unknown_rules })
      for at, words in ipairs { job[3], job[4], "nothing else" } do
        assert.matches(words, broken[at].rule)
        assert.matches("^%d.*\n$", broken[at].input)
      end
    end)
  end

  it("draws each broken rule, and sets apart those that depend on one", function()
    local bug = "left-and-right-swapped"
    local _, out = command.run { "stress", "snake", "--", solution("3190", bug) }
    assert.matches("\n  holds    4%. .*\n  BROKEN   5%. D turns .*\n  unknown  6%. L turns ", out)
    assert.matches(
      "\nRule 5: D turns[^\n]*\n  Input:    5 / 0 / 2 / 2 D / 52 D\n  Expected: 7\n  Got:      3\n",
      out
    )
    assert.matches("\n  1 >....   1 .>...   1 ..v..   1 .....", out, 1, true)
    assert.not_matches("\nRule 6", out)
    local verdict = stress("snake", {}, solution("3190", bug))
    assert.same({ 6, 9 }, { #verdict.rules, #verdict.unknown_rules })
  end)

  it("names unshifted apples in a language that checks its indices", function()
    local input, mistake, verdict = catch("3190", "apples-not-shifted-and-checked")
    assert.same({ "crash", "apples-not-shifted" }, { verdict.fault.kind, mistake })
    assert_small("3190", input)
  end)

  it("catches a 15653 that gives up at sixty tilts, and names the test #slow", function()
    local _, mistake, verdict = catch("15653", "sixty-tilts")
    assert.matches("^exactly%-77%-tilts", verdict.test)
    assert.same({ "61\n", "-1\n" }, { verdict.fault.case.expected, verdict.fault.run.output })
    assert.is_nil(mistake)
  end)

  it("tells the slowest test of a pass, its CPU time and the peak memory #slow", function()
    local program = [[
      local input = io.read "a"
      if input:find "^100\n0\n1\n10000 D" then
        local _ = ("x"):rep(40 << 20)
        repeat until os.clock() > 0.3
      elseif input:find "^9\n" then
        os.execute "sleep 0.6"
      end
      io.popen(%q, "w"):write(input)
    ]]
    program = program:format(table.concat({ solution("3190", "none") }, " "))
    local words =
      { "stress", "snake", "--count", 0, "--time-limit", 0.5, "--", "lua5.4", "-e", program }
    local _, out = command.run(words)
    local seconds, mebibytes =
      out:match "took (%S+) s of CPU time: the test largest%-right%-wall.\n.* (%S+) MiB"
    assert.is_true(tonumber(seconds or 0) >= 0.3 and tonumber(mebibytes) >= 40, out)
  end)

  it("does not charge a program with the command's own memory", function()
    local _ = ("x"):rep(48 << 20)
    local run = runner.new({ command = { "true" } }, 1, 10):once { text = "" }
    assert.is_true(run.memory > 0 and run.memory < 32 << 20)
  end)

  it("does not count a program as idle while it is ready to run #slow", function()
    local busy = { command = { "lua5.4", "-e", "repeat until os.clock() > 0.8" } }
    local cases = lists.values { { text = "" } }
    for _, run in runner.new(busy, 1, 10):each(cases, { cpu = 10, idle = 0.1 }) do
      assert.same({ 0 }, { run.code, run.stopped })
    end
  end)

  it("gives a program a stack of 256 MiB", function()
    local script = '[ "$(ulimit -s)" = 262144 ] || [ "$(ulimit -s)" = "$(ulimit -Hs)" ]'
    assert.equal(
      0,
      runner.new({ command = { "sh", "-c", script } }, 1, 10):once({ text = "" }).code
    )
  end)

  it("shows the whole of a crash's message, last and in JSON", function()
    local message = ("long "):rep(40) .. "cause"
    local program = ("echo %s >&2; exit 1"):format(message)
    assert.equal(message .. "\n", stress("snake", {}, "sh", "-c", program).stderr)
    local _, out = command.run { "stress", "snake", "--", "sh", "-c", program }
    assert.matches(
      "^Crash: .*\nFound by the test smallest .*\nStandard error:\n" .. message .. "\n$",
      out
    )
  end)

  for _, problem in ipairs { "3190", "15644", "5213" } do
    it(
      "passes a right program for " .. problem .. (problem == "3190" and "" or " #slow"),
      function()
        local verdict = stress(problem, {}, solution(problem, "none"))
        assert.equal("passed", verdict.status)
        assert.is_nil(verdict.rules)
        assert.is_true(verdict.passed > 40)
      end
    )
  end

  it("cuts a large failing input down to what the bug needs", function()
    local program = 'read n; [ "$n" -lt 23 ] && { echo "$n"; cat; } | "$0" none'
    local verdict = stress("3190", {}, "sh", "-c", program, (solution("3190", "none")))
    assert.equal("crash", verdict.status)
    assert.matches("^23\n0\n1\n1 [LD]\n$", verdict.input)
  end)

  it("says so when only a large input fails, and prints little of it #slow", function()
    local program = { solution("5213", "short-queue") }
    local status, out = command.run { "stress", "5213", "--count", 1, "--", table.unpack(program) }
    assert.equal(1, status)
    assert.matches("No small input was found that fails so", out)
    assert.is_true(select(2, out:gsub("\n", "")) < 40)
  end)

  it("repeats a run from its seed, on any number of cores #slow", function()
    local function run(...) return stress("13460", { ... }, solution("13460", "nine-tilts")) end
    local verdict = run("--seed", 7, "--jobs", 1)
    assert.same(
      { "10\n", "-1\n", "nine-tilts" },
      { verdict.expected, verdict.got, verdict.mistake }
    )
    assert.same(verdict, run("--seed", 7, "--jobs", 3))
    assert.are_not.equal(verdict.input, run("--seed", 8).input)
  end)

  it("shows the input, both outputs, the right run and the mistake, and saves the input", function()
    local saved = folder.path .. "/failing.txt"
    local status, out =
      command.run { "stress", "snake", "--save", saved, "--", solution("3190", "tail-moves-first") }
    assert.equal(1, status)
    assert.matches("\nInput:\n" .. file.read(saved) .. "\nExpected:\n", out, 1, true)
    assert.matches(
      "^Wrong answer: .*\nGot:\n%d+\n.*\nSecond 1: .*mistake: tail%-moves%-first\n",
      out
    )
  end)

  describe("gives a verdict on a program that", function()
    for _, job in ipairs {
      { "never reads its input", "wrong", "the output is empty", "true" },
      { "prints a prompt", "wrong", '"N%?" is not a plain whole number', "echo N? 2" },
      { "fails", "crash", "exited with status 7", "exit 7" },
      { "crashes", "crash", "segmentation fault", "kill -SEGV $$" },
      { "floods its output #slow", "flood", "printed far more", "yes" },
      {
        "loops",
        "timeout",
        "still running after 0.2 s of CPU time$",
        "while :; do :; done & wait",
      },
      { "hangs #slow", "timeout", "after 2.2 s asleep.*output was right$", '"$0" none; sleep 60' },
      { "takes a gigabyte #slow", "memory", "far more memory", "tail /dev/zero; true" },
    } do
      it(job[1], function()
        local limit = job[2] == "timeout" and 0.2 or 5
        local verdict =
          stress("snake", { "--time-limit", limit }, "sh", "-c", job[4], (solution("3190", "none")))
        assert.same({ job[2] }, { verdict.status, verdict.mistake })
        assert.matches(job[3], verdict.reason)
      end)
    end

    it("cannot be run", function()
      for program, cause in pairs {
        ["./no-such-program"] = "no such program\n",
        ["python3 a.py"] = "there is no shell",
        ["Makefile"] = "did you mean ./Makefile",
        ["spec/planted/snake.c"] = "not executable",
      } do
        local status, out, err = command.run { "stress", "snake", "--", program }
        assert.same({ 2, "" }, { status, out })
        assert.matches(cause, err)
      end
    end)
  end)

  it("says why a script's interpreter was not found", function()
    local CRLF = ", because its first line ends in CRLF (save it with LF line ends)"
    for first_line, cause in pairs {
      ["#!/bin/sh\r"] = "/bin/sh was not found" .. CRLF,
      ["#! /usr/bin/env sh\r"] = "/usr/bin/env sh was not found" .. CRLF,
      ["#!/no/such"] = "/no/such was not found",
    } do
      local path = folder.write("my-solution", first_line .. "\necho 0\n")
      uv.fs_chmod(path, tonumber("700", 8))
      for _, name in ipairs { path, "my-solution" } do
        local line = ('PATH=%s:$PATH "$GRIDPUZZLE" stress snake -- %s'):format(folder.path, name)
        local message = ("gridpuzzle: cannot run %s: its interpreter %s\n"):format(name, cause)
        assert.same({ 2, "", message }, { command.shell(line) })
      end
    end
  end)

  it("goes on through a hang-up under nohup", function()
    local program = [[kill -HUP $(cut -d" " -f4 /proc/$PPID/stat); "$0" none]]
    local line = ([["$GRIDPUZZLE" stress snake --count 0 -- sh -c '%s' %s]]):format(
      program,
      (solution("3190", "none"))
    )
    assert.matches("^Passed all", (select(2, command.shell("nohup " .. line))))
    assert.equal(129, (command.shell("env --default-signal=HUP " .. line)))
  end)

  describe("leaves no process behind", function()
    -- A child, one in a group of its own, and the program itself each note their id in the file $0.
    local TREE = [[sleep 60 & echo $! >>"$0"; timeout 60 sleep 60 & echo $! $$ >>"$0"; ]]
    local ids

    before_each(function() ids = folder.write("ids", "") end)

    local function is_alive(id)
      local stat = file.read("/proc/" .. id .. "/stat")
      return stat and not stat:find "%) [ZX] " or false
    end

    local function assert_all_gone()
      assert.matches("%d", file.read(ids))
      for id in file.read(ids):gmatch "%d+" do
        for _ = 1, 100 do
          if is_alive(id) then uv.sleep(20) end
        end
        assert.is_false(is_alive(id))
      end
    end

    it("when a program ends", function()
      stress("snake", {}, "sh", "-c", TREE .. "sleep 0.05; exit 1", ids)
      assert_all_gone()
    end)

    it("when a program hangs, even with a child in a new session #slow", function()
      local program = TREE .. [[setsid sleep 60 & echo $! >>"$0"; wait]]
      stress("snake", { "--time-limit", 0.2 }, "sh", "-c", program, ids)
      assert_all_gone()
    end)

    for signal, expected in pairs { INT = 130, TERM = 143 } do
      it("at SIG" .. signal, function()
        -- The command is the parent of the program's supervisor.
        local program = TREE .. ("kill -%s $(cut -d' ' -f4 /proc/$PPID/stat); wait"):format(signal)
        local result =
          { command.run { "stress", "snake", "--jobs", 1, "--", "sh", "-c", program, ids } }
        assert.same({ expected, "", "" }, result)
        assert_all_gone()
      end)
    end
  end)
end)
