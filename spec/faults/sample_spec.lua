-- The stage `faults` fails all of Lua's allocations, and the stage `fuzz` tries many more cases.
local command = require "spec.support.command"

-- CI, which asks for more seeds, takes a larger sample, for its sanitizers and its coverage.
local SHARD, COUNT = "1/4", 150
if os.getenv "GRIDPUZZLE_SEEDS" then
  SHARD, COUNT = "1/1", 500
end

describe("a sample of faults", function()
  it("in allocations leaves no crash, leak or wrong result", function()
    local status, out, err =
      command.shell(("SHARD=%s lua5.4 spec/faults/fail_allocations.lua 100"):format(SHARD))
    assert.equal(0, status, out .. err)
    assert.matches("allocations failed: %d%d%d+ of the core's, %d%d+ of Lua's", out)
  end)

  it("in inputs and arguments leaves none", function()
    local status, out, err = command.shell("lua5.4 spec/fuzz/run.lua --count " .. COUNT)
    assert.equal(0, status, out .. err)
    assert.matches(("fuzz inputs: %d,"):format(7 * COUNT), out)
  end)
end)
