local in_new_process = require "spec.support.faults.in_new_process"

describe("Lua states on two threads #threads", function()
  it("each get the results that one alone does", function()
    local status, out, err = in_new_process [[
      local uv = require "luv"
      -- ThreadSanitizer cannot see the dynamic loader's own lock, so the threads find this loaded.
      require "gridpuzzle.core"

      -- It runs in a new state, and so has no upvalues.
      local function write_results(path)
        dofile "spec/support/faults/paths.lua"
        local results = {}
        for index, scenario in ipairs(require "spec.support.faults.scenarios") do
          results[index] = scenario.prepare()()
        end
        local file <close> = assert(io.open(path, "w"))
        assert(file:write(require("dkjson").encode(results)))
      end

      local function take(path)
        local text = require("gridpuzzle.base.file").read(path)
        os.remove(path)
        return assert(require("dkjson").decode(text))
      end

      local paths = { os.tmpname(), os.tmpname(), os.tmpname() }
      local first, second = uv.new_thread(write_results, paths[1]), uv.new_thread(write_results, paths[2])
      first:join()
      second:join()
      write_results(paths[3])
      local same, alone = require "spec.support.faults.same", take(paths[3])
      print(#alone > 50, same(take(paths[1]), alone), same(take(paths[2]), alone))
    ]]
    assert.same({ 0, "true\ttrue\ttrue\n", "" }, { status, out, err })
  end)
end)
