-- Any text is read or refused by each reader, and no reader takes a level from a good pack.
local gp = require "gridpuzzle"
local mutate = require "spec.fuzz.mutate"
local same = require "spec.support.faults.same"

local ROOM = "######\n#@ $.#\n######\n"
local SAMPLES = {
  { "sokoban", ("; One\n%sauthor: me\n\n; Open\n@ $.\n\n%s; Two\n"):format(ROOM, ROOM) },
  {
    "sokoban",
    (":: a\nSet\n\nOne\n%sComment:\n%sComment-End:\n\nrR\n\n6#|#p-b.#|6#"):format(ROOM, ROOM),
  },
  { "rush_hour", "02 oooBAAoBooooxooo 17\nooooXXoooooooooo\n\n; Card\n...A\nXX.A\nxx..\n" },
  { "sliding", "3\n1 2 3\n4 0 5\n7 8 6\n\n1 2\n0 3\n\n2 2\n12\n03\n\n123405786\n" },
  {
    "sliding",
    "goal: gap first\n1 1 0 2 3 4 5 6 7 8 1\n[[4,1,2],[5,0,3]]\n\n2 3\n4 1 2 5 0 3\ngaol: 0\n",
  },
  {
    "sokoban",
    "Dull\nWWWWWW\nWp b.W\nWWWWWW\n\nSolution\n2(r)\n\nPart two: b\n5#|#@$.#|5#\n\nR\n",
  },
}

return function(random, note)
  local name, sample = table.unpack(mutate.pick(random, SAMPLES))
  local rules, text = gp.rules(note(name)), note(mutate.text(random, sample))
  local levels, message = rules:parse_pack(text)
  assert(levels or type(message) == "string", "neither levels nor a message")
  for _, level in ipairs(levels or {}) do
    local puzzle, cause = rules:load(level)
    assert(puzzle or type(cause) == "string", "neither a puzzle nor a message")
  end
  local pack, without = gp.parse_pack(text) or {}, rules:with { readers = false }
  for _, level in ipairs(pack) do
    if not without:load(level) then return end
  end
  for index, level in ipairs(pack) do
    assert(levels and #levels == #pack and same(levels[index].rows, level.rows), "the pack changed")
  end
end
