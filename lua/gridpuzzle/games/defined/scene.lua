-- Shows a level of `gp.define`, of which only its drawing is known: as a board if that is one, or
-- else as text. A view is the number of a text, or of each row of a board.
local Actions = require "gridpuzzle.engine.scene.actions"
local Catalog = require "gridpuzzle.engine.scene.catalog"
local MOVING = require("gridpuzzle.engine.scene.looks").MOVING
local digits = require "gridpuzzle.engine.scene.digits"
local repair = require("gridpuzzle.page.json").repair

---@class gridpuzzle.DrawnStage: gridpuzzle.Stage
---@field game gridpuzzle.DefinedGame
---@field texts gridpuzzle.Catalog
---@field chars gridpuzzle.Catalog Their numbers are those of their looks.
---@field rows integer The most that any drawing has had.
---@field cols integer
---@field row_changes table<integer, table> By the row and its two texts.
---@field uneven table<integer, true> Characters whose count some move has changed.
---@field changed table<integer, true> Characters that some move has put down or taken away.

local Text, Board = {}, {}
Text.__index, Board.__index = Text, Board

local PLAIN = { [" "] = "floor", ["."] = "floor", ["#"] = "wall" }

function Text:view(state) return self.texts:number(self.game:draw(state)) end

function Text.effects(_, _, _, _, after) return { after and Actions.write(after) } end

function Text:scenery()
  return { text = self:view(self.game.start), texts = self.texts.items, goal = self.game.rules.goal }
end

---@param picture string
---@return fun(): string?
local function rows_of(picture) return (picture:gsub("\n$", "") .. "\n"):gmatch "([^\n]*)\n" end

---@param text string
---@return integer[]
function Board:read_row(text)
  local row = {}
  for _, code in utf8.codes(repair(text)) do
    row[#row + 1] = self.chars:number(utf8.char(code))
  end
  self.cols = math.max(self.cols, #row)
  return row
end

function Board:view(state)
  local view = {}
  for row in rows_of(self.game:draw(state)) do
    view[#view + 1] = self.texts:number(row, function() return self:read_row(row) end)
  end
  self.rows = math.max(self.rows, #view)
  return view
end

---@param row integer
---@param before integer
---@param after integer
---@return { effects: string, gains: table<integer, integer> }
function Board:row_change(row, before, after)
  local key = row << 52 ~ before << 26 ~ after
  if self.row_changes[key] then return self.row_changes[key] end
  local old, new, effects, gains = self.texts.items[before + 1], self.texts.items[after + 1], {}, {}
  for col = 1, math.max(#old, #new) do
    local was, is = old[col] or 0, new[col] or 0
    if was ~= is then
      effects[#effects + 1] = Actions.paint(row, col, is)
      gains[was], gains[is] = (gains[was] or 0) - 1, (gains[is] or 0) + 1
      self.changed[was], self.changed[is] = true, true
    end
  end
  self.row_changes[key] = { effects = table.concat(effects), gains = gains }
  return self.row_changes[key]
end

function Board:effects(_, _, before, after)
  if not after then return {} end
  local runs, gains = {}, {}
  for row = 1, math.max(#before, #after) do
    if before[row] ~= after[row] then
      local change = self:row_change(row, before[row] or 0, after[row] or 0)
      runs[#runs + 1] = change.effects
      for char, gain in pairs(change.gains) do
        gains[char] = (gains[char] or 0) + gain
      end
    end
  end
  for char, gain in pairs(gains) do
    if gain ~= 0 then self.uneven[char] = true end
  end
  return runs
end

---A character with no shape given is taken for a piece if moves shift it and keep its count.
---@param char string
---@param number integer
---@return table
function Board:look(char, number)
  local given = self.game.rules.looks[char] or {}
  local moves = self.changed[number] and not self.uneven[number]
  local shape = given.shape or not given.glyph and PLAIN[char] or moves and "tile" or "plate"
  local needs_glyph = shape == "plate" or shape == "portal" or MOVING[shape] and shape ~= "player"
  return {
    name = given.name,
    shape = shape,
    color = given.color,
    glyph = given.glyph or needs_glyph and char or nil,
    exit = given.exit,
    moves = MOVING[shape],
  }
end

function Board:scenery()
  local view, cells, looks = self:view(self.game.start), {}, {}
  for row = 1, self.rows do
    for col = 1, self.cols do
      cells[#cells + 1] = self.texts.items[(view[row] or 0) + 1][col] or 0
    end
  end
  for index, char in ipairs(self.chars.items) do
    looks[index] = self:look(char, index - 1)
  end
  local goal = self.game.rules.goal
  return {
    rows = self.rows,
    cols = self.cols,
    cells = digits.list(cells),
    looks = looks,
    goal = goal,
  }
end

---A drawing is a board if the rules give looks, if it has the size of the level's picture, or if it
---is a solid rectangle.
---@param game gridpuzzle.DefinedGame
---@return boolean
local function draws_board(game)
  local height, width, is_solid = 0, 0, true
  for row in rows_of(repair(game:draw(game.start))) do
    local length = utf8.len(row) --[[@as integer]]
    is_solid = is_solid and not row:find " " and (height == 0 or length == width)
    height, width = height + 1, math.max(width, length)
  end
  if not game.rules.draw or width == 0 then return false end
  local as_level = height == game.level.height and width == game.level.width
  return next(game.rules.looks) ~= nil
    or is_solid and (as_level or height > 1)
    or as_level and height > 1
end

local drawn_stage = {}

---@param game gridpuzzle.DefinedGame
---@return gridpuzzle.Stage
function drawn_stage.new(game)
  local stage = { game = game, texts = Catalog.new(), chars = Catalog.new(), rows = 0, cols = 0 }
  if not draws_board(game) then return setmetatable(stage, Text) end
  stage.row_changes, stage.uneven, stage.changed = {}, {}, {}
  -- Number 0 is what a drawing lacks: an empty row, and a space.
  stage.texts:number("", function() return {} end)
  stage.chars:number " "
  return setmetatable(stage, Board)
end

return drawn_stage
