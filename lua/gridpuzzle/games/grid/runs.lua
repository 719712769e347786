-- Runs the rules' functions while the core answers and records their questions.
--
-- A question that the core will not answer means that the run is over: a step has refused the move,
-- the rule is impure, or the trees are full. `interrupt` then leaves the rule by an error.
local Interner = require "gridpuzzle.games.grid.interner"
local callback = require "gridpuzzle.engine.callback"
local constants = require("gridpuzzle.core").constants
local debugging = require "gridpuzzle.base.debugging"
local now = require("gridpuzzle.base.clock").now
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local watch = require "gridpuzzle.engine.watch"

local select = select
local type = type
local unpack = table.unpack
local WIN = constants.WIN_CALL
local MOVE = constants.MOVE_CALL

---@class gridpuzzle.Runner
---@field core gridpuzzle.core.Grid
---@field handle gridpuzzle.core.Grid What rules reach it by; a stand-in while they may not.
---@field run? table Tells the run in progress from any other.
---@field rule? gridpuzzle.Rule The innermost that is running.
---@field name string What the move's name has gained since the last call.
---@field depth integer
---@field interner gridpuzzle.Interner
---@field runs integer Of Lua, for learning.
---@field idle_questions integer Those of this run that never reach the core.
---@field overflowed_at? string The position for which the trees were dropped, until it is learned.
---@field static_depth? integer How many calls of `neighbour` are inside one another.
---@field most_bytes number What the trees and their tables may take.
---@field avoidance? gridpuzzle.Avoidance
---@field guard gridpuzzle.Guard|false That of the innermost step, in a puzzle that avoids cells.
---@field level? gridpuzzle.LoadedLevel While it is being set up.

local runs = {}

local STOP = {}
local MOST_IDLE = constants.MAX_WORK
local IDLE_PER_CELL = 256
local MOST_RUN_BYTES = 32 << 20
local RUN_BYTES_PER_CELL = 4096

local COMPLAINTS = {
  impure = "%s is not pure: it did something else after the same answers from the board. "
    .. "Keep what changes in cells and variables, and keep no cell from one move to the next",
  runaway = "%s seems never to end: it went past the most steps, choices or questions of a call",
  caught = "%s went on after an error in a step; rules must not catch errors",
  overlapped = "%s had not returned when its level was played on again; "
    .. "rules must not yield, nor use a puzzle of their own level",
}

---Starts the trees afresh.
---@param world gridpuzzle.World
function runs.forget(world)
  world.core:clear()
  world.run = nil
  world.handle = world.core
  world.guard = false
  world.interner = Interner.new(world.spec.rules, world.values)
end

---The `file:line` that a misuse would name here: the nearest outside the library.
---@return string?
local function users_place() return select(2, pcall(options.misuse, "")):match "^(.*): $" end

---Raises a rule's error again. A rule that ends in `return board:has "x"` has left the stack by the
---time of a misuse, which then names the caller of the search; so that place becomes the rule's.
---@param rule gridpuzzle.Rule
---@param raised any
local function raise_again(rule, raised)
  local outer = rule ~= runs.BUILT_IN.setup and users_place()
  if outer and type(raised) == "string" and raised:sub(1, #outer + 2) == outer .. ": " then
    raised = callback.at(rule.run, raised:sub(#outer + 3))
  end
  error(raised, 0)
end

---Leaves a rule whose question the core did not answer.
---@param world gridpuzzle.World
---@return any never
function runs.interrupt(world)
  if not world.run then
    options.misuse "a board or a cell was kept past its move, or comes from another level"
  end
  local run = world.run ---@cast run -nil
  run.status = run.status or world.core:stop()
  if COMPLAINTS[run.status] and not run.culprit then
    run.culprit = world.rule
    run.place = users_place()
  end
  error(STOP, 0)
end

---Counts a question that needs no answer from the core, since a loop of those may be endless too.
---@param world gridpuzzle.World
---@param count? integer
function runs.count_idle(world, count)
  local total = world.idle_questions + (count or 1)
  world.idle_questions = total
  if total <= MOST_IDLE or not world.run then return end
  if total <= MOST_IDLE + IDLE_PER_CELL * #world.floors then return end
  world.run.status = "runaway"
  runs.interrupt(world)
end

---Ends the move where it stands. With no reason, it is as if there had been no such move.
---@param world gridpuzzle.World
---@param reason? string
function runs.refuse(world, reason)
  if not world.run then runs.interrupt(world) end
  world.run.reason = reason
  world.handle:refuse(
    reason and world.interner:text_id(reason) or 0,
    world.interner:text_id(world.name)
  )
  error(STOP, 0)
end

---Raises an error for `return "reason"`, which would let the move be made.
---@param rule gridpuzzle.Rule
---@param reason string
function runs.blame_reason(rule, reason)
  local advice = "%s, which nothing reads; to refuse, return nil, %s"
  callback.blame(rule.run, rule.name, advice:format(quote(reason), quote(reason)))
end

---@param world gridpuzzle.World
---@param call gridpuzzle.Tuple
---@param depth integer
---@param first any
---@param ... any
---@return integer|false|nil result What the call of this step has come to, as the core says.
---@return integer? slot
local function conclude(world, call, depth, first, ...)
  if world.depth ~= depth then
    world.run.status = "caught"
    runs.interrupt(world)
  end
  local reason = ...
  local result = 0
  if not first and (type(reason) == "string" or first == false and call.id == MOVE) then
    if type(reason) ~= "string" or reason == "" then reason = "the rules forbid it" end
    if depth > 1 or not world.run.root then runs.refuse(world, reason) end
    return world.handle:refuse(world.interner:text_id(reason), world.interner:text_id(world.name))
  elseif call.id == WIN then
    result = callback.is_win(call.rule.run, "win", first) and 1 or 0
  elseif call.id == MOVE then
    if first and type(first) == "string" then runs.blame_reason(call.rule, first) end
  elseif first ~= nil or select("#", ...) > 0 then
    result = world.interner:tuple("results", first, ...).id
  end
  world.depth = depth - 1
  return world.handle:finish(result, world.interner:text_id(world.name))
end

---@param world gridpuzzle.World
---@param call gridpuzzle.Tuple
---@param slot? integer
---@return integer|false|nil result
---@return integer? slot
local function execute(world, call, slot)
  local rule = call.rule ---@cast rule -nil
  local depth = world.depth + 1
  world.rule = rule
  world.name = ""
  world.depth = depth
  if world.avoidance and world.run.root then world.avoidance:begin_step() end
  if not slot then
    return conclude(world, call, depth, rule.run(world.board, unpack(call, 1, call.n)))
  end
  return conclude(
    world,
    call,
    depth,
    rule.run(world.board, world:cell_of(slot), unpack(call, 1, call.n))
  )
end

---For `board:choose` to call on a new choice. Where a step ends in `return board:choose(list)`,
---only `execute` is left to see the item, so every branch is known without a run of its own.
---@param world gridpuzzle.World
---@param items any[]
---@param label_of fun(item: any, index: integer): string
function runs.foresee_choice(world, items, label_of)
  if debugging.callers_caller() ~= execute then return end
  if world.guard or world.rule == world.spec.rules.move then return end
  local interner = world.interner
  for index, item in ipairs(items) do
    local is_plain = world.name == "" and type(item) == "string"
    local leaf = is_plain and interner.leaves[item]
    if not leaf then
      local name = interner:text_id(world.name .. label_of(item, index))
      leaf = { result = interner:tuple("results", item).id, name = name }
      if is_plain then interner.leaves[item] = leaf end
    end
    world.core:finish_other(index - 1, leaf.result, leaf.name)
  end
end

---A step may return words, unless its caller never looks at them.
---@param world gridpuzzle.World
---@param rule gridpuzzle.Rule
---@param words string
local function check_words(world, rule, words)
  local caller = world.rule ---@cast caller -nil
  caller.reads = caller.reads or {}
  if caller.reads[rule] or not words:find "%a%a" then return end
  local bytecode = require "gridpuzzle.engine.audit.bytecode"
  for name, step in pairs(world.spec.steps) do
    if step.run == rule.run and bytecode.drops_results(caller.run, name) then
      runs.blame_reason(rule, words)
    end
  end
  caller.reads[rule] = true
end

---Ever new arguments fill memory with no new node in a tree.
---@param world gridpuzzle.World
local function check_room(world)
  local run = world.run ---@cast run -nil
  local bytes = world.interner.bytes + world.values.bytes
  run.first_bytes = run.first_bytes or bytes
  if bytes - run.first_bytes > MOST_RUN_BYTES + RUN_BYTES_PER_CELL * #world.floors then
    run.status = "runaway"
  elseif bytes > world.most_bytes and run.root and not run.is_rehearsal then
    run.status = "full"
  else
    return
  end
  runs.interrupt(world)
end

---Calls a step from a rule: once, or for each cell of a set until it returns a true value.
---@param world gridpuzzle.World
---@param rule gridpuzzle.Rule
---@param set integer?
---@param is_reversed boolean
---@param ... any
---@return any ...
function runs.call(world, rule, set, is_reversed, ...)
  -- A step that is called for cells takes one more argument, and so has trees of its own.
  if set then
    rule.for_cells = rule.for_cells or { name = rule.name, run = rule.run, older = rule.older }
    rule = rule.for_cells --[[@as gridpuzzle.Rule]]
  end
  local call = world.interner:tuple(rule, ...)
  local caller = world.rule
  local guard = world.guard
  local result, slot =
    world.handle:call(call.id, world.interner:text_id(world.name), set, is_reversed)
  while result == false do
    if not call.is_counted then check_room(world) end
    call.is_counted = true
    result, slot = execute(world, call, slot)
  end
  if not result then runs.interrupt(world) end
  world.rule = caller
  world.name = ""
  if guard then
    world.guard = guard
    world.handle = guard --[[@as any]]
  end
  local results = world.interner.results[result]
  if result > 0 and type(results[1]) == "string" then check_words(world, rule, results[1]) end
  return unpack(results, 1, results.n)
end

---@param world gridpuzzle.World
---@param run table
---@param ran boolean
---@param ... any
---@return string status
---@return any ...
local function end_run(world, run, ran, ...)
  local is_own = world.run == run
  local rule = run.culprit ---@type gridpuzzle.Rule
  if not rule then rule = is_own and world.rule or run.rule end
  world.run = nil
  world.handle = world.core
  world.guard = false
  world.level = nil
  local status = world.core:stop() ---@type string
  if not is_own then
    status = "overlapped"
  elseif run.status then
    status = run.status
  end
  local has_raised = not ran and ... ~= STOP
  -- What a run that failed has recorded may rest on its mistake.
  if COMPLAINTS[status] or has_raised then runs.forget(world) end
  if is_own and has_raised then raise_again(rule, (...)) end
  if status == "memory" then error("not enough memory", 0) end
  if not COMPLAINTS[status] then return status, ... end
  if status == "impure" and run.is_rehearsal then return status end
  local place = run.place ~= users_place() and run.place or rule.run
  error(callback.at(place, COMPLAINTS[status]:format(rule.name)), 0)
end

---@param world gridpuzzle.World
---@param rule gridpuzzle.Rule
---@param root? integer
---@return table run
local function begin_run(world, rule, root)
  local run = { root = root, rule = rule }
  world.handle = world.core
  world.guard = false
  world.run = run
  world.rule = rule
  world.name = ""
  world.depth = 0
  world.idle_questions = 0
  return run
end

---Runs Lua wherever the trees of a call have no branch for a position.
---@param world gridpuzzle.World
---@param state string
---@param root integer
---@param most_bytes number For the trees. Past it, they are started afresh.
---@param deadline? number When to return false, though there is more to learn.
---@return boolean? result Whether the call returns true; nil if even new trees have no room for it.
---@return gridpuzzle.Rule? costliest The rule that had filled the trees, if any had.
function runs.teach(world, state, root, most_bytes, deadline)
  local core = world.core
  local goes_on = false
  local costliest
  world.run = nil
  world.most_bytes = most_bytes
  core:limit(math.max(most_bytes - world.interner.bytes - world.values.bytes, 0))
  repeat
    local id, slot = core:learn(state, root, goes_on)
    if not id then
      world.overflowed_at = nil
      return slot, costliest
    end
    local call = world.interner.calls[id]
    call.runs = call.runs + 1
    world.runs = world.runs + 1
    goes_on = root == MOVE
    local _ <close> = watch.call(call.rule.name, #world.floors)
    local run = begin_run(world, call.rule, root)
    if end_run(world, run, pcall(execute, world, call, slot)) == "full" then
      costliest = world.interner:costliest()
      if world.overflowed_at == state then
        world.overflowed_at = nil
        return nil, costliest
      end
      world.overflowed_at = state
      goes_on = false
      runs.forget(world)
      core:limit(math.max(most_bytes - world.values.bytes, 0))
    end
  until deadline and now() > deadline
  return false, costliest
end

---Makes one move again with Lua running every step.
---@param world gridpuzzle.World
---@param state string
---@param root integer
---@param choices? string
---@return boolean is_pure Whether the rules did what they had done before.
function runs.rehearse(world, state, root, choices)
  world.core:begin(state, root, choices)
  local run = begin_run(world, world.interner.calls[root].rule, root)
  local _ <close> = watch.call(run.rule.name, #world.floors)
  run.is_rehearsal = true
  return end_run(world, run, pcall(execute, world, world.interner.calls[root])) ~= "impure"
end

---Does some work on a position that nothing records, such as setting it up or drawing it.
---@param world gridpuzzle.World
---@param state string
---@param rule gridpuzzle.Rule
---@param work fun(): ...
---@return any ... What `work` returns; or nil and the reason, if a step refused.
function runs.freely(world, state, rule, work)
  world.core:begin(state)
  local _ <close> = watch.call(rule.name, #world.floors)
  local run = begin_run(world, rule)
  local results = table.pack(end_run(world, run, pcall(work)))
  if results[1] == "refused" then return nil, run.reason or "there was nothing to choose from" end
  return unpack(results, 2, results.n)
end

local MOST_STATIC_DEPTH = 100 -- Lua itself stops at 200 nested calls of `pcall`.

local LOCKED = setmetatable({}, {
  __index = function()
    options.misuse "this function may look only at what never changes: rows, columns, floors and walls"
  end,
})

---Runs a rule whose answer is kept for good, and which may therefore ask no question.
---@param world gridpuzzle.World
---@param rule gridpuzzle.Rule
---@param ... any
---@return any
function runs.statically(world, rule, ...)
  local handle = world.handle
  local caller = world.rule
  local depth = handle == LOCKED and world.static_depth or 0
  if depth == MOST_STATIC_DEPTH then
    options.misuse "neighbour seems never to end: cell:next calls it, where board:super does not"
  end
  world.handle = LOCKED
  world.rule = rule
  world.static_depth = depth + 1
  local _ <close> = watch.call(rule.name, #world.floors)
  local ran, answer = pcall(rule.run, world.board, ...)
  world.handle = handle
  world.rule = caller
  world.static_depth = depth
  if not ran then raise_again(rule, answer) end
  return answer
end

---@param world gridpuzzle.World
---@param caller gridpuzzle.Rule
---@param first any
---@param ... any
---@return any ...
local function end_super(world, caller, first, ...)
  local reason, cell = ...
  if type(first) == "string" and (caller.name == "move" or caller.name == "setup") then
    runs.blame_reason(world.rule, first)
  end
  world.rule = caller
  if first or type(reason) ~= "string" then return first, ... end
  world.run.cell = cell
  runs.refuse(world, reason)
end

---Runs the function that the running one replaced, as a part of it.
---@param world gridpuzzle.World
---@param ... any
---@return any ...
function runs.super(world, ...)
  local caller = world.rule
  if not caller or not world.run and world.handle ~= LOCKED then return runs.interrupt(world) end
  local older = caller.older or runs.BUILT_IN[caller.name]
  if not older then return options.misuse("super: %s replaces no other", caller.name) end
  world.rule = older
  return end_super(world, caller, older.run(world.board, ...))
end

---What `super` finds under the first rules that give these.
runs.BUILT_IN = {
  setup = { name = "setup", run = function() end },
  neighbour = {
    name = "neighbour",
    run = function(_, cell, heading) return cell.world:beside(cell, heading) end,
  },
  draw = { name = "draw", run = function() end },
}

---@param world gridpuzzle.World
---@param caller string
---@param name any
---@return gridpuzzle.Rule
function runs.step(world, caller, name)
  local steps = world.spec.steps
  if steps[name] then return steps[name] end
  local known = table.concat(options.sorted_keys(steps), ", ")
  local advice = known == "" and "declare it in `steps`" or "steps: " .. known
  return options.misuse("%s: these rules have no step %s (%s)", caller, quote(name), advice)
end

return runs
