-- Tells what a search does with each move, by making the moves again and looking up where they led.

---A position that the search has reached, and whose moves are not all told.
---@class gridpuzzle.OpenPosition
---@field state any As the moves give it: the search may have swapped like pieces in its own copy.
---@field moves? string[] Those that are left. A search may take a position's moves in several goes.

---@class gridpuzzle.Narrator
---@field game gridpuzzle.Game
---@field open table<integer, gridpuzzle.OpenPosition> By id, as are the next two.
---@field costs number[] Of the best route that has been told.
---@field depths integer[]
---@field steps table[] Those that the latest work came to.
local Narrator = {}
Narrator.__index = Narrator

---@param game gridpuzzle.Game
---@param from any
---@return gridpuzzle.Narrator
function Narrator.new(game, from)
  local self =
    { game = game, open = { { state = from } }, costs = { 0 }, depths = { 0 }, steps = {} }
  return setmetatable(self, Narrator)
end

---Keeps the route that a step ends, if it is better than any that has been told.
---@param id integer
---@param step table
---@param cost number
---@return boolean
function Narrator:improve(id, step, cost)
  local known = self.costs[id] or math.huge
  if cost > known or cost == known and step.depth >= self.depths[id] then return false end
  self.open[id] = { state = step.state }
  self.costs[id] = cost
  self.depths[id] = step.depth
  return true
end

---@param driver gridpuzzle.Driver
---@param from integer
---@param state any
---@param move string
---@return table? step nil if the search has not made the move.
function Narrator:step_of(driver, from, state, move)
  local step = { event = "reject", from = state, move = move, depth = self.depths[from] + 1 }
  step.state, step.reason = self.game:attempt(state, move)
  if step.state == nil then
    step.state = state
    return step
  end
  if driver:is_hopeless(step.state) then
    step.reason = "hopeless"
    return step
  end
  local id = driver.handle:find(step.state)
  if not id then return nil end
  local cost = self.costs[from] + self.game:cost(state, move)
  if driver.handle:parent(id) == from and self:improve(id, step, cost) then
    step.event = "visit"
  else
    step.reason = "seen"
  end
  return step
end

---Lets the driver do the least work there is, and sets `steps`.
---@param driver gridpuzzle.Driver
function Narrator:narrate(driver)
  self.steps = {}
  local from = driver:step()
  local position = self.open[from]
  if not from or not position then return end
  local left = {}
  for _, move in ipairs(position.moves or self.game:attempts(position.state)) do
    local step = self:step_of(driver, from, position.state, move)
    if step then
      table.insert(self.steps, step)
      local ends_search = step.event == "visit" and not driver.is_best_first
      if ends_search and self.game:won(step.state) then break end
    else
      table.insert(left, move)
    end
  end
  position.moves = left
  if not left[1] then self.open[from] = nil end
end

return Narrator
