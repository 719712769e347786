-- Looks once through all the cell rules, whatever the level holds, for a flag that is read but
-- never set, and for a rule that is not pure.
local Rewind = require "gridpuzzle.engine.audit.rewind"
local ask = require "gridpuzzle.games.pieces.ask"
local callback = require "gridpuzzle.engine.callback"
local debugging = require "gridpuzzle.base.debugging"
local effect = require "gridpuzzle.games.pieces.effect"
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local snapshot = require "gridpuzzle.engine.audit.snapshot"

local mistakes = {}

-- Of questions to suspect rules: enough for a count of keys to rise, or for chance to show.
local ROUNDS = 16
local FEW_CASES = 32

---@class gridpuzzle.Probe
---@field side "cells"|"leave"
---@field char? string
---@field kind string
---@field heading gridpuzzle.Heading
---@field rule gridpuzzle.CellRule
---@field is_quick? boolean A function with so few cases that asking it again and again is cheap.
---@field reads_kind? boolean
---@field changes? gridpuzzle.OldValue[] What asking it changed.
---@field tree? gridpuzzle.Tree Its answer, before any rule had changed a variable.

---@param spec gridpuzzle.Spec
---@param probe gridpuzzle.Probe
---@return gridpuzzle.Tree? tree nil if it has too many cases.
---@return table<string, true> read Which of the piece's fields the rule looked at.
local function answer(spec, probe)
  local anew = setmetatable({ trees = {}, piece_reads = {} }, { __index = spec })
  local tree = callback.try(ask, anew, probe.side, probe.char, probe.kind, probe.heading)
  return tree, anew.piece_reads
end

---@param tree gridpuzzle.Tree
---@return integer
local function count_cases(tree)
  local count = 0
  for _, branch in ipairs(tree.branches or {}) do
    count = count + count_cases(branch)
  end
  return math.max(count, 1)
end

---Asks each rule about every kind and heading that it tells apart.
---@param spec gridpuzzle.Spec
---@param kinds string[]
---@param rewind gridpuzzle.Rewind So that each is asked as if no rule had run.
---@return gridpuzzle.Probe[]
local function probe_all(spec, kinds, rewind)
  local probes = {}
  local function add(side, char, rule)
    local reads_kind = false
    for _, kind in ipairs(kinds) do
      for _, heading in ipairs(headings.ALL) do
        local probe = { side = side, char = char, kind = kind, heading = heading, rule = rule }
        local function ask_once() return { answer(spec, probe) } end
        local answers = type(rule) ~= "function" and ask_once()
        if not answers then
          answers, probe.changes = rewind:run(ask_once)
        end
        local tree, read = answers[1], answers[2]
        probe.tree = tree
        probe.is_quick = type(rule) == "function" and tree and count_cases(tree) <= FEW_CASES
        probe.reads_kind = read.kind
        reads_kind = reads_kind or read.kind
        probes[#probes + 1] = probe
        if not tree then return end
        if not read.heading then break end
      end
      if not reads_kind then break end
    end
  end
  add("cells", nil, spec.edge)
  for _, side in ipairs { "cells", "leave" } do
    for _, char in ipairs(options.sorted_keys(spec[side])) do
      add(side, char, spec[side][char])
    end
  end
  return probes
end

---@param a any
---@param b any
---@return boolean
local function are_equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if key ~= "reason" and key ~= "place" and not are_equal(value, b[key]) then return false end
  end
  return #a == #b
end

---@param spec gridpuzzle.Spec
---@param probes gridpuzzle.Probe[]
---@param except? gridpuzzle.CellRule
---@return gridpuzzle.Probe? differing
local function ask_again(spec, probes, except)
  for _, probe in ipairs(probes) do
    local is_asked = probe.is_quick and probe.rule ~= except
    if is_asked and not are_equal(probe.tree, (answer(spec, probe))) then return probe end
  end
end

---@param spec gridpuzzle.Spec
---@return table[] groups
local function cell_rules(spec) return { spec.cells, spec.leave, { spec.edge } } end

---@param spec gridpuzzle.Spec
---@param kinds string[]
---@return gridpuzzle.Probe[]
local function check_purity(spec, kinds)
  local rewind <close> = Rewind.new({}, cell_rules(spec))
  local probes = probe_all(spec, kinds, rewind)
  local function check(work)
    local probe, changes = rewind:run(work)
    if not probe then return end
    local title = effect.title(probe.side, probe.char)
    local evidence = "it gave two different answers for one piece and the same flags"
    local memory = "a flag, a mark or a counter"
    spec.audit:refuse_impure(title, probe.rule, evidence, snapshot.names(changes), memory)
  end
  -- A switch may toggle, so each effect is tried alone before all are left to pile up.
  local has_effect = {}
  for _, probe in ipairs(probes) do
    spec.audit:note(probe.changes or {})
    if probe.changes and probe.changes[1] and not has_effect[probe.rule] then
      has_effect[probe.rule] = true
      check(function()
        answer(spec, probe)
        return ask_again(spec, probes, probe.rule)
      end)
    end
  end
  local is_suspect = next(has_effect) or spec.constants:mentions "random"
  check(function()
    for _ = 1, is_suspect and ROUNDS or 1 do
      local probe = ask_again(spec, probes)
      if probe then return probe end
    end
  end)
  return probes
end

---Nothing sees a call of `next`, so the rules are asked again with an entry for it to find.
---@param spec gridpuzzle.Spec
---@param probes gridpuzzle.Probe[]
local function check_next(spec, probes)
  if not spec.constants:mentions "next" then return end
  local rewind <close> = Rewind.new({}, cell_rules(spec))
  local decoyed = setmetatable({ has_decoy = true }, { __index = spec })
  local probe = rewind:run(function() return ask_again(decoyed, probes) end)
  if not probe then return end
  local advice = "%s uses `next` on its arguments, which it must read by name"
  error(callback.at(probe.rule, advice:format(effect.title(probe.side, probe.char))), 0)
end

---@param spec gridpuzzle.Spec
---@param kinds string[] Those of a level, which `other_pieces` may add to the rules' own.
---@return string[]
local function all_kinds(spec, kinds)
  local all = options.set_of(kinds)
  for _, piece in pairs(spec.pieces) do
    all[piece.kind] = true
  end
  return options.sorted_keys(all)
end

---The flags that some rule can set, and where each is read. The key of a cell's own flags is its
---character, and that of the level's is "".
---@class gridpuzzle.FlagUses
---@field set table<string, table<string, true>>
---@field reads { owner: string, name: string, place: string? }[]

---@param uses gridpuzzle.FlagUses
---@param tree gridpuzzle.Tree
---@param char? string
local function gather(uses, tree, char)
  if tree.branches then
    table.insert(
      uses.reads,
      { owner = tree.own and char or "", name = tree.name, place = tree.place }
    )
  end
  for _, branch in ipairs(tree.branches or {}) do
    gather(uses, branch, char)
  end
  for _, write in ipairs(tree.writes or {}) do
    local owner = write.own and char or ""
    uses.set[owner] = uses.set[owner] or {}
    if write.amount > 0 then uses.set[owner][write.name] = true end
  end
end

---@param set table<string, table<string, true>>
---@param owner string
---@param name string
---@return string
local function advice(set, owner, name)
  for _, other in ipairs(options.sorted_keys(set)) do
    if set[other][name] and other == "" then
      return "; `set` gives the level a flag of that name"
    end
    if set[other][name] then
      return ("; only %s cells get a mark of that name"):format(quote(other))
    end
  end
  local nearest = options.nearest(name, options.sorted_keys(set[owner] or {}))
  return nearest and ("; did you mean %s?"):format(quote(nearest)) or ""
end

---A variant may take away the key and leave the door.
---@param spec gridpuzzle.Spec
---@param owner string
---@param name string
---@return boolean
local function is_set_by_base(spec, owner, name)
  local base = spec.base
  if not base then return false end
  local rewind <close> = Rewind.new({}, cell_rules(base))
  local uses = { set = {}, reads = {} }
  for _, probe in ipairs(probe_all(base, all_kinds(base, {}), rewind)) do
    if probe.tree then gather(uses, probe.tree, probe.char) end
  end
  return (uses.set[owner] or {})[name] or is_set_by_base(base, owner, name)
end

---@param spec gridpuzzle.Spec
---@param owner string A cell's character, or "" for the level.
---@param name any
---@param place? string
local function refuse_read(spec, owner, name, place)
  local set = spec.flags_set
  if not set or type(name) ~= "string" or is_set_by_base(spec, owner, name) then return end
  local what
  if owner ~= "" then
    what = ("the mark %s of %s cells"):format(quote(name), quote(owner))
  elseif spec.counters[name] then
    what = "the counter " .. quote(name)
  else
    what = "the flag " .. quote(name)
  end
  local message = ("%s is read, but no rule sets it%s"):format(what, advice(set, owner, name))
  error(callback.at(place, message), 0)
end

---@param spec gridpuzzle.Spec
---@param probes gridpuzzle.Probe[]
local function check_flags(spec, probes)
  local uses = { set = {}, reads = {} }
  for _, probe in ipairs(probes) do
    -- With `other_pieces`, a kind that only a later level has may be the one that sets a flag.
    if not probe.tree or spec.other_pieces and probe.reads_kind then return end
    gather(uses, probe.tree, probe.char)
  end
  for _, char in ipairs(options.sorted_keys(spec.drawn)) do
    local function watching(owner)
      local function read(_, name)
        table.insert(uses.reads, { owner = owner, name = name, place = debugging.called_from() })
        return owner == "" and spec.counters[name] and 0 or false
      end
      return setmetatable({}, { __index = read })
    end
    callback.try(callback.call, "drawn", spec.drawn[char], watching "", watching(char))
  end
  for _, name in ipairs(options.sorted_keys(spec.win.flags)) do
    table.insert(uses.reads, { owner = "", name = name })
  end
  spec.flags_set = uses.set
  -- One function may serve several characters, and mark only some.
  local function id_of(read) return ("%s %s %s"):format(read.place, read.owner == "", read.name) end
  local satisfied = {}
  for _, read in ipairs(uses.reads) do
    satisfied[id_of(read)] = satisfied[id_of(read)] or (uses.set[read.owner] or {})[read.name]
  end
  for _, read in ipairs(uses.reads) do
    if not satisfied[id_of(read)] then refuse_read(spec, read.owner, read.name, read.place) end
  end
end

---For a function of the whole position, which may well read a mark on cells of every character.
---@param spec gridpuzzle.Spec
---@param owner string A cell's character, or "" for the level.
---@param name any
---@param place? string
function mistakes.check_read(spec, owner, name, place)
  for other, names in pairs(spec.flags_set or {}) do
    if names[name] and (other == "") == (owner == "") then return end
  end
  refuse_read(spec, owner, name, place)
end

---@param spec gridpuzzle.Spec
---@param kinds string[] Those of the first level, which `other_pieces` may add to the rules' own.
function mistakes.check_cells(spec, kinds)
  spec.constants = snapshot.take(cell_rules(spec))
  local probes = check_purity(spec, all_kinds(spec, kinds))
  check_next(spec, probes)
  check_flags(spec, probes)
end

return mistakes
