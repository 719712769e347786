-- What the steps of one game share, so that any of them can be drawn later: when the snake turned
-- and when it ate. The body at any second is the end of the path that those turns describe.
local headings = require "gridpuzzle.base.headings"
local packed = require "gridpuzzle.input.classic.packed"
local window_round = require "gridpuzzle.classic.common.window"

local WINDOW = { rows = 40, cols = 80 }
local EMPTY = "."
local APPLE = "*"
local WALL = "#"
local BODY = "o"
local CRASH = "X"

---@class gridpuzzle.SnakeHistory
---@field game gridpuzzle.SnakeGame
---@field times integer[] The snake faced `headings[i]` after second `times[i]`.
---@field headings gridpuzzle.Heading[]
---@field meals table<integer, integer> The second in which a cell's apple was eaten.
---@field items? table<integer, string> The apples and walls at the start, once needed.
local History = {}
History.__index = History

---@param game gridpuzzle.SnakeGame
---@return gridpuzzle.SnakeHistory
function History.new(game)
  local history = { game = game, times = { 0 }, headings = { game.heading }, meals = {} }
  return setmetatable(history, History)
end

---@param row integer
---@param col integer
---@return integer
function History:key(row, col) return row * self.game.board.cols + col end

---@param time integer
---@param heading gridpuzzle.Heading
function History:face(time, heading)
  local count = #self.times
  if heading == self.headings[count] then return end
  self.times[count + 1] = time
  self.headings[count + 1] = heading
end

---@param time integer
---@param row integer
---@param col integer
function History:eat(time, row, col) self.meals[self:key(row, col)] = time end

---@return table<integer, string>
function History:first_items()
  if self.items then return self.items end
  local items = {}
  for glyph, list in pairs { [APPLE] = self.game.board.apples, [WALL] = self.game.board.walls } do
    for index = 1, packed.count(list) do
      items[self:key(packed.get(list, index))] = glyph
    end
  end
  self.items = items
  return items
end

---The index of the heading on which the snake moved in a second.
---@param time integer
---@return integer
function History:leg(time)
  local low, high = 1, #self.times
  while low < high do
    local middle = (low + high + 1) // 2
    if self.times[middle] < time then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param step gridpuzzle.SnakeStep
---@return integer
local function seconds_survived(step)
  if step.result and step.result.status == "crashed" then return step.time - 1 end
  return step.time
end

---Visits the cells behind the head, the nearest first.
---@param step gridpuzzle.SnakeStep
---@param visit fun(row: integer, col: integer)
function History:walk_back(step, visit)
  local survived = seconds_survived(step)
  local leg = self:leg(survived)
  local row = step.head[1]
  local col = step.head[2]
  for time = survived, survived - step.length + 2, -1 do
    while self.times[leg] >= time do
      leg = leg - 1
    end
    row, col = self.game:along(row, col, self.headings[leg], -1)
    visit(row, col)
  end
end

---@param step gridpuzzle.SnakeStep
---@return gridpuzzle.Cell[] cells From the head to the tail.
function History:body(step)
  local cells = { { step.head[1], step.head[2] } }
  self:walk_back(step, function(row, col) cells[#cells + 1] = { row, col } end)
  return cells
end

---@param step gridpuzzle.SnakeStep
---@param size? gridpuzzle.DrawOptions
---@return string
function History:draw(step, size)
  local survived = seconds_survived(step)
  local window = window_round(self.game.board, step.head[1], step.head[2], size, WINDOW)
  local items = self:first_items()
  local snake = {}
  self:walk_back(step, function(row, col)
    if row < window.top or row > window.bottom or col < window.left or col > window.right then
      return
    end
    snake[self:key(row, col)] = BODY
  end)
  snake[self:key(step.head[1], step.head[2])] = survived < step.time and CRASH
    or headings.ARROWS[step.heading]
  local lines = { window.caption }
  for row = window.top, window.bottom do
    local line = {}
    for key = self:key(row, window.left), self:key(row, window.right) do
      local eaten = (self.meals[key] or math.huge) <= survived
      local sign = snake[key]
      if not sign and not eaten then sign = items[key] end
      line[#line + 1] = sign or EMPTY
    end
    lines[#lines + 1] = table.concat(line)
  end
  return table.concat(lines, "\n")
end

return History
