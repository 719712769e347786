-- Holds levels to an order's size, amounts and properties, whoever made them. A `random_level`
-- function need not know of the last two: its levels are made to fit where that can be done.
local callback = require "gridpuzzle.engine.callback"
local characters = require("gridpuzzle.base.text").characters
local flaw = require("gridpuzzle.input.level").flaw
local lists = require "gridpuzzle.base.lists"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local recipe = require "gridpuzzle.engine.recipe"

---@class gridpuzzle.Fitting
---@field rules gridpuzzle.Rules
---@field order gridpuzzle.Order
---@field palette? gridpuzzle.Palette Rules that have none do not tell what their characters are.
local Fitting = {}
Fitting.__index = Fitting

---@param grid string[][]
---@param border string
---@return boolean
local function has_border(grid, border)
  for row, line in ipairs(grid) do
    for col, char in ipairs(line) do
      local is_outer = row == 1 or row == #grid or col == 1 or col == #line
      if is_outer and char ~= border then return false end
    end
  end
  return true
end

---Whether a character counts as `char`: a piece on a floor is both, unless it has its own amount.
---@param shown string
---@param char string
---@return boolean
function Fitting:counts_as(shown, char)
  if shown == char then return true end
  local palette = self.palette
  local piece = palette and palette.pieces[shown]
  if not (palette and piece) or piece.on == palette.floor then return false end
  if (self.order.place or {})[shown] then return false end
  local bare = palette.pieces[char]
  return piece.on == char or bare ~= nil and bare.on == palette.floor and bare.kind == piece.kind
end

---The places of a picture where a character may go, and those where it is.
---@param grid string[][]
---@param char string
---@return integer[][] places
---@return integer[][] taken
---@return string? blank What a free place shows.
function Fitting:survey(grid, char)
  local palette = self.palette
  local has_gaps = palette and palette.thin_walls
  local is_thin = has_gaps and char == "#"
  local border = palette and palette.recipe.border or "#"
  local inset = (has_gaps or has_border(grid, border)) and 1 or 0
  local places = {}
  local taken = {}
  for row = 1 + inset, #grid - inset do
    for col = 1 + inset, #grid[row] - inset do
      if not has_gaps or row % 2 + col % 2 == (is_thin and 1 or 0) then
        local shown = grid[row][col]
        table.insert(places, { row, col })
        if is_thin and shown ~= " " or self:counts_as(shown, char) then
          table.insert(taken, { row, col })
        end
      end
    end
  end
  return places, taken, is_thin and " " or palette and palette.floor
end

---How a level differs from what was ordered, if it does.
---@param level gridpuzzle.LoadedLevel
---@return string?
function Fitting:fault(level)
  local size = self.order.size
  if size and (level.height ~= size[1] or level.width ~= size[2]) then
    return ("its size is %dx%d, and not %dx%d"):format(level.height, level.width, size[1], size[2])
  end
  for _, char in ipairs(options.sorted_keys(self.order.place or {})) do
    local places, taken = self:survey(level.grid, char)
    local least, most = recipe.range(self.order.place[char], #places)
    if #taken < least or #taken > most then
      local amount = least == most and least or least .. " to " .. most
      return ("it has %d of %s, where the order is to place %s"):format(#taken, quote(char), amount)
    end
  end
end

---Names the parts of the order that may have made a layout invalid, to end a message.
---@return string
function Fitting:suspects()
  local text = ""
  for _, field in ipairs { "place", "properties" } do
    local keys = options.sorted_keys(self.order[field] or {})
    if keys[1] then text = ("%s (with %s: %s)"):format(text, field, table.concat(keys, " ")) end
  end
  return text
end

---Writes `char` over `old` at up to `count` of some places.
---@param random gridpuzzle.Random
---@param grid string[][]
---@param places integer[][]
---@param count integer
---@param old string?
---@param char string?
local function replace(random, grid, places, count, old, char)
  while count > 0 and places[1] do
    local row, col = table.unpack(table.remove(places, random(#places)))
    if grid[row][col] == old then
      grid[row][col] = char
      count = count - 1
    end
  end
end

---Adds and removes characters at random, until their amounts are those of the order.
---@param random gridpuzzle.Random
---@param rows string[]
---@return string[]
function Fitting:with_amounts(random, rows)
  local place = self.order.place or {}
  local grid = lists.map(rows, characters)
  for _, char in ipairs(options.sorted_keys(place)) do
    local places, taken, blank = self:survey(grid, char)
    local least, most = recipe.range(place[char], #places)
    if #taken > most then
      replace(random, grid, taken, #taken - most, char, blank)
    elseif not (self.palette.shapes or {})[char] then
      replace(random, grid, places, least - #taken, blank, char)
    end
  end
  for _, char in ipairs(self.order.needed) do
    local places, taken, blank = self:survey(grid, char)
    if not place[char] and not taken[1] then
      replace(random, grid, places, random(3), blank, char)
    end
  end
  return lists.map(grid, function(line) return table.concat(line) end)
end

---@param random gridpuzzle.Random
---@param layout any What a user's function gave. If it is no level, loading it will say why.
---@return any
function Fitting:fit(random, layout)
  local order = self.order
  if not (order.place or order.properties or order.needed[1]) then return layout end
  local level = layout
  if type(layout) == "string" then level = (self.rules:parse_pack(layout) or {})[1] end
  if type(level) ~= "table" or level.message or flaw(level) then return layout end
  return {
    rows = self.palette and self:with_amounts(random, level.rows) or level.rows,
    under = level.under,
    properties = options.merged(level.properties, order.properties),
  }
end

---The layouts of a `random_level` function, and of the function that varies them, made to fit.
---@param random_level gridpuzzle.RandomLevel
---@return gridpuzzle.Layouts
function Fitting:layouts(random_level)
  local function fresh(_, random)
    local layout, second = callback.call("random_level", random_level, random, self.order)
    if type(second) ~= "function" then return self:fit(random, layout), second end
    local function vary(next_random, level)
      return self:fit(next_random, callback.call("random_level", second, next_random, level))
    end
    return self:fit(random, layout), vary
  end
  return { fresh = fresh }
end

---@param rules gridpuzzle.Rules
---@param order gridpuzzle.Order
---@param palette? gridpuzzle.Palette
---@return gridpuzzle.Fitting
return function(rules, order, palette)
  return setmetatable({ rules = rules, order = order, palette = palette }, Fitting)
end
