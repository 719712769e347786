-- Follows the steps of a search for a trace. It numbers the positions, remembers how each was
-- reached, and works out what the library leaves untold: how a tilt that drops blue ends.
local ARROWS = require("gridpuzzle.base.headings").ARROWS
local inputs = require "gridpuzzle.classic.marbles.inputs"
local model = require "gridpuzzle.classic.marbles.model"
local parse = require "gridpuzzle.input.classic.marbles"

---@alias gridpuzzle.Marbles { red: integer[]?, blue: integer[]? }

---@class gridpuzzle.SurveyedPosition
---@field number integer
---@field depth integer
---@field move? string
---@field parent? gridpuzzle.SurveyedPosition

---@class gridpuzzle.MarblesSurvey
---@field first_fall? table The first step in which both marbles drop or, failing that, blue alone.
---@field package empty { rows: string[] } The board without its marbles.
---@field package board gridpuzzle.MarbleModel With a wall round it.
---@field package positions table<string, gridpuzzle.SurveyedPosition>
---@field package count integer
local Survey = {}
Survey.__index = Survey

---@param text string A valid input.
---@return gridpuzzle.MarblesSurvey
function Survey.new(text)
  local rows = assert(parse.level(text)).rows
  local board = model.of(inputs.walled(table.concat(rows, "/")))
  return setmetatable(
    { empty = inputs.without_marbles { rows = rows }, board = board, positions = {}, count = 0 },
    Survey
  )
end

---@param marbles gridpuzzle.Marbles
---@return string
function Survey.key(marbles)
  return table.concat(marbles.red or {}, ",") .. " " .. table.concat(marbles.blue, ",")
end

---@param marbles gridpuzzle.Marbles
---@return gridpuzzle.SurveyedPosition
function Survey:find(marbles) return self.positions[Survey.key(marbles)] end

---@param marbles gridpuzzle.Marbles
---@return string[]
function Survey:tilts_to(marbles)
  local tilts = {}
  local position = self:find(marbles)
  while position and position.parent do
    tilts[position.depth] = position.move
    position = position.parent
  end
  return tilts
end

---@param marbles gridpuzzle.Marbles
---@return string
function Survey:draw(marbles)
  local board = self.empty
  for letter, cell in pairs { R = marbles.red, B = marbles.blue } do
    board = inputs.put(board, cell[1], cell[2], letter)
  end
  return table.concat(board.rows, "\n")
end

---The end of a win, with an arrow on each free cell that red left on its way.
---@param marbles gridpuzzle.Marbles
---@return string
function Survey:draw_route(marbles)
  local board = self.empty
  local width = self.board.steps.D
  local red = self.board.red
  local blue = self.board.blue
  for _, move in ipairs(self:tilts_to(marbles)) do
    local cell = red
    red, blue = model.tilt(self.board, red, blue, move, {})
    while cell ~= red and self.board.cells:sub(cell, cell) ~= "O" do
      board = inputs.put(board, (cell - 1) // width, (cell - 1) % width, ARROWS[move])
      cell = cell + self.board.steps[move]
    end
  end
  return table.concat(inputs.put(board, marbles.blue[1], marbles.blue[2], "B").rows, "\n")
end

---@return boolean
function Survey:both_drop() return self.first_fall ~= nil and not self.first_fall.fall.red end

---A step in which blue drops gains `fall`, the marbles after it, and their `picture`.
---@param step table
function Survey:add(step)
  if step.event == "visit" then
    self.count = self.count + 1
    local parent = step.from and self:find(step.from)
    self.positions[Survey.key(step)] =
      { number = self.count, depth = step.depth, move = step.move, parent = parent }
  elseif step.reason == "blue fell" then
    local width = self.board.steps.D
    local function index(cell) return cell[1] * width + cell[2] + 1 end
    local red = model.tilt(self.board, index(step.from.red), index(step.from.blue), step.move, {})
    step.fall = { red = red ~= model.DROPPED and { (red - 1) // width, (red - 1) % width } or nil }
    step.picture = self:draw(step.fall)
    if not self.first_fall or not step.fall.red and not self:both_drop() then
      self.first_fall = step
    end
  end
end

---Whether no chain of floor cells joins red to the hole.
---@return boolean
function Survey:is_walled_off()
  local cells = self.board.cells
  local queue = { self.board.red }
  local is_queued = { [self.board.red] = true }
  for _, cell in ipairs(queue) do
    if cells:sub(cell, cell) == "O" then return false end
    for _, step in pairs(self.board.steps) do
      local beside = cell + step
      if not is_queued[beside] and cells:sub(beside, beside) ~= "#" then
        is_queued[beside] = true
        queue[#queue + 1] = beside
      end
    end
  end
  return true
end

return Survey
