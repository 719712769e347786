-- `gp.pieces`: checks a level against the rules, and hands both to the core.
local Game = require "gridpuzzle.games.pieces.game"
local callback = require "gridpuzzle.engine.callback"
local compile = require "gridpuzzle.games.pieces.compile"
local definition = require "gridpuzzle.games.pieces.definition"
local goal = require "gridpuzzle.games.pieces.goal"
local level = require "gridpuzzle.input.level"
local limits = require "gridpuzzle.base.limits"
local options = require "gridpuzzle.base.options"
local picture = require "gridpuzzle.input.picture"
local text = require "gridpuzzle.base.text"

local quote = text.quote

---@class gridpuzzle.Census
---@field cells table<string, integer[]> The cells of each character.
---@field pieces table<string, integer[]> The cells of each kind's pieces.

---@param layout gridpuzzle.Layout
---@return gridpuzzle.Census
local function take_census(layout)
  local cells = {}
  for cell, char in ipairs(layout.cells) do
    local list = cells[char] or {}
    list[#list + 1] = cell
    cells[char] = list
  end
  local pieces = {}
  for _, piece in ipairs(layout.pieces) do
    pieces[piece.kind] = pieces[piece.kind] or {}
    table.insert(pieces[piece.kind], piece.cell)
  end
  return { cells = cells, pieces = pieces }
end

---@param spec gridpuzzle.Spec
---@param census gridpuzzle.Census
---@return string? cause
---@return integer? cell
local function miscount(spec, census)
  for _, name in ipairs(options.sorted_keys(spec.count)) do
    local is_cell = spec.cells[name]
    local wanted = spec.count[name]
    local found = (is_cell and census.cells or census.pieces)[name] or {}
    if #found ~= wanted then
      local what = is_cell and quote(name) .. " cell" or name .. " piece"
      local cause = "these rules need %s, but the level has %d"
      return cause:format(text.count(wanted, what), #found), found[wanted + 1]
    end
  end
  if not next(census.pieces) then return "there is no piece" end
  if #options.sorted_keys(census.pieces) > limits.kinds then
    return ("a level has at most %d kinds of piece"):format(limits.kinds)
  end
  if #options.sorted_keys(census.cells) > limits.cell_characters then
    return ("a level has at most %d different cells"):format(limits.cell_characters)
  end
end

---@param rulebook gridpuzzle.Rulebook
---@param census gridpuzzle.Census
---@return string? cause
---@return integer? cell
local function misfit(rulebook, census)
  local bits = rulebook.level_flags.bits
  for _, char in ipairs(options.sorted_keys(census.cells)) do
    local cells = census.cells[char]
    for _, target in ipairs(options.sorted_keys(rulebook.teleports[char])) do
      local found = #(census.cells[target] or {})
      local wanted = target == char and 2 or 1
      if found ~= wanted then
        local cause = "%s teleports, so the level needs %d of %s, but it has %d"
        return cause:format(quote(char), wanted, quote(target), found), cells[#cells]
      end
    end
    bits = bits + #cells * rulebook.own_flags[char].bits
  end
  if bits > limits.flags then
    return ("this level needs %d flags; the most is %d"):format(bits, limits.flags)
  end
end

---Rules that are all constants can hold none of the mistakes that are looked for.
---@param spec gridpuzzle.Spec
---@return boolean
local function reads_flags(spec)
  for _, rules in ipairs { spec.cells, spec.leave, spec.drawn, { spec.edge }, spec.callbacks } do
    for _, rule in pairs(rules) do
      if type(rule) == "function" then return true end
    end
  end
  return next(spec.win.flags) ~= nil
end

---@param spec gridpuzzle.Spec
---@param loaded gridpuzzle.LoadedLevel
---@return gridpuzzle.Game?
---@return string? message
local function load(spec, loaded)
  local layout, message = picture.read(spec, loaded)
  if not layout then return nil, message end
  local census = take_census(layout)
  local cause, cell = miscount(spec, census)
  if cause then return picture.refuse(spec, loaded, layout, cell, cause) end
  if spec.check then
    local note = spec.audit:begin_loading { spec.check }
    local flaw, row, col = callback.call("check", spec.check, loaded)
    note()
    if flaw then
      return level.refuse(loaded, tostring(flaw), math.tointeger(row), math.tointeger(col))
    end
  end
  local kinds = options.sorted_keys(census.pieces)
  -- A program may change what its rules take for a constant.
  if spec.audit:is_outdated(spec.constants) then definition.forget(spec) end
  if not spec.is_checked and reads_flags(spec) then
    require("gridpuzzle.games.pieces.mistakes").check_cells(spec, kinds)
  end
  spec.is_checked = true
  local rulebook = compile(spec, options.sorted_keys(census.cells), kinds)
  cause, cell = misfit(rulebook, census)
  if cause then return picture.refuse(spec, loaded, layout, cell, cause) end
  local clauses, fault = goal.clauses(spec, rulebook, loaded, layout, census)
  if not clauses then
    return level.refuse(loaded, fault --[[@as string]])
  end

  local symbols = {}
  for index, char in ipairs(layout.cells) do
    symbols[index] = rulebook.symbols[char]
  end
  local pieces = {}
  for index, piece in ipairs(layout.pieces) do
    pieces[2 * index - 1] = rulebook.kind_numbers[piece.kind]
    pieces[2 * index] = piece.cell - 1
  end
  return Game.new {
    spec = spec,
    rulebook = rulebook,
    level = loaded,
    picture = table.concat(symbols),
    cols = layout.cols,
    pieces = pieces,
    clauses = clauses,
    shortage = fault,
    marks = layout.walls,
  }
end

local merged = options.set_of(definition.MAPS)

---@type gridpuzzle.GameKind
return {
  name = "pieces",
  merged = merged,
  prepare = definition.prepare,
  load = load,
  cells = function(spec) return spec.cells end,
  paints = function(spec) return require "gridpuzzle.games.pieces.paints"(spec) end,
  palette = function(spec, own)
    return require("gridpuzzle.games.pieces.layouts").palette(spec, own)
  end,
}
