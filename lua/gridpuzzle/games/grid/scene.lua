-- Shows a level of `gp.grid`, as a picture that lies over its floor. The page finds the pieces in
-- the picture, and works out which has gone where.
local Actions = require "gridpuzzle.engine.scene.actions"
local Cell = require "gridpuzzle.games.grid.cell"
local callback = require "gridpuzzle.engine.callback"
local digits = require "gridpuzzle.engine.scene.digits"
local drawing = require "gridpuzzle.engine.scene.drawing"
local grid_looks = require "gridpuzzle.games.grid.looks"
local is_character = require("gridpuzzle.base.text").is_character
local freely = require("gridpuzzle.games.grid.runs").freely
local merged = require("gridpuzzle.base.options").merged
local shutters = require "gridpuzzle.engine.scene.shutters"
local stages = require "gridpuzzle.games.grid.stages"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys
local states = require "gridpuzzle.games.grid.states"

---@class gridpuzzle.GridView
---@field picture table<integer, integer> By index, the look of whatever covers the floor.
---@field floors table<integer, integer> By index, what is under a piece, if not the bare floor.
---@field variables table<string, any>
---@field counts table<any, integer> How many cells each kind has.
---@field bonds integer How many ends of bonds there are.

---@class gridpuzzle.GridScene: gridpuzzle.Scene
---@field game gridpuzzle.GridGame
---@field world gridpuzzle.World
---@field given table<string, gridpuzzle.Look>
---@field looks gridpuzzle.Catalog
---@field variants gridpuzzle.Catalog The kinds of chain, and the shapes of block.
---@field floor integer[] The look of each cell.
---@field flags gridpuzzle.Catalog The variables on show: those declared, and those that change.
---@field values gridpuzzle.Catalog What they have held, as text.
---@field known_looks table<integer, integer|false> By value and index.
---@field paints table<integer, string> By look and index.
local Scene = {}
Scene.__index = Scene

---@param char string
---@return integer
function Scene:cell_look(char)
  return self.looks:number(
    "cell " .. char,
    function() return grid_looks.cell(self.world.spec, self.given[char], char) end
  )
end

---A floor's look, with those of some pieces of lower layers `over` it.
---@param floor integer
---@param chars string[]
---@return integer
function Scene:covered_look(floor, chars)
  if not chars[1] then return floor end
  local over = {}
  for index, char in ipairs(chars) do
    local function make() return grid_looks.lower(self.given[char], char) end
    over[index] = self.looks:number("lower " .. char, make)
  end
  return self.looks:number(
    floor .. " under " .. table.concat(chars),
    function() return merged(self.looks.items[floor + 1], { over = over }) end
  )
end

---@param kind any
---@param bonds? string
---@return integer
function Scene:piece_look(kind, bonds)
  local name = tostring(kind)
  return self.looks:number(("piece %s %s"):format(bonds, name), function()
    local look = grid_looks.piece(self.given[name], kind)
    if self.world.spec.bonds then look.bonds = bonds or "" end
    return look
  end)
end

---@param index integer
---@param value gridpuzzle.Value
---@return integer? look None for the later cells of a block.
function Scene:look_of(index, value)
  local world = self.world
  local kind = value.kind
  local shape = value.shape
  if shape then
    if value.index > 1 then return nil end
    return self.looks:number(
      shape,
      function()
        return grid_looks.block(world.spec, self.given[kind], shape, self.variants:number(shape))
      end
    )
  end
  if world.spec.roles[kind] ~= "chain" then return self:piece_look(kind, value.bonds) end
  local cell = world:cell(index)
  local key = "chain " .. kind
  local link
  if value.heading then
    local next = cell:next(value.heading)
    link = { row = next.row - cell.row, col = next.col - cell.col, heading = value.heading }
    key = ("%s %d %d %s"):format(key, link.row, link.col, link.heading)
  end
  return self.looks:number(
    key,
    function() return grid_looks.chain(self.given[kind], kind, self.variants:number(kind), link) end
  )
end

---@param index integer
---@param value gridpuzzle.Value
---@return integer? look
function Scene:known_look(index, value)
  local key = value.id << 32 | index
  if self.known_looks[key] == nil then
    self.known_looks[key] = self:look_of(index, value) or false
  end
  return self.known_looks[key] or nil
end

---What the rules' `draw` gives takes the place of the floor, or of a piece of one cell. A kind such
---as 16 keeps its own look, unless the character has one.
---@param state string
---@param cells table<integer, gridpuzzle.Value>
---@param view gridpuzzle.GridView
function Scene:overdraw(state, cells, view)
  local world = self.world
  local picture = view.picture
  local drawn, beneath = states.drawn(world, state)
  for index, char in pairs(beneath) do
    if cells[index] then
      view.floors[index] =
        self:covered_look(self:cell_look(char), states.lower(world, cells, index))
    end
  end
  for index, char in pairs(drawn) do
    local value = cells[index]
    local role = world.spec.roles[value and value.kind or char]
    if not value and world.spec.layer_of[char] then
      picture[index] = self:covered_look(self.floor[index], { char })
    elseif not value then
      picture[index] = role == "piece" and self:piece_look(char) or self:cell_look(char)
    elseif
      role ~= "chain"
      and role ~= "block"
      and (is_character(value.kind) or self.given[char])
    then
      picture[index] = self:piece_look(char, value.bonds)
    end
  end
end

---@return gridpuzzle.GridView
function Scene:view(state)
  local cells, variables = states.contents(self.world, state)
  local picture = {}
  local floors = {}
  local bonds = 0
  local area = #self.floor
  for index, value in pairs(cells) do
    bonds = bonds + #(value.bonds or "")
    if index > area then
      local top = (index - 1) % area + 1
      floors[top] = self:covered_look(self.floor[top], states.lower(self.world, cells, top))
    else
      picture[index] = self:known_look(index, value)
    end
  end
  for index, look in pairs(floors) do
    picture[index] = picture[index] or look
  end
  local view =
    { picture = picture, floors = floors, variables = variables, counts = stages.counts(cells) }
  view.bonds = bonds
  if self.world.spec.rules.draw then self:overdraw(state, cells, view) end
  return view
end

---@param value any
---@return string? text None for a table.
local function text_of(value)
  if type(value) == "boolean" then return value and "yes" or "no" end
  if type(value) == "table" and not Cell.check(value) then return nil end
  return value == nil and "none" or tostring(value)
end

---@param before table<any, any>
---@param after table<any, any>
---@return any[] keys In order.
local function differences(before, after)
  local keys = {}
  for key, value in pairs(before) do
    if after[key] ~= value then keys[#keys + 1] = key end
  end
  for key in pairs(after) do
    if before[key] == nil then keys[#keys + 1] = key end
  end
  table.sort(keys)
  return keys
end

---@param runs string[] Gains the effects that turn one picture into another.
---@param before gridpuzzle.GridView
---@param after gridpuzzle.GridView
function Scene:paint(runs, before, after)
  for _, index in ipairs(differences(before.picture, after.picture)) do
    local cell = self.world:cell(index)
    local look = after.picture[index] or self.floor[index]
    local key = look << 32 | index
    self.paints[key] = self.paints[key] or Actions.paint(cell.row, cell.col, look)
    runs[#runs + 1] = self.paints[key]
  end
  for _, index in ipairs(differences(before.floors, after.floors)) do
    local cell = self.world:cell(index)
    runs[#runs + 1] = Actions.floor(cell.row, cell.col, after.floors[index] or self.floor[index])
  end
end

---Rules often lift a piece before they find that it cannot move, and that is not worth showing.
---@param before gridpuzzle.GridView
---@param after gridpuzzle.GridView
---@return boolean
local function puts_down(before, after)
  for index, look in pairs(after.picture) do
    if look ~= before.picture[index] then return true end
  end
  return false
end

function Scene:effects(state, move, before, after)
  local runs = {}
  local shown = before
  for _, board in ipairs(stages.of(self.game, state, move, before, after)) do
    -- The rules' `draw` was not written for the middle of a move.
    local view = callback.try(self.view, self, board)
    if view and (runs[1] or puts_down(before, view)) then
      self:paint(runs, shown, view)
      runs[#runs + 1] = Actions.stage()
      shown = view
    end
  end
  if not after then return runs end
  self:paint(runs, shown, after)
  for _, name in ipairs(differences(before.variables, after.variables)) do
    local text = text_of(after.variables[name])
    if text then
      runs[#runs + 1] = Actions.flag(self.flags:number(name), self.values:number(text))
    end
  end
  return runs
end

---A variable named `goal` that holds a cell or a block is drawn as a target.
---@param goal any
---@return table[]
function Scene:targets(goal)
  local is_block = type(goal) == "table" and rawget(goal, "shape") and getmetatable(goal)
  if not is_block and not Cell.check(goal) then return {} end
  local cells = {}
  for index, cell in ipairs(is_block and goal.cells or { goal }) do
    if cell == self.world.outside then return {} end
    cells[index] = { row = cell.row, col = cell.col }
  end
  if not cells[1] then return {} end
  local given = is_block and self.given[goal.kind]
  local color = given and given.color or nil
  local look = self.looks:number(
    "goal",
    function() return { name = "goal", shape = "target", color = color } end
  )
  return {
    { row = cells[1].row, col = cells[1].col, look = look, cells = is_block and cells or nil },
  }
end

function Scene:scenery()
  local world = self.world
  local view = self:view(self.game.start)
  local cells = {}
  local floors = {}
  for index, floor in ipairs(self.floor) do
    cells[index] = view.picture[index] or floor
    floors[index] = view.floors[index] or floor
  end
  local flags = {}
  for index, name in ipairs(self.flags.items) do
    flags[index] = { name = name, value = self.values:number(text_of(view.variables[name]) or "") }
  end
  local goal = world.spec.goal
  if type(goal) == "function" then goal = tostring(goal(self.game.level)) end
  return {
    rows = world.rows,
    cols = world.cols,
    cells = digits.list(cells),
    floor = digits.list(floors),
    thinWalls = world.thin_walls and digits.list(world.thin_walls),
    edge = world.spec.wrap and "open" or "wall",
    targets = self:targets(view.variables.goal),
    flags = flags,
    values = self.values.items,
    goal = goal,
    looks = self.looks.items,
  }
end

---@param game gridpuzzle.GridGame
---@return gridpuzzle.Scene
return function(game)
  local world = game.world
  local self = setmetatable({
    game = game,
    world = world,
    given = grid_looks.given(world.spec),
    looks = digits.catalog(),
    variants = digits.catalog(),
    floor = {},
    flags = digits.catalog(),
    values = digits.catalog(),
    known_looks = {},
    paints = {},
  }, Scene)
  local cells, variables = states.contents(world, game.start)
  local void = drawing.outside(world.rows, world.cols, function(index)
    local is_covered = cells[index] or states.lower(world, cells, index)[1]
    return is_covered and "" or world.floors[index]
  end)
  local function no_cell() return { shape = "void" } end
  for index, char in ipairs(world.floors) do
    self.floor[index] = void[index] and self.looks:number("void", no_cell) or self:cell_look(char)
  end
  for _, name in ipairs(sorted_keys(world.spec.variables)) do
    if text_of(variables[name]) then self.flags:number(name) end
  end
  grid_looks.name_chains(world.spec, self.given, stages.counts(cells))
  local function ask(rule, state)
    return freely(
      world,
      state,
      { name = "shut", run = rule },
      function() return rule(world.board) end
    )
  end
  return shutters(self, game.start, world.spec.looks, ask)
end
