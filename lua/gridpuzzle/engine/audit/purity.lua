-- Checks a search that has ended, and above all whether its rules were pure. Changing a variable is
-- no fault in itself, since memos and counters do that. So the changes are undone, and only an
-- answer that then differs is reported.
local answers = require "gridpuzzle.engine.audit.answers"
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local quote = require("gridpuzzle.base.text").quote
local snapshot = require "gridpuzzle.engine.audit.snapshot"

-- How many positions are asked about again: many for the first searches that change a variable.
local MANY = 512
local FEW = 16
local SUSPECTED_SEARCHES = 3

---Plays the solution from the start, which sets no variable sooner than a player would.
---@param audited gridpuzzle.Audited
---@param game gridpuzzle.Game
---@param play fun(game: gridpuzzle.Game, state: any, move: string): any
---@return gridpuzzle.PathNode? win
---@return { name: string, evidence: string }? flaw
local function replay(audited, game, play)
  local node = { state = audited.from }
  for index, move in ipairs(audited.result.moves) do
    node = { state = play(game, node.state, move), parent = node, move = move }
    if node.state == nil then
      local evidence = "move %d of the solution, %s, is illegal when it is played from the start"
      return nil, { name = "apply", evidence = evidence:format(index, quote(move)) }
    end
  end
  if game:won(node.state) then return node end
  return nil,
    { name = "won", evidence = "the solution does not win when it is played from the start" }
end

---All that the rules say of a position.
---@param game gridpuzzle.Game
---@param state any
---@return { won: boolean, attempts: string?, apply: string? }
local function answers_at(game, state)
  if game:won(state) then return { won = true } end
  local moves = {}
  local keys = {}
  for index, move in ipairs(game:attempts(state)) do
    moves[index] = move
  end
  table.sort(moves)
  for index, move in ipairs(moves) do
    local reached = game:attempt(state, move)
    keys[index] = reached == nil and "" or game:key(reached)
  end
  return { won = false, attempts = table.concat(moves, "\0"), apply = table.concat(keys, "\0") }
end

---@param audited gridpuzzle.Audited
---@param most integer
---@return { state: any, answers: table }[] sample Spread evenly over the positions seen.
local function take_sample(audited, most)
  local sample = {}
  local handle = audited.handle
  if not handle or most == 0 then return sample end
  local deadline = clock.deadline(audited.seconds)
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
---@return string? name The method that answered otherwise.
local function ask_again(game, sample, backwards)
  for index = 1, #sample do
    local entry = sample[backwards and #sample + 1 - index or index]
    if entry.answers then
      local again = answers_at(game, entry.state)
      for _, name in ipairs { "won", "attempts", "apply" } do
        if again[name] ~= entry.answers[name] then return name end
      end
    end
  end
end

---@param audited gridpuzzle.Audited
---@param changed string
---@return integer
local function sample_size(audited, changed)
  if audited.result.status == "limit" then return 0 end
  if changed == "" then return audited.is_early and FEW or 0 end
  local suspicions = audited.audit.suspicions
  suspicions[changed] = (suspicions[changed] or 0) + 1
  return suspicions[changed] <= SUSPECTED_SEARCHES and MANY or 0
end

---What takes the rules' variables back to before the level was loaded and searched.
---@param audit gridpuzzle.Audit
---@param before gridpuzzle.Snapshot
---@return gridpuzzle.OldValue[]
local function changes_since(audit, before)
  local changes = {}
  local earlier = audit.effects_of_loading
  for _, slot in ipairs(before:changes()) do
    -- A number may count the entries of a table that is too large to go back with it.
    if not (before.is_partial and math.type(slot.value)) then changes[#changes + 1] = slot end
  end
  return table.move(earlier, 1, #earlier, #changes + 1, changes)
end

---Runs every check, and leaves the rules' variables as the search left them.
---@param audited gridpuzzle.Audited
---@param before gridpuzzle.Snapshot
return function(audited, before)
  local game = audited.game
  local functions = audited.functions
  local changes = changes_since(audited.audit, before)
  local changed = snapshot.names(changes)
  local size = sample_size(audited, changed)
  local ending
  if changes[1] then
    ending = snapshot.take(functions, game.level, game.data):including(changes)
  elseif size > 0 then
    ending = before
  end
  local after <close> = ending
  local function rewind()
    if after then after:restore() end
    snapshot.write(changes)
  end
  local sample = take_sample(audited, size)
  local uncached = game:uncached()
  local function find_flaw(backwards)
    rewind()
    local name = callback.try(ask_again, uncached, sample, backwards)
    return name and { name = name, evidence = "it gave two different answers for one position" }
  end
  local win, flaw
  if audited.result.moves then
    rewind()
    local play = changes[1] and uncached.apply or uncached.attempt
    win, flaw = callback.try(replay, audited, uncached, play)
  end
  answers(audited, win)
  if sample[1] and not flaw then flaw = find_flaw(false) or find_flaw(true) end
  if not flaw then return end
  local name = game.deciders[flaw.name]
  if not functions[name] then name = "a rule" end
  audited.audit:warn_impure(name, functions[name], flaw.evidence, changed)
end
