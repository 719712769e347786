-- Shows a level of `gp.pieces`. A view lists the value of each flag, then the look of each cell
-- that flags can change.
local Actions = require "gridpuzzle.engine.scene.actions"
local digits = require "gridpuzzle.engine.scene.digits"
local draw = require "gridpuzzle.games.pieces.draw"
local drawing = require "gridpuzzle.engine.scene.drawing"
local explain = require "gridpuzzle.games.pieces.explain"
local goal = require "gridpuzzle.games.pieces.goal"
local paths = require "gridpuzzle.games.pieces.paths"
local piece_looks = require "gridpuzzle.games.pieces.looks"
local positions = require "gridpuzzle.games.pieces.position"
local shutters = require "gridpuzzle.engine.scene.shutters"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

---@class gridpuzzle.PieceScene: gridpuzzle.Scene
---@field game gridpuzzle.PieceGame
---@field looks gridpuzzle.Catalog
---@field flags string[]
---@field changing integer[] Cells, from 0.
local Scene = {}
Scene.__index = Scene

local UNCHANGING = {}

---@param game gridpuzzle.PieceGame
---@return gridpuzzle.Scene
function Scene.new(game)
  local changing = {}
  for cell = 0, #game.picture - 1 do
    local char = game:char_at(cell)
    if game.spec.drawn[char] or game.rulebook.own_flags[char].bits > 0 then
      changing[#changing + 1] = cell
    end
  end
  local flags = sorted_keys(game.rulebook.level_flags.fields)
  local scene = { game = game, looks = digits.catalog(), flags = flags, changing = changing }
  local function ask(rule, state) return rule(positions.for_rules(game, state), game.level) end
  return shutters(setmetatable(scene, Scene), game.start, game.spec.looks, ask)
end

---@param char string
---@return integer
function Scene:cell_look(char)
  return self.looks:number("cell " .. char, function() return piece_looks.cell(self.game, char) end)
end

---@param kind string
---@param role "piece"|"target"
---@return integer
function Scene:kind_look(kind, role)
  return self.looks:number(role .. kind, function() return piece_looks[role](self.game, kind) end)
end

---@param position gridpuzzle.Position
---@param cell integer
---@return integer
function Scene:look_now(position, cell)
  local game = self.game
  local char, own = position:cell(game:row_col(cell))
  ---@cast char -nil
  local marked = false
  for _, is_set in pairs(own or {}) do
    if is_set == true then marked = true end
  end
  local instead = draw.instead(game, position, cell)
  if not instead and not marked then return self:cell_look(char) end
  return self.looks:number(
    "changed " .. char .. (instead or ""),
    function() return piece_looks.changed(game, char, instead) end
  )
end

function Scene:view(state)
  if not self.flags[1] and not self.changing[1] then return UNCHANGING end
  local position = self.game:position(state)
  local view = {}
  for index, name in ipairs(self.flags) do
    local value = position.flags[name]
    if value == true then value = 1 end
    view[index] = value or 0
  end
  for _, cell in ipairs(self.changing) do
    view[#view + 1] = self:look_now(position, cell)
  end
  return view
end

function Scene:effects(state, move, before, after)
  local runs = paths(self.game, state, move)
  if not after then return runs end
  for index, value in ipairs(after) do
    if value ~= before[index] then
      local cell = self.changing[index - #self.flags]
      if cell then
        local row, col = self.game:row_col(cell)
        runs[#runs + 1] = Actions.paint(row, col, value)
      else
        runs[#runs + 1] = Actions.flag(index - 1, value)
      end
    end
  end
  return runs
end

---@param view integer[]
---@return string
function Scene:cells(view)
  local game = self.game
  local held = {}
  for _, cell in ipairs { game.board:cells(game.start) } do
    held[cell + 1] = ""
  end
  local rows, cols = game:size()
  local void = drawing.outside(
    rows,
    cols,
    function(index) return held[index] or game:char_at(index - 1) end
  )
  local function no_cell() return { shape = "void" } end
  local cells = {}
  for cell = 0, #game.picture - 1 do
    cells[cell + 1] = void[cell + 1] and self.looks:number("void", no_cell)
      or self:cell_look(game:char_at(cell))
  end
  for index, cell in ipairs(self.changing) do
    if not void[cell + 1] then cells[cell + 1] = view[#self.flags + index] end
  end
  return digits.list(cells)
end

---Targets that a function picks, and that no character shows.
---@return table[]
function Scene:targets()
  local game = self.game
  local targets = {}
  for _, kind in ipairs(game.rulebook.kinds) do
    local picks = game.spec.win.on[kind]
    if type(picks) == "function" then
      for cell = 0, #game.picture - 1 do
        local row, col = game:row_col(cell)
        if picks(row, col, game.level) then
          targets[#targets + 1] = { row = row, col = col, look = self:kind_look(kind, "target") }
        end
      end
    end
  end
  return targets
end

---The pieces of the shape that wins, if one does.
---@return table[]?
function Scene:pattern()
  local spec = self.game.spec
  local parts = spec.win.shape and goal.shape(spec, self.game.level)
  if not parts then return nil end
  local pattern = {}
  for index, part in ipairs(parts) do
    pattern[index] = { row = part.row, col = part.col, look = self:kind_look(part.kind, "piece") }
  end
  return pattern[1] and pattern
end

---@return "wall"|"open"
function Scene:edge()
  local game = self.game
  local blocks = piece_looks.action(game, nil, game.rulebook.kinds[1]) == "block"
  return blocks and not game.spec.wraps and "wall" or "open"
end

function Scene:scenery()
  local game = self.game
  local view = self:view(game.start)
  local rows, cols = game:size()
  local pieces = {}
  for index, piece in ipairs(game:position(game.start):pieces()) do
    pieces[index] = { row = piece.row, col = piece.col, look = self:kind_look(piece.kind, "piece") }
  end
  local flags = {}
  for index, name in ipairs(self.flags) do
    flags[index] = { name = name, value = view[index], counts = game.spec.counters[name] ~= nil }
  end
  return {
    rows = rows,
    cols = cols,
    cells = self:cells(view),
    pieces = pieces,
    flags = flags,
    thinWalls = game.spec.thin_walls and digits.list(game.marks) or nil,
    edge = self:edge(),
    tilts = game.spec.move == "tilt",
    targets = self:targets(),
    pattern = self:pattern(),
    goal = game.spec.goal or explain.goal(game),
    help = explain.move(game),
    looks = self.looks.items,
  }
end

return Scene
