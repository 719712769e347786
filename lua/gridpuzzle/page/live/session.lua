-- One level as one page knows it: the positions that it has been to, and their moves as actions.
local Actions = require "gridpuzzle.engine.scene.actions"
local json = require "gridpuzzle.base.json"

---A move as the page gets it. One that is refused has the target 0.
---@alias gridpuzzle.LiveEdge { action: integer, target: integer, cost: number? }
---@alias gridpuzzle.LivePosition { id: integer, won: boolean, edges: gridpuzzle.LiveEdge[] }

---@class gridpuzzle.Session
---@field game gridpuzzle.Game
---@field actions gridpuzzle.Actions
---@field states any[] By id. The start is 1.
---@field ids table<string, integer> By key.
---@field positions table<integer, gridpuzzle.LivePosition>
---@field targets table<integer, table<string, integer>> By position and legal move.
---@field sent table<string, integer> How much the page has of each field that only grows.
---@field scenery? string The other fields, as the page has them.
local Session = {}
Session.__index = Session

local GROWING = { "actions", "runs", "texts", "values", "words" }
-- The page chooses its controls by the moves that it has seen, so it is shown some at once.
local MOVES_SURVEYED = 200

---@param game gridpuzzle.Game
---@return gridpuzzle.Session
function Session.new(game)
  local self = {
    game = game,
    actions = Actions.new(game),
    states = { game.start },
    ids = { [game:key(game.start)] = 1 },
    positions = {},
    targets = {},
    sent = {},
  }
  return setmetatable(self, Session)
end

---@param state any
---@return integer
function Session:id_of(state)
  local key = self.game:key(state)
  if not self.ids[key] then
    table.insert(self.states, state)
    self.ids[key] = #self.states
  end
  return self.ids[key]
end

---@param id integer
---@return gridpuzzle.LivePosition
function Session:expand(id)
  if self.positions[id] then return self.positions[id] end
  local game = self.game
  local state = self.states[id]
  local position = { id = id, won = game:won(state), edges = {} }
  local targets = {}
  for _, move in ipairs(position.won and {} or game:attempts(state)) do
    local action, reached, reason = self.actions:attempt(game, state, move)
    if reached ~= nil then
      local cost = game.has_costs and game:cost(state, move) or nil
      targets[move] = self:id_of(reached)
      table.insert(position.edges, { action = action, target = targets[move], cost = cost })
    elseif reason ~= "nothing moves" then
      table.insert(position.edges, { action = action, target = 0 })
    end
  end
  self.positions[id] = position
  self.targets[id] = targets
  return position
end

---Adds to an answer all that the page does not yet know of the level.
---@param answer table
---@return table answer
function Session:with_news(answer)
  local level = self.actions:level()
  level.costs = self.game.has_costs
  answer.more = {}
  for _, name in ipairs(GROWING) do
    local all = level[name]
    local first = (self.sent[name] or 0) + 1
    if type(all) == "string" then
      answer.more[name] = all:sub(first)
    elseif all then
      answer.more[name] = table.move(all, first, #all, 1, {})
    end
    self.sent[name] = all and #all
    level[name] = nil
  end
  local scenery = json.encode(level)
  if scenery ~= self.scenery then answer.scenery = level end
  self.scenery = scenery
  return answer
end

---The level and its start.
---@param surveys boolean Whether to add the positions near the start.
---@return table
function Session:open(surveys)
  local positions = { self:expand(1) }
  local moves = #positions[1].edges
  while surveys and moves < MOVES_SURVEYED and #positions < #self.states do
    -- A rule that fails further on must not keep the player from setting out.
    local is_expanded, position = pcall(self.expand, self, #positions + 1)
    if not is_expanded then break end
    table.insert(positions, position)
    moves = moves + #position.edges
  end
  return self:with_news { positions = positions }
end

---The positions that these moves lead through, and the reason against any that is not legal.
---@param from integer
---@param moves string[]
---@return table
function Session:play(from, moves)
  if not self.positions[from] then error("live: the page has not been to that position", 0) end
  local answer = { positions = {} }
  local id = from
  for _, move in ipairs(moves) do
    if not self.targets[id][move] then
      local _, reason = self.game:apply(self.states[id], move)
      if self.positions[id].won then reason = "the level is already won" end
      answer.refused = reason or "no such move is offered"
      break
    end
    id = self.targets[id][move]
    table.insert(answer.positions, self:expand(id))
  end
  return self:with_news(answer)
end

return Session
