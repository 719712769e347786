-- Any text reads as a pack or is refused, and the levels that can be written read back the same.
local gp = require "gridpuzzle"
local levels = require "spec.support.faults.levels"
local mutate = require "spec.fuzz.mutate"
local same = require "spec.support.faults.same"

local PACK =
  table.concat({ levels.gadgets, levels.marbles, "; 구슬\n; note\n" .. levels.atomix }, "\n")

return function(random, note)
  local pack, message = gp.parse_pack(note(mutate.text(random, PACK)))
  assert(pack or type(message) == "string", "neither levels nor a message")
  for _, level in ipairs(pack or {}) do
    local text = gp.format_pack { level }
    local again = text and gp.parse_pack(text)[1] or level
    assert(same(again.rows, level.rows) and same(again.properties, level.properties), "it changed")
  end
end
