local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local lists = require "gridpuzzle.base.lists"
local planted = require "spec.support.planted"

describe("tests", function()
  local folder, solution
  lazy_setup(function()
    folder = command.scratch()
    solution = planted.compile(folder)
  end)
  lazy_teardown(function() folder.remove() end)

  -- The first input of a set that a program fails on, as a student's shell loop would find it.
  local function first_failure(problem, bug)
    local loop = [[
      cd %s || exit
      for input in *.in; do
        %s <$input >../got || { echo "$input: status $?"; break; }
        [ "$(echo $(cat ../got))" = "$(echo $(cat ${input%%.in}.out))" ] ||
          "$GRIDPUZZLE" check %s $input ../got >/dev/null || { echo "$input: wrong"; break; }
      done
    ]]
    local program = table.concat({ solution(problem, bug) }, " ")
    local status, out = command.shell(loop:format(folder.path .. "/" .. problem, program, problem))
    assert.equal(0, status)
    return out
  end

  local unlimited = lists.filter(
    planted.LISTED.marbles,
    function(bug) return not bug:find "tilt" end
  )
  for _, job in ipairs {
    { "3190", planted.LISTED.snake, { "short-queue", "room-for-99-turns" } },
    { "13459", planted.LISTED.marbles, { "rolls-six-cells" } },
    { "13460", planted.LISTED.marbles, { "visited-blue-only" } },
    { "15644", planted.LISTED.marbles, { "path-backwards" } },
    { "15653", unlimited, { "short-queue", "sixty-tilts" } },
    { "5213", planted.LISTED.tiles, { "short-queue", "rows-wrap", "never-left" } },
  } do
    local problem, listed, unlisted = table.unpack(job)
    local tag = problem == "15653" and "" or " #slow"
    it("for " .. problem .. " are within bounds, and alone catch every mistake" .. tag, function()
      assert.equal(
        0,
        (command.run { "tests", problem, folder.path .. "/" .. problem, "--count", 5 })
      )
      assert.equal("", first_failure(problem, "none"))
      for _, bug in ipairs(listed) do
        assert.matches(": wrong\n$", first_failure(problem, bug), nil, nil, bug)
      end
      for _, bug in ipairs(unlisted) do
        assert.are_not.equal("", first_failure(problem, bug), bug)
      end
    end)
  end

  it("are the same for a seed, and differ for another", function()
    local function digest(name, seed)
      local path = folder.path .. "/seeds/" .. name
      assert.equal(0, (command.run { "tests", "snake", path, "--seed", seed }))
      return select(2, command.shell(("cat %s/* | cksum"):format(path)))
    end
    local first = digest("a", 5)
    assert.equal(first, digest("b", 5))
    assert.are_not.equal(first, digest("c", 6))
  end)

  it("overwrite nothing unasked", function()
    local mine <close> = command.scratch()
    local path = mine.write("004-straight-on.out", "mine")
    local status, _, err = command.run { "tests", "snake", mine.path }
    assert.equal(2, status)
    assert.matches("exists, so nothing was written: give %-%-force", err)
    assert.equal("004-straight-on.out\n", select(2, command.shell("ls " .. mine.path)))
    assert.equal("mine", file.read(path))
    assert.equal(0, (command.run { "tests", "snake", mine.path, "--force" }))
    assert.equal("2\n", file.read(path))
  end)

  it("say why a folder cannot be made", function()
    local status, _, err = command.run { "tests", "snake", "Makefile/tests" }
    assert.equal(2, status)
    assert.equal("gridpuzzle: cannot make the folder Makefile/tests: not a directory\n", err)
  end)
end)
