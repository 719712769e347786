local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local in_new_process = require "spec.support.faults.in_new_process"

describe("the cache of bytecode", function()
  local folder
  before_each(function() folder = command.scratch() end)
  after_each(function() folder.remove() end)

  -- Requires the module `sample`, and tells what came of it and whether it had to be compiled.
  local function require_sample(cache)
    local script = [[
      local folder, cache = ...
      require "luv"
      require("gridpuzzle.cli.bytecode").cache_in(folder .. cache)
      package.path = folder .. "/?.lua"
      local compile, way = loadfile, "cached"
      function loadfile(path) way = "compiled" return compile(path) end
      local _, value = pcall(require, "sample")
      io.write(way, " ", value)
    ]]
    local status, out, err = in_new_process(script, folder.path, cache or "/caches/own")
    assert.same({ 0, "" }, { status, err })
    return out
  end

  it("serves a module until its source changes", function()
    folder.write("sample.lua", "return 1")
    assert.same({ "compiled 1", "cached 1" }, { require_sample(), require_sample() })
    command.shell(("printf 'return 2' >%s/sample.lua"):format(folder.path))
    assert.same({ "compiled 2", "cached 2" }, { require_sample(), require_sample() })
  end)

  it("keeps the file and the line in errors", function()
    local path = folder.write("sample.lua", "\nerror 'here'")
    require_sample()
    assert.equal(("cached %s:2: here"):format(path), require_sample())
    folder.write("sample.lua", "\n\nreturn return")
    assert.matches("sample.lua:3: unexpected symbol", require_sample())
  end)

  it("replaces an entry that was cut short", function()
    folder.write("sample.lua", "return 1")
    require_sample()
    local _, listing = command.shell(("ls %s/caches/own"):format(folder.path))
    local entry = "caches/own/" .. listing:match "[^\n]+"
    folder.write(entry, file.read(folder.path .. "/" .. entry):sub(1, -9))
    assert.same({ "compiled 1", "cached 1" }, { require_sample(), require_sample() })
  end)

  it("is done without where it cannot be written", function()
    folder.write("sample.lua", "return 1")
    for _ = 1, 2 do
      assert.equal("compiled 1", require_sample "/sample.lua/own")
    end
  end)

  it("leaves the command to say that the core is not built", function()
    local line = 'GRIDPUZZLE_BUILD=%s LUA_CPATH_5_4=none "$GRIDPUZZLE" --version'
    local status, _, err = command.shell(line:format(folder.path))
    assert.equal(2, status)
    assert.matches("the C module is not built", err)
  end)
end)
