-- The finder for rules in Lua that have a `heuristic`: breadth first, keeping the best of each
-- layer, and again with a wider beam. It stands in for the core's handle, with a new store a round.
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"

---@class gridpuzzle.Beam
---@field game gridpuzzle.DefinedGame
---@field from any
---@field settings gridpuzzle.Settings
---@field round? gridpuzzle.core.LuaSearch
---@field width integer
---@field work integer Positions stored in all rounds.
---@field best number
---@field proved number
---@field ending? string A status.
---@field is_cut boolean
---@field depth integer
---@field kept table<integer, number> The cost of each position of this layer that is kept, by id.
---@field left integer How many of those are yet to be expanded.
---@field reached { id: integer, cost: number, score: number }[] The next layer.
local Beam = {}
Beam.__index = Beam

local FIRST_WIDTH = 10
local GROWTH = 3
-- A beam that has lost its way may be endless, so its depth grows with its width.
local LEAST_DEPTH = 100
-- A position costs so much more here than where C makes the moves.
local EFFORT = 4

function Beam:close()
  if self.round then self.round:close() end
end

---@param state any
---@param cost number
function Beam:arrive(state, cost)
  local id = self.round:offer(state)
  if not id then return end
  self.work = self.work + 1
  local score = cost + self.game:lower_bound(state)
  if score >= self.best then return end
  if self.game:won(state) then
    self.best = cost
    self.round:accept(id)
  end
  table.insert(self.reached, { id = id, cost = cost, score = score })
end

---Begins a round.
function Beam:go_on()
  self:close()
  local memory = self.settings.max_memory or options.DEFAULT_MEMORY
  self.round = core.lua_search(false, false, nil, nil, memory)
  if not self.round then return end
  self.width = self.width * GROWTH
  self.is_cut = false
  self.depth = 0
  self.left = 0
  self.reached = {}
  self:arrive(self.from, 0)
end

---Keeps the best of the positions reached, and says whether the round goes on.
---@return boolean
function Beam:begin_layer()
  local reached = self.reached
  local is_exact = not self.is_cut and not self.game.has_costs
  if is_exact then
    self.proved =
      math.max(self.proved, math.min(reached[1] and self.depth + 1 or math.huge, self.best))
  end
  if not reached[1] and not self.is_cut then self.ending = "exhausted" end
  if self.work * EFFORT >= (self.settings.max_states or math.huge) then self.ending = "states" end
  if not reached[1] or self.is_cut and self.depth > LEAST_DEPTH + self.width then return false end
  table.sort(
    reached,
    function(a, b) return a.score < b.score or a.score == b.score and a.id < b.id end
  )
  self.is_cut = self.is_cut or #reached > self.width
  self.kept = {}
  self.left = math.min(#reached, self.width)
  for index = 1, self.left do
    self.kept[reached[index].id] = reached[index].cost
  end
  self.depth = self.depth + 1
  self.reached = {}
  return true
end

function Beam:expand_next()
  if not self.round:prepare() then return end
  if self.left == 0 and not self:begin_layer() then
    if not self.ending then self:go_on() end
    return
  end
  local id, state = self.round:take()
  local cost = self.kept[id]
  if not id or not cost then return end
  self.left = self.left - 1
  for _, move in ipairs(self.game:attempts(state)) do
    local reached = self.game:attempt(state, move)
    if reached ~= nil then self:arrive(reached, cost + self.game:cost(state, move)) end
  end
end

---@param seconds number
function Beam:run(seconds)
  clock.run_until(clock.deadline(seconds), function()
    if self:status() ~= "running" then return true end
    self:expand_next()
    return false
  end)
end

function Beam:status()
  if not self.round then return "memory", 0 end
  local status, count, win = self.round:status()
  return self.ending or status, count, win
end

function Beam:at_least() return self.proved end

---@param id integer
function Beam:state(id) return self.round:state(id) end

---@param id integer
function Beam:parent(id) return self.round:parent(id) end

---@param game gridpuzzle.DefinedGame
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Beam
return function(game, from, settings)
  local beam = setmetatable({
    game = game,
    from = from,
    settings = settings,
    width = FIRST_WIDTH,
    work = 0,
    best = math.huge,
    proved = game:lower_bound(from),
  }, Beam)
  beam:go_on()
  return beam
end
