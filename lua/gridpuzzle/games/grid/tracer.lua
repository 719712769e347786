-- Tells what the rules of `gp.grid` ask and write. It knows no method but `super`: what a call has
-- changed is read off the board.
local Cell = require "gridpuzzle.games.grid.cell"
local Replay = require "gridpuzzle.games.grid.replay"
local Trace = require "gridpuzzle.engine.trace"
local block = require "gridpuzzle.games.grid.block"
local chain = require "gridpuzzle.games.grid.chain"
local describe = require "gridpuzzle.engine.describe"
local sealed = require "gridpuzzle.games.grid.sealed"
local states = require "gridpuzzle.games.grid.states"

local unpack = table.unpack

---@param world gridpuzzle.World
---@param value? gridpuzzle.Value
---@return string
local function piece(world, value)
  value = value or world.values.list[0]
  local name = describe.briefly(value.heading and value.char or value.kind)
  return value.bonds and ("%s joined %s"):format(name, value.bonds) or name
end

---What differs between two states, in words.
---@param world gridpuzzle.World
---@param before string
---@param after string
---@param cells integer[][] Those that differ are added.
---@return string
local function changes(world, before, after, cells)
  local old_cells, old_variables = states.contents(world, before)
  local new_cells, new_variables = states.contents(world, after)
  local parts = {}
  for index = 1, #world.floors * (world.spec.lower_layers + 1) do
    local old, new = old_cells[index], new_cells[index]
    if old ~= new then
      local cell = describe.briefly(world:cell(index), cells)
      parts[#parts + 1] = ("%s %s to %s"):format(cell, piece(world, old), piece(world, new))
    end
  end
  for name in pairs(world.values.variables) do
    local old = old_variables[name]
    if old ~= new_variables[name] then parts[#parts + 1] = "was " .. describe.briefly(old) end
  end
  return table.concat(parts, ", ")
end

---Watches the board's methods and variables.
---@param world gridpuzzle.World
---@param trace gridpuzzle.RuleTrace
---@param review gridpuzzle.EntryReview
local function watch_board(world, trace, review)
  local meta = getmetatable(world.board)
  local index = meta.__index
  local read = trace:watched(index, function(_, _, name) return "board." .. name end, review)
  local function assignment(cells, _, name, value)
    return ("board.%s = %s"):format(name, describe.briefly(value, cells))
  end
  local function super(...)
    trace:descend()
    return trace:call(index(world.board, "super"), ...)
  end
  local function drawing() return "tostring(board)" end
  trace:replace(meta, "__tostring", trace:watched(meta.__tostring, drawing, review))
  trace:replace(meta, "__newindex", trace:watched(meta.__newindex, assignment, review))
  trace:replace(meta, "__index", function(board, name)
    if world.values.variables[name] then return read(board, name) end
    local found = index(board, name)
    if type(found) ~= "function" or not trace.is_in_rule then return found end
    return trace:watched_method(name, name == "super" and super or found, review)
  end)
end

---@param world gridpuzzle.World
---@param trace gridpuzzle.RuleTrace
---@param run gridpuzzle.Replay
local function watch(world, trace, run)
  local before = run.state
  local chosen = 0
  local questions = 0
  local function review(entry, result)
    if run.state ~= before then
      entry.kind = "write"
      entry.cells = {}
      entry.result = changes(world, before, run.state, entry.cells)
      before = run.state
      trace:note_event()
    elseif #run.choices > chosen then
      chosen = #run.choices
      entry.kind = "choice"
      trace:note_event()
    elseif not entry.entries and not entry.result then
      entry.kind = "write"
    elseif not entry.entries and type(result) == "table" and run.questions == questions then
      -- Finding a neighbour is no question.
      trace:drop()
    end
    questions = run.questions
  end
  trace:replace(sealed, "is_keeping", false)
  sealed.drop_kept_methods()
  trace:watch(Cell.methods, review)
  trace:watch(chain.methods, review)
  trace:watch(block.methods, review)
  watch_board(world, trace, review)
end

---The name of a step, unless it is one of the library's own.
---@param world gridpuzzle.World
---@param call gridpuzzle.Tuple
---@return string?
local function step_name(world, call)
  for name, step in pairs(world.spec.steps) do
    if call.rule == step or call.rule == step.for_cells then return name end
  end
end

---Runs `move` or `win`, and traces it up to its end, its refusal or its error.
---@param world gridpuzzle.World
---@param trace gridpuzzle.RuleTrace
---@param state string
---@param name "move"|"win"
---@param choices? string
---@return gridpuzzle.Replay
---@return boolean has_failed
local function follow(world, trace, state, name, choices)
  local run = Replay.new(world, state)
  function run.on_enter(call, cell)
    if not step_name(world, call) then return end
    trace:descend()
    if cell then
      local cells = {}
      local arguments = describe.list(cells, cell, unpack(call, 1, call.n))
      trace.line = nil
      trace:push(("%s(%s)"):format(step_name(world, call), arguments), cells)
      trace:descend()
    end
    trace:set_in_rule(true)
  end
  function run.on_leave(call, cell, results)
    if not step_name(world, call) then return end
    trace:set_in_rule(false)
    trace:returned(unpack(results, 1, results.n))
    if cell then trace:pop(unpack(results, 1, results.n)) end
  end
  watch(world, trace, run)
  local finished, raised = pcall(run.play, run, name, choices, function(rule, board)
    local answer, reason = trace:call(rule, board)
    if name == "win" then trace:returned(answer) end
    if name == "move" and (answer or answer == nil and type(reason) ~= "string") then
      trace.line = nil
    end
  end)
  trace:set_in_rule(false)
  Trace.pass_on(raised)
  return run, not finished
end

---All moves from a position are worked out together, so an error may come from any of them.
---@param world gridpuzzle.World
---@param state string
---@param move string The one that is preferred.
---@return string? choices
---@return string? name
local function failing_move(world, state, move)
  local first_choices, first_name
  local choices = "" ---@type string?
  while choices do
    local _, _, run, has_failed = Trace.run(function(trace)
      trace:follow_lines()
      return follow(world, trace, state, "move", choices)
    end)
    if has_failed then
      local name = run:name()
      if name == move or name == "move" or move:sub(1, #name + 1) == name .. ":" then
        return choices, move
      end
      first_choices = first_choices or choices
      first_name = first_name or name
    end
    choices = run:next_choices()
  end
  return first_choices, first_name
end

local tracer = {}

---@param game gridpuzzle.GridGame
---@param state string
function tracer.variables(game, state) return game:position(state).variables end

---@param game gridpuzzle.GridGame
---@param state string
function tracer.under(game, state)
  local pieces = {}
  for _, entry in ipairs(select(2, states.draw(game, state, {}))) do
    if game.world.spec.layer_of[entry[3]] then table.insert(pieces, entry) end
  end
  return pieces[1] and pieces
end

---@param game gridpuzzle.GridGame
---@param trace gridpuzzle.RuleTrace
---@param state string
---@param move string
---@param fails boolean
function tracer.move(game, trace, state, move, fails)
  if not fails then
    local _, outcomes = game:list(state)
    return follow(game.world, trace, state, "move", outcomes[move].choices).state
  end
  local choices, name = failing_move(game.world, state, move)
  if not choices then return end
  if name ~= move then
    trace:add("note", ("no move can be made from here, because this one fails: %s"):format(name))
  end
  return follow(game.world, trace, state, "move", choices).state
end

---@param game gridpuzzle.GridGame
---@param trace gridpuzzle.RuleTrace
---@param state string
function tracer.win(game, trace, state) follow(game.world, trace, state, "win") end

return tracer
