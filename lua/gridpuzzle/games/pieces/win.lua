-- Checks the `win` of rules for pieces, and gives each part of it one form.
local options = require "gridpuzzle.base.options"

---@alias gridpuzzle.CellPicker fun(row: integer, col: integer, level: gridpuzzle.LoadedLevel): any

---All that is given must hold.
---@class gridpuzzle.Win
---@field gone? string|string[] Every piece of these kinds has been removed.
---Every piece of a kind is on a cell of these characters, or one that the function picks.
---@field on? table<string, string|gridpuzzle.CellPicker>
---@field cover? table<string, string> Every cell of a character holds a piece of this kind.
---@field shape? string|string[] Pieces form these rows, or those of the level's property so named.
---Flags are set, or have these values.
---@field flags? string|table<string|integer, string|boolean|integer>
---@field marked? table<string, string> Every cell of a character has this flag of its own.
---@field when? fun(position: gridpuzzle.Position, level: gridpuzzle.LoadedLevel): any

local read_map = options.read_map
local requiring = options.requiring
local typed = options.typed
local STRING = typed "string"
local BOOLEAN = typed "boolean"
local TABLE = typed "table"
local NAMES = typed("string", "table")
local WIN = {
  gone = NAMES,
  on = TABLE,
  cover = TABLE,
  shape = NAMES,
  flags = NAMES,
  marked = TABLE,
  when = typed "function",
}

---@param caller string
---@param spec gridpuzzle.Spec
---@param given string|table|nil
---@return table<string, integer>
local function read_wanted_flags(caller, spec, given)
  local wanted = {}
  for key, value in pairs(type(given) == "table" and given or { given }) do
    local name = key ---@type any
    local amount = value ---@type any
    if math.type(key) then
      name = value
      amount = true
    end
    options.argument(caller, "a name in win.flags", name, STRING)
    local most = spec.counters[name]
    if most then
      options.argument(caller, "win.flags." .. name, amount, options.integer(0, most))
      wanted[name] = math.tointeger(amount)
    else
      options.argument(caller, "win.flags." .. name, amount, BOOLEAN)
      wanted[name] = amount and 1 or 0
    end
  end
  return wanted
end

---@param caller string
---@param spec gridpuzzle.Spec
---@param is_kind gridpuzzle.Check
---@param is_cell gridpuzzle.Check
---@return table
return function(caller, spec, is_kind, is_cell)
  options.argument(caller, "win", spec.win, typed("table", "function"))
  local given = type(spec.win) == "function" and { when = spec.win } or spec.win
  local win = options.check(caller .. ": win", given, WIN)
  if not next(win) then options.misuse("%s: win says nothing", caller) end
  local gone = type(win.gone) == "table" and win.gone or { win.gone }
  win.gone = read_map(caller, "win.gone", gone, typed "number", requiring(caller, is_kind))
  win.on = read_map(caller, "win.on", win.on, is_kind, function(cells, name)
    options.argument(caller, name, cells, typed("string", "function"))
    if type(cells) == "string" then
      for char in cells:gmatch(utf8.charpattern) do
        options.argument(caller, name, char, is_cell)
      end
    end
    return cells
  end)
  win.cover = read_map(caller, "win.cover", win.cover, is_cell, requiring(caller, is_kind))
  win.marked = read_map(caller, "win.marked", win.marked, is_cell, requiring(caller, STRING))
  win.flags = read_wanted_flags(caller, spec, win.flags)
  if type(win.shape) == "table" then
    win.shape = read_map(caller, "win.shape", win.shape, typed "number", requiring(caller, STRING))
  end
  return win
end
