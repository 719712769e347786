-- Checks whether the rules of a search that has ended were pure. Changing a variable is no fault in
-- itself, since memos and counters do that. So the rules are asked again as if they had never run,
-- and only an answer that then differs is an error.
local Rewind = require "gridpuzzle.engine.audit.rewind"
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local lists = require "gridpuzzle.base.lists"
local quote = require("gridpuzzle.base.text").quote
local snapshot = require "gridpuzzle.engine.audit.snapshot"

-- How many positions are asked about again: many for the first searches that change a variable.
local MANY = 512
local FEW = 16
local SUSPECTED_SEARCHES = 3

---@alias gridpuzzle.Flaw { name: string, evidence: string }

---Plays the solution from the start, which sets no variable sooner than a player would.
---@param audited gridpuzzle.Audited
---@param game gridpuzzle.Game
---@return gridpuzzle.Flaw?
local function replay(audited, game)
  local state = audited.from
  for index, move in ipairs(audited.moves) do
    state = game:apply(state, move)
    if state == nil then
      local evidence = "move %d of the solution, %s, is illegal when it is played from the start"
      return { name = "apply", evidence = evidence:format(index, quote(move)) }
    end
  end
  if game:won(state) then return nil end
  return { name = "won", evidence = "the solution does not win when it is played from the start" }
end

---All that the rules say of a position.
---@param game gridpuzzle.Game
---@param state any
---@return { won: boolean, attempts: string?, apply: string?, cost: string? }
local function answers_at(game, state)
  if game:won(state) then return { won = true } end
  local moves = lists.copy(game:attempts(state))
  local keys = {}
  local costs = {}
  table.sort(moves)
  for index, move in ipairs(moves) do
    local reached = game:attempt(state, move)
    keys[index] = reached == nil and "" or game:key(reached)
    costs[index] = reached == nil and "" or game:cost(state, move)
  end
  return {
    won = false,
    attempts = table.concat(moves, "\0"),
    apply = table.concat(keys, "\0"),
    cost = table.concat(costs, " "),
  }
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
---@return gridpuzzle.Flaw?
local function ask_again(game, sample, backwards)
  for index = 1, #sample do
    local entry = sample[backwards and #sample + 1 - index or index]
    local first = entry.answers or {}
    local again = entry.answers and answers_at(game, entry.state) or {}
    for _, name in ipairs { "won", "attempts", "apply", "cost" } do
      if again[name] ~= first[name] then
        return { name = name, evidence = "it gave two different answers for one position" }
      end
    end
  end
end

---@param audited gridpuzzle.Audited
---@param changed string
---@return integer
local function sample_size(audited, changed)
  if audited.result.status == "limit" then return changed == "" and 0 or FEW end
  if changed == "" then return FEW end
  local suspicions = audited.audit.suspicions
  suspicions[changed] = (suspicions[changed] or 0) + 1
  return suspicions[changed] <= SUSPECTED_SEARCHES and MANY or FEW
end

---@param audited gridpuzzle.Audited
---@param changed string
---@return (fun(): gridpuzzle.Flaw?)[]
local function questions_for(audited, changed)
  local game = audited.game:uncached()
  local sample = take_sample(audited, sample_size(audited, changed))
  return {
    function() return audited.moves and replay(audited, game) end,
    function() return ask_again(game, sample, false) end,
    function() return ask_again(game, sample, true) end,
  }
end

---@param audited gridpuzzle.Audited
---@param changes gridpuzzle.OldValue[]
---@param questions (fun(): gridpuzzle.Flaw?)[]
---@return gridpuzzle.Flaw?
local function find_flaw_rewound(audited, changes, questions)
  local game = audited.game
  local loaders = audited.audit.loaders
  local rewind <close> = Rewind.new(changes, { loaders, audited.functions }, game.level, game.data)
  for _, question in ipairs(questions) do
    local function ask()
      if not loaders or game:starts_again() then return question() end
      return { name = "start", evidence = "the level starts otherwise when it is loaded again" }
    end
    local flaw = rewind:run(function() return callback.try(ask) end)
    if flaw then return flaw end
  end
end

---@param audited gridpuzzle.Audited
---@param changes gridpuzzle.OldValue[] All that the rules have changed, with the first values.
return function(audited, changes)
  local game = audited.game
  local changed = snapshot.names(changes)
  local questions = questions_for(audited, changed)
  local flaw
  if changes[1] then
    flaw = find_flaw_rewound(audited, changes, questions)
  else
    flaw = questions[1]() or questions[2]() or questions[3]()
  end
  if not flaw then return end
  local name = game.deciders[flaw.name] or flaw.name
  if not audited.functions[name] then name = "a rule" end
  audited.audit:refuse_impure(name, audited.functions[name], flaw.evidence, changed, game.memory)
end
