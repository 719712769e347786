-- A level under rules from `gp.grid`. Its moves come from the same trees as the search's.
local callback = require "gridpuzzle.engine.callback"
local constants = require("gridpuzzle.core").constants
local drive = require "gridpuzzle.games.grid.driver"
local game_class = require "gridpuzzle.engine.game"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local runs = require "gridpuzzle.games.grid.runs"
local states = require "gridpuzzle.games.grid.states"

---@class gridpuzzle.Outcome
---@field name string
---@field state? string Unless it is refused.
---@field reason? string
---@field cost number
---@field choices string

---@class gridpuzzle.GridGame: gridpuzzle.Game
---@field world gridpuzzle.World
---@field level gridpuzzle.LoadedLevel
---@field letters table<gridpuzzle.Shape, string[]>
---@field forbidden? gridpuzzle.Forbidden
---@field set_up fun(): string? Makes the start again.
---@field listed? { state: string, names: string[], outcomes: table<string, gridpuzzle.Outcome> }
local Game = game_class {
  drive = drive,
  effort = 3,
  deciders = { won = "win", attempts = "move", apply = "move", cost = "move" },
  memory = "a variable of the board",
}

local MOST_TREE_BYTES = options.DEFAULT_MEMORY // 4

---@param world gridpuzzle.World
---@param level gridpuzzle.LoadedLevel
---@param start string
---@param letters table<gridpuzzle.Shape, string[]>
---@param set_up fun(): string?
---@return gridpuzzle.GridGame
function Game.new(world, level, start, letters, set_up)
  local game = { world = world, level = level, start = start, letters = letters, set_up = set_up }
  game.has_costs = world.spec.cost ~= nil
  return setmetatable(game, Game)
end

---@param state string
---@param root integer
---@return boolean
function Game:teach(state, root)
  local result = runs.teach(self.world, state, root, MOST_TREE_BYTES)
  if result == nil then error("not enough memory", 0) end
  return result
end

---Every move from a state, in order; or only those that lead to `target`.
---@param state string
---@param target? string
---@return gridpuzzle.Outcome[]
---@return table<string, integer> counts How many moves that the rules allow have each name.
function Game:outcomes(state, target)
  local world = self.world
  world.run = nil
  local bytes = world.core:moves(state, target)
  if not bytes then
    self:teach(state, constants.MOVE_CALL)
    bytes = world.core:moves(state, target) or error("not enough memory", 0)
  end
  local outcomes = {}
  local counts = {}
  local at = 1
  while at <= #bytes do
    local reached, choices, names, reason_id, cost, next_at = ("=s4s4s4I4d"):unpack(bytes, at)
    at = next_at
    local name = world.interner:move_name(names)
    local reason
    if reason_id > 0 then
      reason = world.interner.texts[reason_id]
    elseif reached == state then
      reason = "nothing moves"
    end
    if reason_id == 0 then counts[name] = (counts[name] or 0) + 1 end
    if not target or reached == target then
      outcomes[#outcomes + 1] = {
        name = name,
        state = not reason and reached or nil,
        reason = reason,
        cost = cost,
        choices = choices,
      }
    end
  end
  return outcomes, counts
end

---Callers ask for a state's moves and then try each, so the last list is kept.
---@param state string
---@return string[] names
---@return table<string, gridpuzzle.Outcome>
function Game:list(state)
  if not self.listed or self.listed.state ~= state then
    local names = {}
    local by_name = {}
    for _, outcome in ipairs((self:outcomes(state))) do
      local earlier = by_name[outcome.name]
      if earlier and earlier.state and outcome.state then
        local cause = "two moves from one position are both named " .. quote(outcome.name)
        error(callback.at(self.world.spec.move, cause), 0)
      end
      if not earlier then names[#names + 1] = outcome.name end
      if not earlier or outcome.state then by_name[outcome.name] = outcome end
    end
    self.listed = { state = state, names = names, outcomes = by_name }
  end
  return self.listed.names, self.listed.outcomes
end

function Game:attempts(state)
  local names = self:list(state)
  return table.move(names, 1, #names, 1, {})
end

function Game:apply(state, move)
  local outcome = select(2, self:list(state))[move]
  if not outcome then return nil, "there is no such move here" end
  return outcome.state, outcome.reason
end
Game.attempt = Game.apply

function Game:won(state) return self:teach(state, constants.WIN_CALL) end

function Game:check(state)
  local world = self.world
  if not world.core:holds(state) then return nil, "this is not a state of this puzzle" end
  return world.avoidance and world.avoidance:marked(state, self.forbidden) or state
end

function Game.key(_, state) return state end

function Game:size() return self.world.rows, self.world.cols end

function Game:draw(state) return table.concat(states.draw(self, state), "\n") end

---@param state string
---@return gridpuzzle.GridPosition
function Game:position(state) return require "gridpuzzle.games.grid.position"(self.world, state) end

function Game:find_all(char)
  local world = self.world
  local characters, cells = states.characters(self, self.start)
  local found = {}
  for index, floor in ipairs(world.floors) do
    local pieces = states.lower(world, cells, index)
    pieces[#pieces + 1] = characters[index]
    local is_floor = floor == char and (char ~= world.spec.empty or not pieces[1])
    if is_floor or options.set_of(pieces)[char] then
      found[#found + 1] = { (index - 1) // world.cols + 1, (index - 1) % world.cols + 1 }
    end
  end
  return found
end

function Game:check_kind(kind)
  return options.one_of(table.unpack(options.sorted_keys(self.world.spec.picture.pieces)))(kind)
end

function Game:walls()
  local spec = self.world.spec
  local walls = { ["#"] = true }
  for char, role in pairs(spec.roles) do
    if role == "wall" then walls[char] = true end
  end
  for alias, char in pairs(spec.picture.aliases) do
    walls[alias] = walls[char]
  end
  return walls, spec.empty, spec.thin_walls
end

function Game:avoiding(cells, kind)
  local world = self.world
  local game = Game.new(world, self.level, self.start, self.letters, self.set_up)
  game.forbidden =
    require "gridpuzzle.games.grid.avoidance"(self, cells, world.spec.alike[kind] or kind)
  game.start = game:check(self.start)
  return game
end

function Game:forget()
  self.listed = nil
  self.world:forget()
  for _, world in pairs(self.world.spec.worlds) do
    world:forget()
  end
end

function Game:starts_again()
  -- What `neighbour` has said may rest on what another level's `setup` left behind.
  self.world:forget_neighbours()
  return self:check(self.set_up()) == self.start
end

function Game:callbacks()
  local spec = self.world.spec
  local functions = {}
  for _, rules in ipairs { spec.rules, spec.steps } do
    for _, rule in pairs(rules) do
      local name = rule.name
      while rule do
        functions[name] = rule.run
        name = "the older " .. name
        rule = rule.older
      end
    end
  end
  return functions
end

function Game:cost(state, move)
  if not self.has_costs then return 1 end
  local _, outcomes = self:list(state)
  return self.world.spec.cost + outcomes[move].cost
end

function Game:lower_bound(state)
  local world = self.world
  if not self:trusts "heuristic" then return 0 end
  local sum = 0
  for index, value in pairs((states.contents(world, state))) do
    sum = sum + world:bound(world:cell(index), value, self.level)
  end
  return sum
end

function Game:call(name, state)
  local world = self.world
  local rule = world.spec.rules[name]
  return runs.freely(world, state, rule, function() return rule.run(world.board) end)
end

function Game:unsolvable(state)
  if not self:trusts "unsolvable" then return nil end
  return callback.reason(self.world.spec.unsolvable, (self:call("unsolvable", state)))
end

function Game:tells_apart(state) return require "gridpuzzle.games.grid.swaps"(self, state) end

---Where a rule turns out impure, each of these gives an answer that the trees did not.
local Uncached = {}

function Uncached:apply(state, move)
  local outcome = select(2, self:list(state))[move]
  if outcome and not runs.rehearse(self.world, state, constants.MOVE_CALL, outcome.choices) then
    return not outcome.state and state or nil
  end
  return outcome and outcome.state
end
Uncached.attempt = Uncached.apply

function Uncached:won(state)
  return Game.won(self, state) == runs.rehearse(self.world, state, constants.WIN_CALL)
end

function Game:uncached()
  return setmetatable({}, { __index = function(_, name) return Uncached[name] or self[name] end })
end

function Game:scene() return require "gridpuzzle.games.grid.scene"(self) end

function Game.tracer() return (require "gridpuzzle.games.grid.tracer") end

function Game:level_at(state) return require("gridpuzzle.games.grid.layouts").level_at(self, state) end

return Game
