-- The stage `faults` fails all of Lua's allocations, and the stage `fuzz` tries many more cases.
local command = require "spec.support.command"

describe("a sample of faults", function()
  it("in allocations leaves no crash, leak or wrong result", function()
    local status, out, err = command.shell "lua5.4 spec/faults/fail_allocations.lua 100"
    assert.equal(0, status, out .. err)
    assert.matches("allocations failed: %d%d%d+ of the core's, %d%d+ of Lua's", out)
  end)

  it("in inputs and arguments leaves none", function()
    local status, out, err = command.shell "lua5.4 spec/fuzz/run.lua --count 500"
    assert.equal(0, status, out .. err)
    assert.matches("fuzz inputs: 3000,", out)
  end)
end)
