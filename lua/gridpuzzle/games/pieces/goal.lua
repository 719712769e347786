-- Turns the rules' `win` into the core's clauses for one level.
local callback = require "gridpuzzle.engine.callback"
local constants = require("gridpuzzle.core").constants
local options = require "gridpuzzle.base.options"
local text = require "gridpuzzle.base.text"

local quote = text.quote

local goal = {}

---@class gridpuzzle.GoalWriter
---@field spec gridpuzzle.Spec
---@field rulebook gridpuzzle.Rulebook
---@field level gridpuzzle.LoadedLevel
---@field layout gridpuzzle.Layout
---@field census gridpuzzle.Census
---@field clauses integer[]
---@field allowed table<string, table<integer, true>> By kind; the cell after the last is "gone".
local Writer = {}
Writer.__index = Writer

---@param type integer
---@param subject integer
---@param a? integer
---@param b? integer
function Writer:add(type, subject, a, b)
  table.move({ type, subject, a or 0, b or 0 }, 1, 4, #self.clauses + 1, self.clauses)
end

---@param char string
---@return integer[]
function Writer:cells_of(char) return self.census.cells[char] or {} end

---@param kind string
---@return integer
function Writer:count_of(kind) return #(self.census.pieces[kind] or {}) end

---Every piece of the kind must end on one of the cells, besides what was asked of it before.
---@param kind string
---@param cells integer[]
function Writer:confine(kind, cells)
  local before = self.allowed[kind]
  local both = {}
  for _, cell in ipairs(cells) do
    if not before or before[cell] then both[cell] = true end
  end
  self.allowed[kind] = both
end

---@param kind string
---@param where string|function
---@return string? cause
function Writer:on(kind, where)
  local cols = self.layout.cols
  local cells = {}
  for cell, char in ipairs(self.layout.cells) do
    local picked
    if type(where) == "string" then
      picked = where:find(char, 1, true)
    else
      picked =
        callback.call("win.on", where, (cell - 1) // cols + 1, (cell - 1) % cols + 1, self.level)
    end
    if picked then cells[#cells + 1] = cell end
  end
  self:confine(kind, cells)
  if not cells[1] and self:count_of(kind) > 0 then
    return ("there is no cell for the %s piece to end on"):format(kind)
  end
end

---@param char string
---@param kind string
---@return string? cause
function Writer:cover(char, kind)
  local cells = self:cells_of(char)
  local count = self:count_of(kind)
  if #cells > count then
    local cause = "there are %d %s cells to cover, but %d %s pieces"
    return cause:format(#cells, quote(char), count, kind)
  end
  -- Put this way round, the demand also gives dead cells and a lower bound.
  if #cells == count then return self:confine(kind, cells) end
  for _, cell in ipairs(cells) do
    self:add(constants.CLAUSE_COVER, self.rulebook.kind_numbers[kind], cell - 1)
  end
end

---@return string? cause
function Writer:shape()
  local parts, cause = goal.shape(self.spec, self.level)
  if not parts then return cause end
  local shape = self.spec.win.shape
  local needed = {}
  local name = type(shape) == "string" and "the " .. shape or "the shape"
  for _, part in ipairs(parts) do
    needed[part.kind] = (needed[part.kind] or 0) + 1
    if needed[part.kind] > self:count_of(part.kind) then
      return ("%s needs more of %s than the picture has"):format(name, quote(part.char))
    end
    self:add(constants.CLAUSE_SHAPE, self.rulebook.kind_numbers[part.kind], part.row, part.col)
  end
  if not parts[1] then return name .. " is empty" end
end

---A flag that no cell knows is most likely misspelt, which "unsolvable" would hide.
---@return string? cause
function Writer:flags()
  local win = self.spec.win
  for _, name in ipairs(options.sorted_keys(win.flags)) do
    local field = self.rulebook.level_flags.fields[name]
    local value = win.flags[name]
    if field then
      for bit = 0, field.width - 1 do
        self:add(constants.CLAUSE_FLAG, field.shift + bit, value >> bit & 1)
      end
    elseif value ~= 0 then
      return ("no cell of this level sets the flag %s, which the win needs"):format(quote(name))
    end
  end
  for _, char in ipairs(options.sorted_keys(win.marked)) do
    for _, cell in ipairs(self:cells_of(char)) do
      local field = self.rulebook.own_flags[char].fields[win.marked[char]]
      if not field then
        local cause = "no rule gives %s the mark %s, which the win needs"
        return cause:format(quote(char), quote(win.marked[char]))
      end
      self:add(constants.CLAUSE_OWN_FLAG, cell - 1, field.shift)
    end
  end
end

---@return string? cause
function Writer:pieces()
  local win = self.spec.win
  for _, kind in ipairs(win.gone) do
    self:confine(kind, { #self.layout.cells + 1 })
  end
  for _, kind in ipairs(options.sorted_keys(win.on)) do
    local cause = self:on(kind, win.on[kind])
    if cause then return cause end
  end
  local covered = options.sorted_keys(win.cover)
  local targets = 0
  for _, char in ipairs(covered) do
    local cause = self:cover(char, win.cover[char])
    if cause then return cause end
    targets = targets + #self:cells_of(char)
  end
  if covered[1] and targets == 0 then
    return ("there is no cell to cover (%s)"):format(table.concat(covered, " "))
  end
  if win.shape then return self:shape() end
end

---The clauses of "this kind is gone", on a board of so many cells.
---@param kind_number integer
---@param cell_count integer
---@return integer[]
function goal.gone(kind_number, cell_count)
  return { constants.CLAUSE_ALLOW, kind_number, cell_count, 0 }
end

---The pieces of the shape that wins, or nil and why the level has none.
---@param spec gridpuzzle.Spec
---@param level gridpuzzle.LoadedLevel
---@return { kind: string, char: string, row: integer, col: integer }[]?
---@return string? cause
function goal.shape(spec, level)
  local rows = spec.win.shape
  if type(rows) == "string" then
    local line = level.properties[rows]
    if not line then return nil, ("the line %s is missing"):format(quote(rows .. ": ...")) end
    rows = text.matches(line:gsub("%s", "") .. "/", "([^/]*)/")
  end
  local parts = {}
  for row, line in ipairs(rows) do
    for col, char in ipairs(text.characters(line)) do
      local kind = spec.pieces[char] and spec.pieces[char].kind or char
      if char ~= "." then parts[#parts + 1] = { kind = kind, char = char, row = row, col = col } end
    end
  end
  return parts
end

---@param spec gridpuzzle.Spec
---@param rulebook gridpuzzle.Rulebook
---@param loaded gridpuzzle.LoadedLevel
---@param layout gridpuzzle.Layout
---@param census gridpuzzle.Census
---@return integer[]? clauses
---@return string? cause Why there are no clauses, or why those that there are cannot be met.
function goal.clauses(spec, rulebook, loaded, layout, census)
  local writer = setmetatable({
    spec = spec,
    rulebook = rulebook,
    level = loaded,
    layout = layout,
    census = census,
    clauses = {},
    allowed = {},
  }, Writer)
  local cause = writer:pieces() or writer:flags()
  if cause then return nil, cause end
  for number, kind in ipairs(rulebook.kinds) do
    if writer.allowed[kind] then
      writer:add(constants.CLAUSE_CONFINE, number - 1)
      local count = writer:count_of(kind)
      local room = 0
      for cell in pairs(writer.allowed[kind]) do
        writer:add(constants.CLAUSE_ALLOW, number - 1, cell - 1)
        room = room + (cell > #layout.cells and count or 1)
      end
      if room < count then
        cause = ("%s, but %s"):format(text.count(count, kind .. " piece"), text.count(room, "goal"))
      end
    end
  end
  if spec.win.when then writer:add(constants.CLAUSE_PREDICATE, 0) end
  return writer.clauses, cause
end

return goal
