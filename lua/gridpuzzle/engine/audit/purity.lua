-- Whether a search's rules were pure. Changing a variable is no fault in itself, since memos and
-- counters do that. So the changes are undone, and only an answer that then differs is reported.
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local quote = require("gridpuzzle.base.text").quote
local snapshot = require "gridpuzzle.engine.audit.snapshot"

-- How many positions are asked about again: many for the first searches that change a variable.
local MANY, FEW, SUSPECTED_SEARCHES = 512, 16, 3

---@param game gridpuzzle.Game
---@param audited gridpuzzle.Audited
---@return string? name The function at fault.
---@return string? evidence
local function flaw_in_solution(game, audited)
  local state = audited.from
  for index, move in ipairs(audited.result.moves) do
    state = game:apply(state, move)
    if state == nil then
      local evidence = "move %d of the solution, %s, is illegal when it is played from the start"
      return "apply", evidence:format(index, quote(move))
    end
  end
  if not game:won(state) then
    return "won", "the solution does not win when it is played from the start"
  end
end

---All that the rules say of a position.
---@param game gridpuzzle.Game
---@param state any
---@return { won: boolean, moves: string?, apply: string? }
local function answers_at(game, state)
  if game:won(state) then return { won = true } end
  local moves, keys = {}, {}
  for index, move in ipairs(game:attempts(state)) do
    moves[index] = move
  end
  table.sort(moves)
  for index, move in ipairs(moves) do
    local reached = game:attempt(state, move)
    keys[index] = reached == nil and "" or game:key(reached)
  end
  return { won = false, moves = table.concat(moves, "\0"), apply = table.concat(keys, "\0") }
end

---@param audited gridpuzzle.Audited
---@param most integer
---@return { state: any, answers: table }[] sample Spread evenly over the positions seen.
local function take_sample(audited, most)
  local sample, handle, deadline = {}, audited.handle, clock.deadline(audited.seconds)
  if not handle then return sample end
  local _, count = handle:status()
  for id = 1, count, (count - 1) // most + 1 do
    local state = handle:state(id)
    sample[#sample + 1] = { state = state, answers = callback.try(answers_at, audited.game, state) }
    if #sample >= FEW and clock.now() > deadline then break end
  end
  return sample
end

---An error proves nothing, since a state may rest on a table that was taken back.
---@param game gridpuzzle.Game
---@param sample { state: any, answers: table? }[]
---@param backwards boolean So that a door is asked about before its key.
---@return string? name The function that answered otherwise.
local function ask_again(game, sample, backwards)
  for index = 1, #sample do
    local entry = sample[backwards and #sample + 1 - index or index]
    local again = entry.answers and answers_at(game, entry.state)
    for _, name in ipairs(again and { "won", "moves", "apply" } or {}) do
      if again[name] ~= entry.answers[name] then return name end
    end
  end
end

---@param audited gridpuzzle.Audited
---@param changed string
---@return integer
local function sample_size(audited, changed)
  if changed == "" then return audited.is_early and FEW or 0 end
  local suspicions = audited.audit.suspicions
  suspicions[changed] = (suspicions[changed] or 0) + 1
  return suspicions[changed] <= SUSPECTED_SEARCHES and MANY or 0
end

---Leaves the rules' variables in any state.
---@param audited gridpuzzle.Audited
---@param after gridpuzzle.Snapshot The variables as the search left them.
---@param changes gridpuzzle.Slot[] What takes them back to before it.
return function(audited, after, changes)
  local changed = snapshot.names(changes)
  local size = sample_size(audited, changed)
  local sample = size > 0 and take_sample(audited, size) or {}
  local function rewind()
    if sample[1] or changes[1] then after:restore() end
    snapshot.write(changes)
  end
  local game = audited.game.uncached and audited.game:uncached() or audited.game
  local name, evidence
  if audited.result.moves then
    rewind()
    name, evidence = callback.try(flaw_in_solution, game, audited)
  end
  for _, backwards in ipairs(sample[1] and { false, true } or {}) do
    if name then break end
    rewind()
    name = callback.try(ask_again, game, sample, backwards)
  end
  if not name then return end
  local functions = audited.functions
  if name == "won" and functions.win then name = "win" end
  if not functions[name] then name = functions.move and "move" or "a rule" end
  evidence = evidence or "it gave two different answers for one position"
  audited.audit:warn_impure(name, functions[name], evidence, changed)
end
