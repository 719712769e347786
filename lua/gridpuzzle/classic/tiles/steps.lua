-- The tile search, one tried edge at a time.
local Solver = require "gridpuzzle.classic.tiles.solver"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.classic.tiles"
local stepper = require "gridpuzzle.base.stepper"
local wall = require "gridpuzzle.classic.tiles.wall"

---@class gridpuzzle.TilesStep
---@field event "visit"|"reject"|"end"
---@field tile? integer
---@field from? integer
---@field depth? integer The steps from the start to `tile`, by this way.
---@field cost? number Their price, on a visit.
---@field reason? "seen"|"no match"
---@field states integer The tiles visited so far.
---@field result? gridpuzzle.TilesResult
---@field draw fun(self: gridpuzzle.TilesStep, options?: gridpuzzle.DrawOptions): string

---Steps keep no picture. A second search follows the drawings instead, and begins again when an
---earlier step is drawn: that is cheap in order, and costs nothing if nothing is drawn.
---@param solver gridpuzzle.TilesSolver
---@return fun(states: integer): gridpuzzle.core.Tiles? seek
local function follower(solver)
  local search
  local visited = 0
  return function(states)
    if search and visited > states then search:close() end
    if not search or visited > states then
      search = solver:search()
      visited = 0
    end
    local ending
    while search and visited < states and not ending do
      visited, ending = search:run(states)
    end
    if visited < states then
      search = search and search:close()
      error("not enough memory", 0)
    end
    return search
  end
end

---@param solver gridpuzzle.TilesSolver
---@return fun(step: gridpuzzle.TilesStep, size?: gridpuzzle.DrawOptions): string
local function painter(solver)
  local seek = follower(solver)
  return function(step, size)
    local search = seek(step.states)
    local looks = {}
    local path = step.result and step.result.path or {}
    for _, tile in ipairs(path) do
      looks[tile] = "path"
    end
    if step.event == "visit" then looks[step.tile] = "current" end
    if step.event == "reject" then
      looks[step.from], looks[step.tile] = "current", "rejected"
    end
    return wall.draw(solver.board, step.tile or path[#path] or solver.start, size, function(tile)
      if looks[tile] then return looks[tile] end
      if search and search:has_visited(tile) then return "visited" end
      return "unvisited"
    end)
  end
end

---@param input string|gridpuzzle.TilesLevel
---@param given? gridpuzzle.TilesOptions
return function(input, given)
  local solver, message = Solver.open("tiles_steps", input, given, parse.shared_board)
  if not solver then options.misuse("tiles_steps: %s", message) end
  ---@cast solver -nil
  local search = solver:search()
  local states = 0
  local Step = { __index = { draw = painter(solver) } }

  local function finish(ending)
    local result = solver:result(search, states, ending)
    return setmetatable({ event = "end", states = states, result = result }, Step)
  end

  return stepper("tiles_steps", search, solver.options.max_seconds, function(out_of_time)
    if not search then return finish "memory" end
    if out_of_time then return finish "seconds" end
    local event
    states, event = search:step()
    local rejected = event == "seen" or event == "no match"
    if not rejected and event ~= "visit" then return finish(event) end
    local tile, depth, cost, from = search:tried()
    return setmetatable({
      event = rejected and "reject" or "visit",
      tile = tile,
      from = from,
      depth = depth,
      cost = not rejected and solver:cost(cost) or nil,
      reason = rejected and event or nil,
      states = states,
    }, Step)
  end)
end
