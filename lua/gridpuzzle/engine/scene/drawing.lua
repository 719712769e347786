-- Shows a game by its drawing alone, as a board of characters. A view is the number of each row.
local Actions = require "gridpuzzle.engine.scene.actions"
local MOVING = require("gridpuzzle.engine.scene.looks").MOVING
local digits = require "gridpuzzle.engine.scene.digits"
local valid = require("gridpuzzle.base.text").valid

---@class gridpuzzle.DrawingScene: gridpuzzle.Scene
---@field game gridpuzzle.Game
---@field looks table<string, gridpuzzle.Look>
---@field goal? string
---@field refused fun(state: any, move: string): string? The drawing as far as a refused move went.
---@field texts gridpuzzle.Catalog The rows that have been drawn.
---@field chars gridpuzzle.Catalog Their numbers are those of their looks.
---@field rows integer The most that any drawing has had.
---@field cols integer
---@field row_changes table<integer, table> By the row and its two texts.
---@field uneven table<integer, true> Characters whose count some move has changed.
---@field changed table<integer, true> Characters that some move has put down or taken away.
local Board = {}
Board.__index = Board

local USUAL_SHAPES = { [" "] = "floor", ["."] = "floor", ["#"] = "wall", ["@"] = "player" }

---@param picture string
---@return fun(): string?
local function lines_of(picture) return (picture:gsub("\n$", "") .. "\n"):gmatch "([^\n]*)\n" end

---@param line string
---@return integer[]
function Board:read_row(line)
  local row = {}
  for _, code in utf8.codes(valid(line)) do
    row[#row + 1] = self.chars:number(utf8.char(code))
  end
  self.cols = math.max(self.cols, #row)
  return row
end

---@param picture string
---@return integer[] view
function Board:read(picture)
  local view = {}
  for row in lines_of(picture) do
    view[#view + 1] = self.texts:number(row, function() return self:read_row(row) end)
  end
  self.rows = math.max(self.rows, #view)
  return view
end

function Board:view(state) return self:read(self.game:draw(state)) end

---@param picture string
---@return boolean
function Board:holds(picture)
  local rows = 0
  for row in lines_of(valid(picture)) do
    rows = rows + 1
    if rows > self.rows or utf8.len(row) > self.cols then return false end
  end
  return true
end

---@param row integer
---@param before integer
---@param after integer
---@return { effects: string, gains: table<integer, integer> }
function Board:row_change(row, before, after)
  local key = row << 52 ~ before << 26 ~ after
  if self.row_changes[key] then return self.row_changes[key] end
  local old = self.texts.items[before + 1]
  local new = self.texts.items[after + 1]
  local effects = {}
  local gains = {}
  for col = 1, math.max(#old, #new) do
    local was = old[col] or 0
    local is = new[col] or 0
    if was ~= is then
      effects[#effects + 1] = Actions.paint(row, col, is)
      gains[was] = (gains[was] or 0) - 1
      gains[is] = (gains[is] or 0) + 1
    end
  end
  self.row_changes[key] = { effects = table.concat(effects), gains = gains }
  return self.row_changes[key]
end

function Board:effects(state, move, before, after)
  local is_legal = after ~= nil
  if not is_legal then
    local picture = self.refused(state, move)
    if not picture or not self:holds(picture) then return {} end
    after = self:read(picture)
  end
  local runs = {}
  local gains = {}
  for row = 1, math.max(#before, #after) do
    if before[row] ~= after[row] then
      local change = self:row_change(row, before[row] or 0, after[row] or 0)
      runs[#runs + 1] = change.effects
      for char, gain in pairs(change.gains) do
        gains[char] = (gains[char] or 0) + gain
      end
    end
  end
  for char, gain in pairs(is_legal and gains or {}) do
    self.changed[char] = true
    if gain ~= 0 then self.uneven[char] = true end
  end
  return runs
end

---A character with no shape given is taken for a piece if moves shift it and keep its count.
---@param char string
---@param number integer
---@return table
function Board:look(char, number)
  local given = self.looks[char] or {}
  local moves = self.changed[number] and not self.uneven[number]
  local shape = given.shape
  if not shape and not given.glyph then shape = USUAL_SHAPES[char] end
  if not shape then shape = moves and "tile" or "plate" end
  local needs_glyph = shape == "plate" or shape == "portal" or MOVING[shape] and shape ~= "player"
  local usual_glyph = needs_glyph and char or nil
  return {
    name = given.name,
    help = given.help,
    shape = shape,
    color = given.color,
    glyph = given.glyph or usual_glyph,
    exit = given.exit,
    shut = given.shut,
    moves = MOVING[shape],
  }
end

function Board:scenery()
  local view = self:view(self.game.start)
  local cells = {}
  for row = 1, self.rows do
    for col = 1, self.cols do
      cells[#cells + 1] = self.texts.items[(view[row] or 0) + 1][col] or 0
    end
  end
  local looks = {}
  for index, char in ipairs(self.chars.items) do
    looks[index] = self:look(char, index - 1)
  end
  return {
    rows = self.rows,
    cols = self.cols,
    cells = digits.list(cells),
    looks = looks,
    goal = self.goal,
  }
end

local drawing = { lines = lines_of }

---Only the characters that have looks are known, and all of them lie in one layer.
---@param looks table<string, gridpuzzle.Look>
---@return gridpuzzle.Paints
function drawing.paints(looks)
  local board = { looks = looks, changed = {} } ---@type any
  local chars = { ["."] = true, ["#"] = true }
  for char in pairs(looks) do
    if utf8.len(char) == 1 then chars[char] = true end
  end
  local brushes = {}
  for index, char in ipairs(require("gridpuzzle.base.options").sorted_keys(chars)) do
    brushes[index] = { char = char, layer = 0, look = Board.look(board, char, 0) }
  end
  return { brushes = brushes, legend = {}, empty = "." }
end

---The spaces round a walled picture, which are no part of it.
---@param rows integer
---@param cols integer
---@param char_at fun(index: integer): string Anything but a space, where a piece stands.
---@return table<integer, true> By index, from 1.
function drawing.outside(rows, cols, char_at)
  local found = {}
  local waiting = {}
  local function reach(row, col)
    local index = (row - 1) * cols + col
    if row < 1 or row > rows or col < 1 or col > cols or found[index] then return end
    if char_at(index) ~= "#" then
      found[index] = true
      waiting[#waiting + 1] = index
    end
  end
  for along = 1, math.max(rows, cols) do
    reach(along, 1)
    reach(along, cols)
    reach(1, along)
    reach(rows, along)
  end
  for _, index in ipairs(waiting) do
    if char_at(index) ~= " " then return {} end
    local row, col = (index - 1) // cols + 1, (index - 1) % cols + 1
    reach(row - 1, col)
    reach(row + 1, col)
    reach(row, col - 1)
    reach(row, col + 1)
  end
  return found
end

---@param game gridpuzzle.Game
---@param looks table<string, gridpuzzle.Look> By character.
---@param goal? string
---@param refused fun(state: any, move: string): string?
---@return gridpuzzle.DrawingScene
function drawing.scene(game, looks, goal, refused)
  local scene = {
    game = game,
    looks = looks,
    goal = goal,
    refused = refused,
    texts = digits.catalog(),
    chars = digits.catalog(),
    rows = 0,
    cols = 0,
    row_changes = {},
    uneven = {},
    changed = {},
  }
  -- Number 0 is what a drawing lacks: an empty row, and a space.
  scene.texts:number("", function() return {} end)
  scene.chars:number " "
  return setmetatable(scene, Board)
end

return drawing
