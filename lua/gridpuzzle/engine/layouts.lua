-- Random layouts made by placing characters on a blank board, and small changes to them. A kind of
-- game describes its characters in a `Palette`, and this module does the rest.
local headings = require "gridpuzzle.base.headings"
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
---@field cells table<string, any> The characters that an order may need, as keys.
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

local DEFAULT_SIDE, MOST_EXTRAS, MOST_ATTEMPTS, RECOUNT_SHARE, GAP_SHARE = 8, 3, 100, 0.75, 0.75

---@generic T
---@param list T[]
---@return T[]
local function copy(list) return table.move(list, 1, #list, 1, {}) end

function Maker:lay_blank()
  local palette = self.palette
  local border = palette.recipe.border
  for index = 1, self.rows * self.cols do
    local row, col = (index - 1) // self.cols + 1, (index - 1) % self.cols + 1
    local outer = row == 1 or row == self.rows or col == 1 or col == self.cols
    local char, list = palette.floor, self.cells ---@type string, integer[]?
    if palette.thin_walls and row % 2 + col % 2 == 2 then
      char, list = "+", nil
    elseif outer and border then
      char, list = border, nil
    elseif palette.thin_walls and row % 2 + col % 2 == 1 then
      char, list = " ", not outer and self.gaps or nil
    end
    self.blank[index] = char
    if list then list[#list + 1] = index end
    self.list_of[index] = list
  end
end

---@param char string
---@return boolean?
function Maker:is_thin_wall(char) return self.palette.thin_walls and char == "#" end

---@param order gridpuzzle.Order
---@return string? cause
function Maker:settle_amounts(order)
  local palette, amounts = self.palette, self.amounts
  for char, amount in pairs(palette.amounts) do
    amounts[char] = amount
  end
  for _, char in ipairs(options.sorted_keys(order.place or {})) do
    if not (amounts[char] or palette.knows(char)) then
      return ("these rules have no %s to place"):format(quote(char))
    end
    amounts[char] = order.place[char]
  end
  for _, char in ipairs(order.needs) do
    if not palette.cells[char] then
      return ("%s is not a cell of these rules"):format(quote(char))
    end
    if char ~= "#" or not palette.has_walls then
      amounts[char] = amounts[char] or palette.comes_in_pairs(char) and 2 or { 1, 3 }
    end
  end
  for char, amount in pairs(amounts) do
    if type(amount) == "table" and not self.shapes[char] then self.ranges[char] = amount end
  end
  if palette.has_walls and not amounts["#"] then
    amounts["#"], self.ranges["#"] = "20%", { 0, math.huge }
  end
  local least = 0
  for char, amount in pairs(amounts) do
    least = least + (self:is_thin_wall(char) and 0 or recipe.range(amount, #self.cells))
  end
  if least > #self.cells then
    return ("%d things to place do not fit on %d cells"):format(least, #self.cells)
  end
  for _, char in ipairs(order.place and {} or options.sorted_keys(palette.cells)) do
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

---One of the free cells that touch a shape, if it has begun and has room to grow.
---@param random gridpuzzle.Random
---@param chars string[]
---@param char string
---@param free integer[]
---@return integer? at Its index in `free`.
function Maker:beside(random, chars, char, free)
  local touching, step = {}, self.palette.thin_walls and 2 or 1
  for at, index in ipairs(free) do
    local col = (index - 1) % self.cols + 1
    local left, right =
      col > step and chars[index - step], col + step <= self.cols and chars[index + step]
    local up, down = chars[index - step * self.cols], chars[index + step * self.cols]
    if left == char or right == char or up == char or down == char then
      touching[#touching + 1] = at
    end
  end
  return touching[1] and touching[random(#touching)]
end

function Maker:fresh(random)
  local chars, cells, gaps = copy(self.blank), copy(self.cells), copy(self.gaps)
  local function scatter(char, amount)
    local free = self:is_thin_wall(char) and gaps or cells
    local least, most = recipe.range(amount, free == gaps and #self.gaps or #self.cells)
    for _ = 1, math.min(random(least, most), #free) do
      local at = self.shapes[char] and self:beside(random, chars, char, free) or random(#free)
      chars[free[at]], free[at] = char, free[#free]
      free[#free] = nil
    end
  end
  for _, char in ipairs(options.sorted_keys(self.amounts)) do
    scatter(char, self.amounts[char])
  end
  local extras = copy(self.extras)
  for _ = 1, math.min(MOST_EXTRAS, #extras, #cells // 8) do
    local char = table.remove(extras, random(#extras))
    scatter(char, self.palette.comes_in_pairs(char) and 2 or { 1, 2 })
  end
  return self:level_of(chars), function(...) return self:vary(...) end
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
  local among = self.gaps[1] and random() < GAP_SHARE and self.gaps or self.cells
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
  local among, count = self:is_thin_wall(char) and self.gaps or self.cells, 0
  for _, index in ipairs(among) do
    count = count + (chars[index] == char and 1 or 0)
  end
  for _ = 1, math.min(#among, 10) do
    local at = among[random(#among)]
    local adds = chars[at] == self.blank[at] and count < self.ranges[char][2]
    if adds or chars[at] == char and count > self.ranges[char][1] then
      chars[at] = adds and char or self.blank[at]
      return true
    end
  end
  return false
end

---@param random gridpuzzle.Random
---@param level gridpuzzle.LoadedLevel
---@return gridpuzzle.Level
function Maker:vary(random, level)
  local chars, loose = {}, options.sorted_keys(self.ranges)
  for row, line in ipairs(level.grid) do
    table.move(line, 1, self.cols, (row - 1) * self.cols + 1, chars)
  end
  local char = loose[1] and random() < RECOUNT_SHARE and loose[random(#loose)]
  if not (char and self:recount(random, chars, char)) then self:shift(random, chars) end
  return self:level_of(chars)
end

---@param palette gridpuzzle.Palette
---@param order gridpuzzle.Order
---@return gridpuzzle.Layouts?
---@return string? cause
function layouts.placing(palette, order)
  local side = palette.thin_walls and 2 * DEFAULT_SIDE + 1 or DEFAULT_SIDE
  local size = order.size or recipe.size(palette.recipe.size) or { side, side }
  local maker = { palette = palette, rows = size[1], cols = size[2], shapes = palette.shapes or {} }
  if palette.thin_walls and maker.rows * maker.cols % 2 == 0 then
    return nil, "with thin walls, a picture of n cells a side has 2n + 1 rows and columns"
  end
  maker.blank, maker.cells, maker.gaps, maker.amounts, maker.extras = {}, {}, {}, {}, {}
  maker.list_of, maker.ranges, maker.properties =
    {}, {}, order.properties or palette.recipe.properties
  setmetatable(maker, Maker):lay_blank()
  local cause = not maker.cells[1] and "that size leaves no cell to play on"
    or maker:settle_amounts(order)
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
  local rows = {}
  for row in drawing:gmatch "[^\n]+" do
    rows[#rows + 1] = row
  end
  if sorted_bytes(rows) ~= sorted_bytes(layout.rows) then return nil end
  return { rows = rows, properties = layout.properties }
end

return layouts
