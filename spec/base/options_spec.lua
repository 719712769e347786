local options = require "gridpuzzle.base.options"

describe("options", function()
  local schema = options.with_limits { wrap = options.typed "boolean" }

  it("are copied", function()
    local given = { wrap = true, max_moves = math.huge }
    local copy = options.check("f", given, schema)
    given.wrap = false
    assert.same({ wrap = true, max_moves = math.huge }, copy)
  end)

  it("list the known names beside an unknown one, at the caller's line", function()
    local _, message = pcall(function() options.check("f", { warp = true }, schema) end)
    assert.matches('options_spec.lua:%d+: f: unknown option "warp" %(known: max_memory, ', message)
  end)

  it("refuse a limit that is no count", function()
    for _, bad in ipairs { -1, 1.5, 0 / 0, "3", {} } do
      local function check() options.check("f", { max_moves = bad }, schema) end
      assert.error_matches(check, "max_moves must be a whole number")
    end
  end)
end)
