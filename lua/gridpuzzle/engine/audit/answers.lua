-- Whether what a rule's functions return is what their author can have meant.
local bytecode = require "gridpuzzle.engine.audit.bytecode"
local callback = require "gridpuzzle.engine.callback"
local clock = require "gridpuzzle.base.clock"

local NEARBY = 200 -- positions

---Whether the win gives a true value for all the positions near the start, and there are some.
---@param audited gridpuzzle.Audited
---@param name string
---@return boolean
local function is_never_false(audited, name)
  local game = audited.game
  local deadline = clock.deadline(audited.seconds)
  local queue = { audited.from }
  local seen = { [game:key(audited.from)] = true }
  for index, state in ipairs(queue) do
    if not game:call(name, state) then return false end
    if #queue < NEARBY then
      for _, move in ipairs(game:attempts(state)) do
        local reached = game:attempt(state, move)
        local key = reached ~= nil and game:key(reached)
        if key and not seen[key] then
          table.insert(queue, reached)
          seen[key] = true
        end
      end
    end
    if index > 16 and clock.now() > deadline then break end
  end
  return #queue > 1
end

---@param audited gridpuzzle.Audited
---@param name string
---@param ... string A move.
local function check_silence(audited, name, ...)
  local rule = audited.functions[name]
  local is_silent, is_empty = bytecode.never_returns_true(rule)
  -- An empty function and a limit are a way to explore, and claim nothing.
  if not is_silent or is_empty and audited.result.status == "limit" then return end
  if select("#", audited.game:call(name, audited.from, ...)) > 0 then return end
  local wanted = name == "apply" and "the next state" or "true for a win"
  error(callback.at(rule, ("%s returns nothing; it must return %s"):format(name, wanted)), 0)
end

---A match or a table may stand for a win, but not if it is never false.
---@param audited gridpuzzle.Audited
---@param name string
local function check_win(audited, name)
  local answer = audited.game:call(name, audited.from)
  if answer and answer ~= true and callback.try(is_never_false, audited, name) then
    callback.blame_win(audited.functions[name], name, answer)
  end
end

---@param audited gridpuzzle.Audited
return function(audited)
  local game = audited.game
  local moves = audited.moves
  local win = audited.functions[game.deciders.won] and game.deciders.won
  if win and moves and not moves[1] then check_win(audited, win) end
  if win and not moves then check_silence(audited, win) end
  if audited.functions.apply and not moves and audited.result.states <= 1 then
    for _, move in ipairs(game:attempts(audited.from)) do
      check_silence(audited, "apply", move)
    end
  end
end
