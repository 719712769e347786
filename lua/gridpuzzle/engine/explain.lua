-- Explains a move under any rules. The game's own answer is the verdict; its tracer tells the way.
local Trace = require "gridpuzzle.engine.trace"
local describe = require "gridpuzzle.engine.describe"
local options = require "gridpuzzle.base.options"

---What a kind of rules can tell of itself.
---@class gridpuzzle.Tracer
---@field variables fun(game: any, state: any): table<any, any>
---@field under? fun(game: any, state: any): gridpuzzle.Under[]? The pieces that a picture hides.
---Makes a move again, and leaves the trace at the line that stopped it, if one did. It returns the
---board as it then stood, if it knows that: a state, or else nil and a picture.
---@field move fun(game, trace, state, move: string, fails: boolean): any, string?
---@field win fun(game: any, trace: gridpuzzle.RuleTrace, state: any)

---@alias gridpuzzle.ShownVariable { name: string, value: string }

---@class gridpuzzle.ShownBoard
---@field picture string
---@field under? gridpuzzle.Under[]
---@field variables gridpuzzle.ShownVariable[]

---@class gridpuzzle.Explanation
---@field move? string
---@field status? "made"|"refused"|"unknown"|"error"
---@field reason? string
---@field place? string
---@field source? string
---@field offered? string[]
---@field before gridpuzzle.ShownBoard
---@field after? gridpuzzle.ShownBoard
---@field trace gridpuzzle.Entry[]
---@field win? { won: boolean, trace: gridpuzzle.Entry[] }

local explain = {}

---Calls a function with the rules' prints hidden.
---@param work function
---@param ... any
---@return boolean finished
---@return any result_or_error
function explain.quietly(work, ...)
  local arguments = table.pack(...)
  local _, finished, result = Trace.run(
    function() return work(table.unpack(arguments, 1, arguments.n)) end
  )
  return finished, result
end

---@param game gridpuzzle.Game
---@param state any
---@return gridpuzzle.ShownVariable[]
function explain.variables(game, state)
  local variables = {}
  for name, value in pairs(game:tracer().variables(game, state)) do
    variables[#variables + 1] = { name = tostring(name), value = describe.whole(value) }
  end
  table.sort(variables, function(a, b) return a.name < b.name end)
  return variables
end

---@param game gridpuzzle.Game
---@param state any
---@return gridpuzzle.ShownBoard
local function shown(game, state)
  -- The rules' `draw` need not cope with a move that is half made.
  local is_drawn, picture = explain.quietly(game.draw, game, state)
  if not is_drawn then picture = "it cannot be drawn: " .. tostring(picture) end
  local tracer = game:tracer()
  local under = tracer.under and tracer.under(game, state)
  return { picture = picture, under = under, variables = explain.variables(game, state) }
end

---Opens the last steps, since what they found is why the rule ended as it did.
---@param entries gridpuzzle.Entry[]
local function unfold_last(entries)
  for index = #entries, 1, -1 do
    local entry = entries[index]
    if entry.entries then
      entry.folded = nil
      return unfold_last(entry.entries)
    end
    if entry.kind == "question" or entry.kind == "write" then return end
  end
end

---@param tell function A member of the game's tracer.
---@param game gridpuzzle.Game
---@param ... any
---@return gridpuzzle.RuleTrace
---@return any state
---@return string? picture
local function traced(tell, game, ...)
  local arguments = { ... }
  local trace, finished, state, picture = Trace.run(function(trace)
    trace:follow_lines()
    return tell(game, trace, table.unpack(arguments))
  end)
  return trace, finished and state or nil, picture
end

---@param explanation gridpuzzle.Explanation
---@param trace gridpuzzle.RuleTrace
---@param status "refused"|"error"
---@param reason any
local function stop(explanation, trace, status, reason)
  if trace.is_cut and status == "refused" then trace.line = nil end
  explanation.status = status
  explanation.reason = tostring(reason)
  local kind = status == "error" and "error" or "refusal"
  local entry = trace:add(kind, (explanation.reason:gsub("\nstack traceback:.*", "")))
  explanation.place = entry.place
  explanation.source = entry.source
  unfold_last(trace.entries)
end

---@param explanation gridpuzzle.Explanation
---@param game gridpuzzle.Game
---@param state any
local function add_win(explanation, game, state)
  local finished, answer = explain.quietly(game.won, game, state)
  local trace = traced(game:tracer().win, game, state)
  if not finished then stop(explanation, trace, "error", answer) end
  unfold_last(trace.entries)
  explanation.win = { won = finished and answer, trace = trace.entries }
end

---The move that is offered under a name. One that is refused before its last choice has only the
---start of the name.
---@param game gridpuzzle.Game
---@param state any
---@param move string
---@param offered string[]
---@return string?
local function offered_as(game, state, move, offered)
  if options.set_of(offered)[move] then return move end
  for _, name in ipairs(offered) do
    local is_start = move:sub(1, #name + 1) == name .. ":"
    if is_start and game:attempt(state, name) == nil then return name end
  end
end

---The game's own answer.
---@param game gridpuzzle.Game
---@param state any
---@param move string
---@return { name?: string, offered: string[], reached?: any, reason?: string }
local function verdict_on(game, state, move)
  local offered = game:attempts(state)
  local name = offered_as(game, state, move, offered)
  local reached, reason = game:apply(state, name or move)
  return { name = name, offered = offered, reached = reached, reason = reason }
end

---@param game gridpuzzle.Game
---@param state any
---@param move? string
---@return gridpuzzle.Explanation
function explain.move(game, state, move)
  local explanation = { move = move, before = shown(game, state), trace = {} }
  if not move then
    add_win(explanation, game, state)
    return explanation
  end
  local finished, answer = explain.quietly(verdict_on, game, state, move)
  local verdict = finished and answer or { name = move }
  if not verdict.name then
    explanation.status = "unknown"
    explanation.reason = verdict.reason or "there is no such move here"
    explanation.offered = table.move(verdict.offered, 1, #verdict.offered, 1, {})
    return explanation
  end
  local trace, last, picture = traced(game:tracer().move, game, state, verdict.name, not finished)
  explanation.trace = trace.entries
  if verdict.reached ~= nil then
    explanation.status = "made"
    explanation.after = shown(game, verdict.reached)
    add_win(explanation, game, verdict.reached)
    return explanation
  end
  stop(explanation, trace, finished and "refused" or "error", verdict.reason or answer)
  explanation.after = shown(game, last or state)
  explanation.after.picture = picture or explanation.after.picture
  return explanation
end

return explain
