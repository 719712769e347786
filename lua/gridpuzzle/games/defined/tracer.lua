-- Tells what the rules of `gp.define` did: their prints, and what they returned from which line.
local copy = require("gridpuzzle.core").plain_copy
local describe = require "gridpuzzle.engine.describe"

local tracer = {}

---The fields of a state stand for variables, unless the picture lists them already.
---@param game gridpuzzle.DefinedGame
---@param state any
function tracer.variables(game, state)
  return game.rules.draw and type(state) == "table" and state or {}
end

---@param game gridpuzzle.DefinedGame
---@param trace gridpuzzle.RuleTrace
---@param state any
---@param move string
function tracer.move(game, trace, state, move)
  local rules = game.rules.callbacks
  local moves = trace:call(rules.moves, copy(state), game.data)
  trace:add("question", "moves(state)").result = describe.briefly(moves)
  local changed = copy(state)
  local reached = trace:call(rules.apply, changed, move, game.data)
  if not reached then return (game:check(changed)) end
  local call = ("apply(state, %s)"):format(describe.briefly(move))
  trace:add("write", call).result = describe.briefly(reached)
  trace.line = nil
end

---@param game gridpuzzle.DefinedGame
---@param trace gridpuzzle.RuleTrace
---@param state any
function tracer.win(game, trace, state)
  trace:returned((trace:call(game.rules.won, copy(state), game.data)))
end

return tracer
