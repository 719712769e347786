-- Plays `move` or `win` again with Lua running every step, and with nothing recorded. A replay
-- stands in for the core, and so can tell its owner what happens.
local MOVE = require("gridpuzzle.core").constants.MOVE_CALL
local runs = require "gridpuzzle.games.grid.runs"

local NUMBER = "=I4"

---@class gridpuzzle.Replay
---@field on_write? fun(state: string) After each write, with the board as it then stands.
---@field on_enter? fun(call: gridpuzzle.Tuple, cell?: gridpuzzle.GridCell) A step begins.
---@field on_leave? fun(call: gridpuzzle.Tuple, cell?: gridpuzzle.GridCell, results: table)
---@field state string The board as it stands.
---@field questions integer How many the core has answered.
---@field choices { taken: integer, count: number }[]
---@field package world gridpuzzle.World
---@field package interner gridpuzzle.Interner The world's is replaced after an error.
---@field package names string The parts of the move's name, as the core keeps them.
---@field package steps { call: gridpuzzle.Tuple, cell?: gridpuzzle.GridCell }[] Those in progress.
local Replay = {}
Replay.__index = Replay

-- What a replay does besides passing a request on. Each gets the answers, and then the arguments.
local AFTER = {}

---@param self gridpuzzle.Replay
---@param call gridpuzzle.Tuple
---@param answers any[]
local function enter(self, call, answers)
  if answers[1] ~= false then return end
  local cell = answers[2] and self.world:cell_of(answers[2])
  table.insert(self.steps, { call = call, cell = cell })
  if self.on_enter then self.on_enter(call, cell) end
end

function AFTER.call(self, answers, id, name)
  self.names = self.names .. NUMBER:pack(name)
  enter(self, self.interner.calls[id], answers)
end

function AFTER.finish(self, answers, result, name)
  local step = table.remove(self.steps)
  self.names = self.names .. NUMBER:pack(name)
  if self.on_leave then self.on_leave(step.call, step.cell, self.interner.results[result]) end
  enter(self, step.call, answers)
end

function AFTER.choose(self, answers, count)
  if answers[1] then table.insert(self.choices, { taken = answers[1], count = count }) end
end

function AFTER.choose_cell(self, answers)
  if answers[1] then table.insert(self.choices, { taken = answers[1] - 1, count = math.huge }) end
end

function AFTER.set(self, answers)
  if not answers[1] then return end
  self.state = self.world.core:position() or error("not enough memory", 0)
  if self.on_write then self.on_write(self.state) end
end

---@param self gridpuzzle.Replay
---@return gridpuzzle.core.Grid
local function stand_in(self)
  local core = self.world.core
  return setmetatable({}, {
    __index = function(handle, name)
      handle[name] = function(_, ...)
        local answers = { core[name](core, ...) }
        if AFTER[name] then
          AFTER[name](self, answers, ...)
        else
          self.questions = self.questions + 1
        end
        return answers[1], answers[2]
      end
      return handle[name]
    end,
  })
end

---@param world gridpuzzle.World
---@param state string
---@return gridpuzzle.Replay
function Replay.new(world, state)
  local self = { world = world, state = state, questions = 0, choices = {}, names = "", steps = {} }
  self.interner = world.interner
  return setmetatable(self, Replay)
end

---Plays to the end or to a refusal, once. A rule's error is raised.
---@param name "move"|"win"
---@param choices? string Those of an outcome. Any further choice takes its first item.
---@param call? fun(rule: function, board: gridpuzzle.Board) Calls the rule.
function Replay:play(name, choices, call)
  local world = self.world
  local rule = world.spec.rules[name]
  runs.freely(world, self.state, rule, function()
    world.core:begin(self.state, nil, choices)
    world.run.root = name == "move" and MOVE or nil
    world.depth = 1
    world.handle = stand_in(self)
    if call then return call(rule.run, world.board) end
    rule.run(world.board)
  end)
end

---The name of the move that has just been played, as far as it went.
---@return string
function Replay:name()
  return self.interner:move_name(self.names .. NUMBER:pack(self.interner:text_id(self.world.name)))
end

---The choices of the next move in order, if there may be one.
---@return string?
function Replay:next_choices()
  local last = #self.choices
  while last > 0 and self.choices[last].taken + 1 >= self.choices[last].count do
    last = last - 1
  end
  if last == 0 then return nil end
  local parts = {}
  for index = 1, last do
    parts[index] = NUMBER:pack(self.choices[index].taken + (index == last and 1 or 0))
  end
  return table.concat(parts)
end

return Replay
