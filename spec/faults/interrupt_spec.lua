local command = require "spec.support.command"
local endless = require "spec.support.faults.endless"
local in_new_process = require "spec.support.faults.in_new_process"
local inputs = require "spec.support.inputs"

-- Each case opens the named pipe `fed`, which shows that it has begun, and cannot end by itself
-- within the minute. It is given the text; with none, the pipe stays open and it waits for more.
local SORTING = require("luv").cwd() .. "/spec/support/sorting.lua"
local PACK = "fed --max-seconds 60 --max-states 100000000"
local HUNT = "--size 9x9 --length 1000 --max-seconds 60"
local CASES = {
  answer = { { "snake fed" } },
  trace = { { "snake fed >unread", "30000 0 0" } },
  check = { { "snake snake.in fed" } },
  tests = {
    { "snake set --count 10000", await = "while kill -0 $! && [ ! -d set ]; do sleep 0.01; done" },
  },
  stress = { { "snake --jobs 1 --time-limit 60 -- sh -c 'cat fed; sleep 60'", "" } },
  solve = {
    { "--rules atomix " .. PACK, endless.atomix },
    { "--rules sliding " .. PACK, endless.sliding },
    { "--rules " .. SORTING .. " " .. PACK, endless.sorting },
    { "--rules peg " .. PACK, endless.peg },
  },
  play = {
    {
      "--rules snake levels.txt --no-open >address",
      await = "while kill -0 $! && [ ! -s address ]; do sleep 0.01; done",
    },
  },
  explain = { { "--rules marbles fed --moves L" } },
  analyze = { { "--rules atomix " .. PACK, endless.atomix } },
  compare = { { "--rules atomix --with atomix " .. PACK, endless.atomix } },
  generate = { { "--rules ./fed " .. HUNT, 'return require("gridpuzzle").rules "marbles"' } },
  html = { { "--rules atomix --max-playable none " .. PACK, endless.atomix } },
  export = { { "--rules atomix " .. PACK, endless.atomix } },
  tidy = { { "--rules atomix " .. PACK, endless.atomix } },
  merge = { { "--rules atomix " .. PACK, endless.atomix } },
}

local SCRIPT = [[
  cd %s && mkfifo fed unread && exec 4<>unread
  %s &
  %s
  sleep 0.1
  kill -INT $! && wait $!
]]

local function interrupt(line, case)
  local folder <close> = command.scratch()
  folder.write("snake.in", inputs.snake)
  local feed = case[2] and ("cat %s >fed"):format(folder.write("text", case[2])) or "exec 3>fed"
  return command.shell(SCRIPT:format(folder.path, line, case.await or feed))
end

describe("Ctrl-C", function()
  for _, name in ipairs(require "spec.support.faults.commands") do
    it(("ends %s with status 130 and no message"):format(name), function()
      for _, case in ipairs(assert(CASES[name], "add a use of " .. name)) do
        local status, _, err = interrupt(('"$GRIDPUZZLE" %s %s'):format(name, case[1]), case)
        assert.same({ 130, "" }, { status, err })
      end
    end)
  end

  it("ends a command whose cell rule never returns, and is not taken for its answer", function()
    local rules = [[
      return require("gridpuzzle").rules("marbles"):with { cells = { O = function() repeat until false end } }
    ]]
    local line = 'echo BRO | "$GRIDPUZZLE" solve --json --rules ./fed -'
    assert.same({ 130, "", "" }, { interrupt(line, { nil, rules }) })
  end)

  it("ends a command whose gp.grid rule never returns", function()
    local rules = [[
      return require("gridpuzzle").rules("peg"):with { steps = { jump = function() repeat until false end } }
    ]]
    local line = 'echo oo. | "$GRIDPUZZLE" solve --json --rules ./fed -'
    assert.same({ 130, "", "" }, { interrupt(line, { nil, rules }) })
  end)

  -- Ctrl-C is an error that a hook raises at any instruction.
  it("leaves a level of gp.grid right, wherever it strikes the learning #slow", function()
    local gp, levels = require "gridpuzzle", require "spec.support.faults.levels"
    for _, name in ipairs { "snakebird", "blocks" } do
      local right = gp.rules(name):solve(levels[name])
      for count = 1, math.maxinteger, 997 do
        local puzzle = assert(gp.rules(name):with({}):load(levels[name]))
        local worker = coroutine.create(puzzle.solve)
        debug.sethook(worker, function()
          debug.sethook()
          error "interrupted!"
        end, "", count)
        local finished, raised = coroutine.resume(worker, puzzle)
        coroutine.close(worker)
        if finished then break end
        assert.matches("interrupted!", raised)
        assert.same(right, puzzle:solve(), count)
      end
    end
  end)

  it("raises an error in a script's search, after which the library works as before", function()
    local search = [[
      local gp, endless = require "gridpuzzle", require "spec.support.faults.endless"
      local puzzle = gp.rules("atomix"):load(endless.atomix)
      local _, raised = pcall(function()
        sender = io.popen("sleep 0.1; kill -INT $PPID")
        return %s
      end)
      print(tostring(raised):match "interrupted!", puzzle:solve({ max_states = 9 }).limit)
    ]]
    for _, call in ipairs {
      "puzzle:solve { max_seconds = 60, threads = 2 }",
      "puzzle:search({ max_seconds = 60 }):run()",
      "gp.rules('peg'):solve(endless.peg, { max_seconds = 60, threads = 2 })",
      "gp.solve_snake({ size = 9 }, { wrap = true, steer = function() end, max_seconds = 60 })",
    } do
      assert.same({ 0, "interrupted!\tstates\n", "" }, { in_new_process(search:format(call)) })
    end
  end)
end)
