-- A whole map of positions as digits, which assets/graph.js reads. For each position in turn: its
-- way, a count of moves, and the moves. A way is 0 at a dead end, 1 at a win, and otherwise 2 more
-- than the index of a best move, from 0. A move is an action and, unless that is a refusal, its
-- target, and its cost's number where there are costs. A playtest's ways tell only of wins.
local clock = require "gridpuzzle.base.clock"
local digits = require "gridpuzzle.engine.scene.digits"

local of = digits.of

local LOST = 0
local WON = 1
local FIRST_MOVE = 2

local POSITIONS_A_REPORT = 256
-- Moves seldom lead far back, and the views of all positions may not fit in memory.
local VIEWS_KEPT = 16384

---Moves from neighbouring positions lead to neighbouring positions, some further from the start
---and some nearer. So a target is written as a step from the last that lay the same way.
---@return fun(id: integer, target: integer): string
local function target_writer()
  local last = { [0] = 1, 1 }
  return function(id, target)
    local onward = target > id and 1 or 0
    local step = target - last[onward]
    last[onward] = target
    return of((step < 0 and -2 * step - 1 or 2 * step) * 2 + onward)
  end
end

---@param game gridpuzzle.Game
---@param all gridpuzzle.Map One that no limit cut short.
---@param actions gridpuzzle.Actions
---@param settings table
---@param deadline number
---@return string? graph nil if time ran out.
---@return number[]? costs
return function(game, all, actions, settings, deadline)
  local scene = actions.scene
  local positions, write_target = {}, target_writer()
  local views = {}
  local costs = digits.catalog()
  for id = 1, all.count do
    local state, distance, moves = all:state(id), all:distance(id), {}
    local way = distance == 0 and WON or LOST
    local tells_way = distance < math.huge and not settings.playtest
    local view = views[id] or scene:view(state)
    views[id], views[id - VIEWS_KEPT] = view, nil
    for _, move in ipairs(distance == 0 and {} or game:attempts(state)) do
      if clock.now() > deadline then return nil end
      local reached, reason = game:attempt(state, move)
      if reached ~= nil then
        local target = all:find(reached)
          or error("a move led to another state when made again; rules must be pure", 0)
        local after = views[target] or scene:view(reached)
        if target > id - VIEWS_KEPT then views[target] = after end
        local action = actions:number(state, move, view, after)
        local cost = game:cost(state, move)
        local is_nearer = tells_way and all:distance(target) == distance - 1
        if is_nearer and way == LOST and all:is_best(id, target, cost) then
          way = FIRST_MOVE + #moves
        end
        local price = game.has_costs and of(costs:number(cost)) or ""
        moves[#moves + 1] = of(action) .. write_target(id, target) .. price
      elseif reason ~= "nothing moves" then
        moves[#moves + 1] = of(actions:number(state, move, view, nil, reason))
      end
    end
    positions[id] = of(way) .. of(#moves) .. table.concat(moves)
    if settings.progress and id % POSITIONS_A_REPORT == 0 then settings.progress(id) end
  end
  return table.concat(positions), costs.items
end
