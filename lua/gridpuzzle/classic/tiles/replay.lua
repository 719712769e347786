-- Plays a given path over the tiles, and says where it breaks the rules.
local Solver = require "gridpuzzle.classic.tiles.solver"
local answers = require "gridpuzzle.classic.tiles.answers"
local options = require "gridpuzzle.base.options"
local parse = require "gridpuzzle.input.classic.tiles"
local stepper = require "gridpuzzle.base.stepper"
local wall = require "gridpuzzle.classic.tiles.wall"

---@class gridpuzzle.TilesReplayResult
---@field status "solved"|"unfinished"|"illegal"
---@field length integer The tiles that were legal.
---@field cost? number
---@field at? integer The index in the path of the first tile that is not.
---@field reason? string

---@class gridpuzzle.TilesReplayStep
---@field event "move"|"end"
---@field tile? integer
---@field from? integer
---@field depth? integer
---@field cost? number
---@field result? gridpuzzle.TilesReplayResult
---@field draw fun(self: gridpuzzle.TilesReplayStep, options?: gridpuzzle.DrawOptions): string

---@param given any
---@return number[]
local function copy_path(given)
  options.argument("tiles_replay", "path", given, options.typed "table")
  local path = {}
  local number = options.typed "number"
  for index = 1, #given do
    local tile = given[index]
    if not number(tile) then
      options.argument("tiles_replay", ("path[%d]"):format(index), tile, number)
    end
    path[index] = math.tointeger(tile) or tile
  end
  return path
end

---@param solver gridpuzzle.TilesSolver
---@param from? integer
---@param tile any
---@return number? price
---@return string? reason
local function step_price(solver, from, tile)
  if math.type(tile) ~= "integer" or tile < 1 or tile > solver.board.count then
    return nil, ("there is no tile %s"):format(tile)
  end
  if not from and tile == solver.start then return 0 end
  if not from then return nil, ("the path begins on tile %d, not %d"):format(tile, solver.start) end
  local from_half, to_half = wall.touching(solver.board, from, tile)
  if not (from_half and to_half) then
    return nil, ("tiles %d and %d do not touch"):format(from, tile)
  end
  local price = answers.price(solver, from_half, to_half)
  if price then return price end
  local format = "tiles %d and %d touch with %d and %d, which do not match"
  return nil, format:format(from, tile, from_half, to_half)
end

---@param input string|gridpuzzle.TilesLevel
---@param tiles integer[]
---@param given? gridpuzzle.TilesOptions
---@return fun(): gridpuzzle.TilesReplayStep?
return function(input, tiles, given)
  local path = copy_path(tiles)
  local solver, message = Solver.open("tiles_replay", input, given, parse.shared_board)
  if not solver then options.misuse("tiles_replay: %s", message) end
  ---@cast solver -nil
  local length = 0
  local cost = 0
  local first_depth = {}

  local function draw(step, size)
    local depth = step.depth or length - 1
    local rejected = step.result and path[step.result.at]
    return wall.draw(solver.board, path[depth + 1] or solver.start, size, function(tile)
      if tile == rejected then return "rejected" end
      if tile == step.tile then return "current" end
      return (first_depth[tile] or math.huge) <= depth and "path" or "unvisited"
    end)
  end
  local Step = { __index = { draw = draw } }

  local function finish(status, reason)
    local at = reason and length + 1
    local result =
      { status = status, length = length, cost = solver:cost(cost), at = at, reason = reason }
    return setmetatable({ event = "end", result = result }, Step)
  end

  return (
    stepper("tiles_replay", nil, nil, function()
      local from = path[length]
      local tile = path[length + 1]
      if not tile then return finish(from == solver.goal and "solved" or "unfinished") end
      local price, reason = step_price(solver, from, tile)
      if not price then return finish("illegal", reason) end
      length = length + 1
      cost = cost + price
      first_depth[tile] = first_depth[tile] or length - 1
      local step =
        { event = "move", tile = tile, from = from, depth = length - 1, cost = solver:cost(cost) }
      return setmetatable(step, Step)
    end)
  )
end
