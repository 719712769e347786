-- Whether what a rule's functions return is what their author can have meant.
local bytecode = require "gridpuzzle.engine.audit.bytecode"
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

local NEARBY = 200 -- positions
local MEANS_NO = options.set_of {
  "continue",
  "dead",
  "fail",
  "failed",
  "false",
  "lose",
  "loss",
  "lost",
  "nil",
  "no",
  "none",
  "not",
  "playing",
  "running",
  "unsolved",
}

---@class gridpuzzle.PathNode
---@field state any
---@field parent? gridpuzzle.PathNode
---@field move? string

---The first position near the start that passes a test, by a search that trusts no shortcut.
---@param audited gridpuzzle.Audited
---@param test fun(state: any): any
---@return gridpuzzle.PathNode?
---@return integer tested
local function find_nearby(audited, test)
  local game = audited.game
  local deadline = clock.deadline(audited.seconds)
  local queue = { { state = audited.from } }
  local seen = { [game:key(audited.from)] = true }
  for index, node in ipairs(queue) do
    if test(node.state) then return node, index end
    if #queue < NEARBY then
      for _, move in ipairs(game:attempts(node.state)) do
        local reached = game:attempt(node.state, move)
        local key = reached ~= nil and game:key(reached)
        if key and not seen[key] then
          queue[#queue + 1] = { state = reached, parent = node, move = move }
          seen[key] = true
        end
      end
    end
    if index > 16 and clock.now() > deadline then return nil, index end
  end
  return nil, #queue
end

---@param audited gridpuzzle.Audited
---@param name string
---@param ... string A move.
local function check_silence(audited, name, ...)
  local rule = audited.functions[name]
  if select("#", audited.game:call(name, audited.from, ...)) > 0 then return end
  local is_silent, is_empty = bytecode.never_returns_true(rule)
  -- An empty function and a limit are a way to explore, and claim nothing.
  if not is_silent or is_empty and audited.result.limit then return end
  local wanted = name == "apply" and "the next state" or "true for a win"
  audited.audit:warn(name, rule, "%s returns nothing; it must return %s", name, wanted)
end

---A match or a table may stand for a win, but not a word such as "no", nor what is never false.
---@param audited gridpuzzle.Audited
---@param name string
---@param last gridpuzzle.PathNode
local function check_win(audited, name, last)
  local game = audited.game
  local answer = game:call(name, last.state)
  if answer == true or not answer then return end
  local is_mistake = type(answer) == "string" and MEANS_NO[answer:lower():match "^%a*"]
  if not is_mistake and audited.is_early then
    local no, tested = find_nearby(audited, function(state) return not game:call(name, state) end)
    is_mistake = not no and tested > 1 and game:call(name, audited.from)
  end
  if not is_mistake then return end
  local message = "%s returned %s, which counts as a win, since only false and nil do not"
  audited.audit:warn(name, audited.functions[name], message, name, quote(answer))
end

---@param audited gridpuzzle.Audited
---@param last? gridpuzzle.PathNode The end of the solution.
return function(audited, last)
  local game = audited.game
  local functions = audited.functions
  local result = audited.result
  local win = functions[game.deciders.won] and game.deciders.won
  if last then
    if win then callback.try(check_win, audited, win, last) end
  elseif win and not result.moves then
    callback.try(check_silence, audited, win)
  end
  if functions.apply and not result.moves and result.states <= 1 then
    for _, move in ipairs(game:attempts(audited.from)) do
      check_silence(audited, "apply", move)
    end
  end
end
