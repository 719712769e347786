-- What moves look like. The page knows no rules: it changes its picture as an action tells it to.
-- An action is a move's name, a reason if it is refused, and runs of effects, such as one piece's
-- path. Few tilts are alike, but their runs are, so each run is written once. The page reads
-- them in page/assets/level.js.
local digits = require "gridpuzzle.engine.scene.digits"

---How a game is shown, from `game:scene()`. A view is whatever the scene needs to know of a state.
---@class gridpuzzle.Scene
---@field view fun(self, state: any): any
---In runs. With no view `after`, the move is refused, and they show it as far as it went.
---@field effects fun(self, state: any, move: string, before: any, after: any): string[]
---@field scenery fun(self): table The start, and all that the effects so far refer to.

---@class gridpuzzle.Actions
---@field scene gridpuzzle.Scene
---@field package words gridpuzzle.Catalog
---@field package runs gridpuzzle.Catalog
---@field package known gridpuzzle.Catalog
local Actions = {}
Actions.__index = Actions

local of = digits.of
local END = of(0)

---@param number integer
---@return fun(...: integer): string
local function effect(number)
  return function(...) return digits.list { number, ... } end
end

Actions.lift = effect(1) -- row, col: the piece that the next three are about
Actions.glide = effect(2) -- row, col
Actions.jump = effect(3) -- row, col
Actions.vanish = effect(4)
Actions.paint = effect(5) -- row, col, look
Actions.flag = effect(6) -- flag, value
Actions.write = effect(7) -- text
Actions.stage = effect(8) -- the paints so far make a board that is shown on the way
Actions.shut = effect(9) -- the `shut` of some looks, and 1 or 0
Actions.floor = effect(10) -- row, col, look: what lies under a piece there

---@param game gridpuzzle.Game
---@return gridpuzzle.Actions
function Actions.new(game)
  local words = digits.catalog()
  -- The first moves are numbered now, so that the page's buttons keep their order.
  if not game:won(game.start) then
    for _, move in ipairs(game:attempts(game.start)) do
      words:number(move)
    end
  end
  return setmetatable(
    { scene = game:scene(), words = words, runs = digits.catalog(), known = digits.catalog() },
    Actions
  )
end

---@param state any
---@param move string
---@param before any The view of `state`.
---@param after any The view of the state reached; nil if the move is refused.
---@param reason? string
---@return integer
function Actions:number(state, move, before, after, reason)
  local words = self.words
  local runs = self.runs
  local action = of(words:number(move)) .. of(reason and words:number(reason) + 1 or 0)
  for _, run in ipairs(self.scene:effects(state, move, before, after)) do
    action = action .. of(runs:number(run) + 1)
  end
  return self.known:number(action .. END)
end

---The action of one move, and the state that it reaches unless it is refused.
---@param game gridpuzzle.Game
---@param state any
---@param move string
---@return integer
---@return any
---@return string? reason
function Actions:attempt(game, state, move)
  local scene = self.scene
  local reached, reason = game:attempt(state, move)
  local after = reached ~= nil and scene:view(reached) or nil
  return self:number(state, move, scene:view(state), after, reason), reached, reason
end

---A level as the page wants it, with every action numbered so far.
---@return table
function Actions:level()
  local level = self.scene:scenery()
  level.words = self.words.items
  level.actions = table.concat(self.known.items)
  level.runs = self.runs.items[1] and table.concat(self.runs.items, END) .. END or ""
  return level
end

return Actions
