-- Random layouts made by placing characters on a blank board, and small changes to them. A kind of
-- game describes its characters in a `Palette`, and this module does the rest.
local headings = require "gridpuzzle.base.headings"
local lists = require "gridpuzzle.base.lists"
local matches = require("gridpuzzle.base.text").matches
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local recipe = require "gridpuzzle.engine.recipe"

---Gives a level that differs a little from this one.
---@alias gridpuzzle.Vary fun(random: gridpuzzle.Random, level: gridpuzzle.LoadedLevel): any

---A source of layouts: levels whose start the generator may still move.
---@class gridpuzzle.Layouts
---A layout, and perhaps a way to vary it; or nil, and why there is none.
---@field fresh fun(self, random: gridpuzzle.Random): any, gridpuzzle.Vary|string|nil

---What some rules allow a random level to hold.
---@class gridpuzzle.Palette
---@field recipe gridpuzzle.LevelRecipe The rules' own size, border and properties.
---@field floor string What a blank board is made of.
---@field thin_walls? boolean Cells are at even rows and columns, and "#" goes between them.
---@field amounts table<string, gridpuzzle.Amount> What a layout holds unless the order differs.
---@field has_walls? boolean Unless an amount is given, about a fifth of the board is "#".
---@field cells table<string, any> The characters of floors and walls, as keys.
---@field pieces table<string, { kind: string, on: string }>
---@field needs_pieces? boolean Whether the character of a piece names the cells where it starts.
---@field shapes? table<string, any> Characters whose cells must lie together, as keys.
---@field knows fun(char: string): any Whether an order may place this character.
---@field comes_in_pairs fun(char: string): boolean

---@class gridpuzzle.LayoutMaker: gridpuzzle.Layouts
---@field palette gridpuzzle.Palette
---@field rows integer
---@field cols integer
---@field blank string[] The picture with nothing placed.
---@field cells integer[] Where a character may go.
---@field gaps integer[] Where a thin wall may go.
---@field list_of table<integer, integer[]> Which of those two a part of the picture is in.
---@field amounts table<string, gridpuzzle.Amount>
---@field ranges table<string, integer[]> The least and most of those whose number may be varied.
---@field shapes table<string, any>
---@field extras string[] Cells that nobody gave an amount for; each layout gets a few.
---@field properties? table<string, string>
local Maker = {}
Maker.__index = Maker

local layouts = {}

local DEFAULT_SIDE = 8
local MOST_EXTRAS = 3
local MOST_ATTEMPTS = 100
-- Of the changes, the share that add or remove something; of the rest, those that move a thin wall.
local RECOUNT_SHARE = 0.75
local GAP_SHARE = 0.75

---What a blank picture has at a place, and which list of free places that belongs to, if any.
---@param row integer
---@param col integer
---@return string char
---@return integer[]? list
function Maker:blank_at(row, col)
  local palette = self.palette
  local is_outer = row == 1 or row == self.rows or col == 1 or col == self.cols
  local odd_count = row % 2 + col % 2
  if palette.thin_walls and odd_count == 2 then return "+" end
  if is_outer and palette.recipe.border then return palette.recipe.border end
  if palette.thin_walls and odd_count == 1 then return " ", not is_outer and self.gaps or nil end
  return palette.floor, self.cells
end

function Maker:lay_blank()
  for index = 1, self.rows * self.cols do
    local char, list = self:blank_at((index - 1) // self.cols + 1, (index - 1) % self.cols + 1)
    self.blank[index] = char
    self.list_of[index] = list
    if list then list[#list + 1] = index end
  end
end

---@param char string
---@return boolean?
function Maker:is_thin_wall(char) return self.palette.thin_walls and char == "#" end

---@param order gridpuzzle.Order
---@return string? cause
function Maker:settle_amounts(order)
  local palette = self.palette
  local amounts = self.amounts
  for _, char in ipairs(order.needed) do
    if not amounts[char] and (char ~= "#" or not palette.has_walls) then
      amounts[char] = palette.comes_in_pairs(char) and 2 or { 1, 3 }
    end
  end
  for char, amount in pairs(amounts) do
    if type(amount) == "table" and not self.shapes[char] then self.ranges[char] = amount end
  end
  if palette.has_walls and not amounts["#"] then
    amounts["#"] = "20%"
    self.ranges["#"] = { 0, math.huge }
  end
  local least = 0
  for char, amount in pairs(amounts) do
    if not self:is_thin_wall(char) then least = least + recipe.range(amount, #self.cells) end
  end
  if least > #self.cells then
    return ("%d things to place do not fit on %d cells"):format(least, #self.cells)
  end
  if order.place then return nil end
  for _, char in ipairs(options.sorted_keys(palette.cells)) do
    if not amounts[char] and char ~= palette.floor then table.insert(self.extras, char) end
  end
end

---@param chars string[]
---@return gridpuzzle.Level
function Maker:level_of(chars)
  local rows = {}
  for row = 1, self.rows do
    rows[row] = table.concat(chars, "", (row - 1) * self.cols + 1, row * self.cols)
  end
  return { rows = rows, properties = self.properties }
end

---One of the free cells that touch a shape, if it has room to grow.
---@param random gridpuzzle.Random
---@param chars string[]
---@param char string
---@param free integer[]
---@return integer? at Its index in `free`.
function Maker:beside(random, chars, char, free)
  local step = self.palette.thin_walls and 2 or 1
  local touching = {}
  for at, index in ipairs(free) do
    local col = (index - 1) % self.cols + 1
    local left = col > step and chars[index - step]
    local right = col + step <= self.cols and chars[index + step]
    local up = chars[index - step * self.cols]
    local down = chars[index + step * self.cols]
    if left == char or right == char or up == char or down == char then
      touching[#touching + 1] = at
    end
  end
  return touching[1] and touching[random(#touching)]
end

---Places everything at random, and shapes first, while there is room.
---@param random gridpuzzle.Random
---@return string[]? chars nil if one shape has shut another in.
function Maker:place_all(random)
  local chars = lists.copy(self.blank)
  local cells = lists.copy(self.cells)
  local gaps = lists.copy(self.gaps)
  local function scatter(char, amount)
    local free = self:is_thin_wall(char) and gaps or cells
    local least, most = recipe.range(amount, free == gaps and #self.gaps or #self.cells)
    for count = 1, math.min(random(least, most), #free) do
      local at
      if self.shapes[char] and count > 1 then
        at = self:beside(random, chars, char, free)
      else
        at = random(#free)
      end
      if not at then return false end
      chars[free[at]] = char
      free[at] = free[#free]
      free[#free] = nil
    end
    return true
  end
  local placed = options.sorted_keys(self.amounts)
  for _, char in ipairs(placed) do
    if self.shapes[char] and not scatter(char, self.amounts[char]) then return nil end
  end
  for _, char in ipairs(placed) do
    if not self.shapes[char] then scatter(char, self.amounts[char]) end
  end
  local extras = lists.copy(self.extras)
  for _ = 1, math.min(MOST_EXTRAS, #extras, #cells // 8) do
    local char = table.remove(extras, random(#extras))
    scatter(char, self.palette.comes_in_pairs(char) and 2 or { 1, 2 })
  end
  return chars
end

function Maker:fresh(random)
  for _ = 1, MOST_ATTEMPTS do
    local chars = self:place_all(random)
    if chars then
      return self:level_of(chars), function(...) return self:vary(...) end
    end
  end
  return nil, "the blocks to place leave each other no room"
end

---Swaps two characters, which keeps the amounts, unless they are alike or that would break a shape.
---@param chars string[]
---@param a integer
---@param b integer
---@return boolean
function Maker:swap(chars, a, b)
  if chars[a] == chars[b] or self.shapes[chars[a]] or self.shapes[chars[b]] then return false end
  chars[a], chars[b] = chars[b], chars[a]
  return true
end

---Moves something that was placed, often by one cell. A rare character is chosen more readily than
---its number alone would have it, since it tends to matter more.
---@param random gridpuzzle.Random
---@param chars string[]
function Maker:shift(random, chars)
  local among = self.cells
  if self.gaps[1] and random() < GAP_SHARE then among = self.gaps end
  local counts = {}
  for _, index in ipairs(among) do
    counts[chars[index]] = (counts[chars[index]] or 0) + 1
  end
  for _ = 1, MOST_ATTEMPTS do
    local from, to = among[random(#among)], among[random(#among)]
    if random(2) == 1 then
      local step = headings.STEPS[headings.ALL[random(4)]]
      to = from + (step[1] * self.cols + step[2]) * (self.palette.thin_walls and 2 or 1)
    end
    local is_chosen = chars[from] ~= self.blank[from] and random() ^ 2 * counts[chars[from]] < 1
    if is_chosen and self.list_of[to] == among and self:swap(chars, from, to) then return end
  end
end

---Adds or removes one of a character, if its range allows that.
---@param random gridpuzzle.Random
---@param chars string[]
---@param char string
---@return boolean
function Maker:recount(random, chars, char)
  local among = self:is_thin_wall(char) and self.gaps or self.cells
  local least, most = table.unpack(self.ranges[char])
  local count = 0
  for _, index in ipairs(among) do
    if chars[index] == char then count = count + 1 end
  end
  for _ = 1, math.min(#among, 10) do
    local at = among[random(#among)]
    if chars[at] == self.blank[at] and count < most then
      chars[at] = char
      return true
    elseif chars[at] == char and count > least then
      chars[at] = self.blank[at]
      return true
    end
  end
  return false
end

---@param random gridpuzzle.Random
---@param level gridpuzzle.LoadedLevel
---@return gridpuzzle.Level
function Maker:vary(random, level)
  local chars = {}
  for row, line in ipairs(level.grid) do
    table.move(line, 1, self.cols, (row - 1) * self.cols + 1, chars)
  end
  local ranged = options.sorted_keys(self.ranges)
  local is_changed = false
  if ranged[1] and random() < RECOUNT_SHARE then
    is_changed = self:recount(random, chars, ranged[random(#ranged)])
  end
  if not is_changed then self:shift(random, chars) end
  return self:level_of(chars)
end

---Why an order names a character in vain, if it does.
---@param palette gridpuzzle.Palette
---@param order gridpuzzle.Order
---@return string?
function layouts.refusal(palette, order)
  for _, char in ipairs(options.sorted_keys(order.place or {})) do
    if not palette.knows(char) then
      return ("these rules have no %s to place"):format(quote(char))
    end
  end
  for _, char in ipairs(order.needed) do
    if not (palette.cells[char] or palette.needs_pieces and palette.pieces[char]) then
      return ("%s is not a cell of these rules"):format(quote(char))
    end
  end
end

---@param palette gridpuzzle.Palette
---@param order gridpuzzle.Order
---@return gridpuzzle.Layouts?
---@return string? cause
function layouts.placing(palette, order)
  local side = palette.thin_walls and 2 * DEFAULT_SIDE + 1 or DEFAULT_SIDE
  local size = order.size or recipe.size(palette.recipe.size) or { side, side }
  if palette.thin_walls and size[1] * size[2] % 2 == 0 then
    return nil, "with thin walls, a picture of n cells a side has 2n + 1 rows and columns"
  end
  local maker = setmetatable({
    palette = palette,
    rows = size[1],
    cols = size[2],
    blank = {},
    cells = {},
    gaps = {},
    list_of = {},
    amounts = options.merged(palette.amounts, order.place),
    ranges = {},
    shapes = palette.shapes or {},
    extras = {},
    properties = options.merged(palette.recipe.properties, order.properties),
  }, Maker)
  maker:lay_blank()
  if not maker.cells[1] then return nil, "that size leaves no cell to play on" end
  local cause = maker:settle_amounts(order)
  if cause then return nil, cause end
  return maker
end

---@param rows string[]
---@return string
local function sorted_bytes(rows)
  local bytes = {}
  for byte in table.concat(rows):gmatch "." do
    bytes[#bytes + 1] = byte:byte()
  end
  table.sort(bytes)
  return table.concat(bytes, " ")
end

---A layout with the drawing of one of its positions for a picture. A drawing that has gained or
---lost characters no longer holds what the layout placed, and gives nil.
---@param layout gridpuzzle.LoadedLevel
---@param drawing string
---@return gridpuzzle.Level?
function layouts.redrawn(layout, drawing)
  local rows = matches(drawing, "[^\n]+")
  if sorted_bytes(rows) ~= sorted_bytes(layout.rows) then return nil end
  return { rows = rows, properties = layout.properties }
end

return layouts
