-- The levels and rules in examples/. spec/docs/docs_spec.lua runs the scripts there.
local Folder = require "spec.support.docs.folder"
local gp = require "gridpuzzle"
local rule_file = require "gridpuzzle.engine.rule_file"

local function solves_all(rules, path)
  for _, level in ipairs(assert(gp.read_pack(path))) do
    local puzzle = assert(rules:load(level))
    local result, last = puzzle:solve(), nil
    assert.equal("solved", result.status, level.name)
    for step in puzzle:replay(result.moves) do
      last = step
    end
    assert.equal("solved", last.result.status, level.name)
    assert.is_true(result.length > 0, level.name)
  end
end

describe("examples/", function()
  for _, name in ipairs(rule_file.BUNDLED) do
    it(
      "has solvable levels for " .. name,
      function() solves_all(gp.rules(name), "examples/levels/" .. name .. ".txt") end
    )
  end

  it(
    "has a solvable campaign",
    function() solves_all(gp.rules "gadgets", "examples/campaign.txt") end
  )

  local listing <close> = assert(io.popen "ls examples/rules/*.lua")
  for path in listing:lines() do
    it(
      "has solvable levels beside " .. path,
      function() solves_all(gp.rules(path), (path:gsub("lua$", "txt"))) end
    )
  end

  it("has a game that refuses, hints, undoes and is won", function()
    local folder = Folder.new()
    finally(function() folder.remove() end)
    local _, output =
      folder:shell "printf '%s\n' l hint r r hint undo l u r | lua5.4 examples/play.lua"
    assert.matches("No: nothing moves.*Try %u: 4 to go.*dead end.*Won in 4 moves", output)
  end)
end)
