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
---@return gridpuzzle.PieceScene
function Scene.new(game)
  local changing = {}
  for cell = 0, #game.picture - 1 do
    local char = game:char_at(cell)
    if game.spec.drawn[char] or game.rulebook.own_flags[char].bits > 0 then
      changing[#changing + 1] = cell
    end
  end
  local flags = sorted_keys(game.rulebook.level_flags.fields)
  return setmetatable(
    { game = game, looks = digits.catalog(), flags = flags, changing = changing },
    Scene
  )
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
  local game, marked = self.game, false
  local char, own = position:cell(game:row_col(cell))
  ---@cast char -nil
  for _, is_set in pairs(own or {}) do
    marked = marked or is_set == true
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
  local position, view = self.game:position(state), {}
  for index, name in ipairs(self.flags) do
    local value = position.flags[name]
    view[index] = value == true and 1 or value or 0
  end
  for _, cell in ipairs(self.changing) do
    view[#view + 1] = self:look_now(position, cell)
  end
  return view
end

function Scene:effects(state, move, before, after)
  local runs = paths(self.game, state, move)
  for index, value in ipairs(after or {}) do
    if value ~= before[index] then
      local cell = self.changing[index - #self.flags]
      local row, col = self.game:row_col(cell or 0)
      runs[#runs + 1] = cell and Actions.paint(row, col, value) or Actions.flag(index - 1, value)
    end
  end
  return runs
end

---@param view integer[]
---@return string
function Scene:cells(view)
  local game, cells, held = self.game, {}, {}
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
  local game, targets = self.game, {}
  for _, kind in ipairs(game.rulebook.kinds) do
    local picks = game.spec.win.on[kind]
    for cell = 0, type(picks) == "function" and #game.picture - 1 or -1 do
      local row, col = game:row_col(cell)
      if picks(row, col, game.level) then
        targets[#targets + 1] = { row = row, col = col, look = self:kind_look(kind, "target") }
      end
    end
  end
  return targets
end

---The pieces of the shape that wins, if one does.
---@return table[]?
function Scene:pattern()
  local spec, pattern = self.game.spec, {}
  for index, part in ipairs(spec.win.shape and goal.shape(spec, self.game.level) or {}) do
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
  local game, pieces, flags = self.game, {}, {}
  local view, rows, cols = self:view(game.start), game:size()
  for index, piece in ipairs(game:position(game.start):pieces()) do
    pieces[index] = { row = piece.row, col = piece.col, look = self:kind_look(piece.kind, "piece") }
  end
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
