-- `gp.grid`: reads a level into a world and a first position.
local Cell = require "gridpuzzle.games.grid.cell"
local Game = require "gridpuzzle.games.grid.game"
local World = require "gridpuzzle.games.grid.world"
local constants = require("gridpuzzle.core").constants
local level = require "gridpuzzle.input.level"
local options = require "gridpuzzle.base.options"
local picture = require "gridpuzzle.input.picture"
local runs = require "gridpuzzle.games.grid.runs"
local states = require "gridpuzzle.games.grid.states"
local text = require "gridpuzzle.base.text"

local quote = text.quote

local FLAGS = { ["true"] = true, yes = true, ["false"] = false, no = false }

---@param spec gridpuzzle.GridSpec
---@param layout gridpuzzle.Layout
---@return string? cause
---@return integer? index
local function check_counts(spec, layout)
  for _, piece in ipairs(layout.pieces) do
    if spec.roles[layout.cells[piece.cell]] == "wall" then
      return "a piece cannot stand on a wall", piece.cell
    end
  end
  for _, char in ipairs(options.sorted_keys(spec.count)) do
    local wanted = spec.count[char]
    local found = {}
    for index, floor in ipairs(layout.cells) do
      if floor == char then found[#found + 1] = index end
    end
    for _, piece in ipairs(layout.pieces) do
      if piece.kind == char then found[#found + 1] = piece.cell end
    end
    if #found ~= wanted then
      local cause = "these rules need %.0f of %s, but the level has %d"
      return cause:format(wanted, quote(char), #found), found[wanted + 1]
    end
  end
end

---A variable's start: a line of the level, read as the type of the rules' own value.
---@param name string
---@param default any
---@param given string?
---@return any
---@return string? cause
local function starting_value(name, default, given)
  if given == nil or type(default) == "table" then return default end
  if type(default) == "string" then return given end
  local value = FLAGS[given:lower()] ---@type any
  if type(default) == "number" then value = tonumber(given) end
  if value ~= nil then return value end
  local expected = type(default) == "number" and "a number" or "yes or no"
  return nil, ("%s must be %s, not %s"):format(name, expected, quote(given))
end

---@param world gridpuzzle.World
---@param loaded gridpuzzle.LoadedLevel
---@param state string The pieces of the picture.
---@return string? state
---@return string? cause
---@return gridpuzzle.GridCell? cell
local function set_up(world, loaded, state)
  local spec = world.spec
  local run = {}
  local setup = spec.rules.setup or runs.BUILT_IN.setup
  local start, cause, cell = runs.freely(world, state, setup, function()
    run = world.run
    world.level = loaded
    for _, name in ipairs(options.sorted_keys(spec.variables)) do
      local value, flaw =
        starting_value(name, spec.variables[name], loaded.properties[name:lower()])
      if flaw then return nil, flaw end
      world.board[name] = value
    end
    local done, flaw, at = setup.run(world.board, loaded)
    if type(done) == "string" then runs.blame_reason(setup, done) end
    if not done and flaw then return nil, tostring(flaw), at end
    return world.core:position()
  end)
  return start, cause, cell or run.cell
end

---@param spec gridpuzzle.GridSpec
---@param loaded gridpuzzle.LoadedLevel
---@return gridpuzzle.Game?
---@return string? message
local function load(spec, loaded)
  local layout, message = picture.read(spec.picture, loaded)
  if not layout then return nil, message end
  local cause, index = check_counts(spec, layout)
  if cause then return picture.refuse(spec.picture, loaded, layout, index, cause) end
  local most_cells = constants.MAX_GRID_CELLS // (spec.lower_layers + 1)
  if #layout.cells > most_cells then
    return level.refuse(
      loaded,
      ("with these layers, a level has at most %d cells"):format(most_cells)
    )
  end
  local world = World.of(spec, layout)
  local state, letters, at = states.read(world, layout.pieces)
  if not state then
    return picture.refuse(spec.picture, loaded, layout, at, letters --[[@as string]])
  end
  local note = spec.audit:begin_loading(spec.loaders)
  local start, flaw, cell = set_up(world, loaded, state)
  -- What was learned on an earlier level may rest on a global or an upvalue that this one has set.
  if note() then
    for _, each in pairs(spec.worlds) do
      each:forget()
    end
  end
  if start then
    local function set_up_again() return (set_up(world, loaded, state)) end
    return (
      Game.new(world, loaded, start, letters --[[@as table]], set_up_again)
    )
  end
  if not Cell.check(cell) or cell == world.outside then
    return level.refuse(loaded, flaw --[[@as string]])
  end
  ---@cast cell -nil
  return picture.refuse(
    spec.picture,
    loaded,
    layout,
    (cell.row - 1) * world.cols + cell.col,
    flaw --[[@as string]]
  )
end

---@type gridpuzzle.GameKind
return {
  name = "grid",
  merged = { steps = true, legend = true, count = true, looks = true },
  prepare = require "gridpuzzle.games.grid.definition",
  load = load,
  cells = function(spec) return spec.picture.cells end,
  paints = function(spec) return require "gridpuzzle.games.grid.paints"(spec) end,
  palette = function(spec, own, order)
    return require("gridpuzzle.games.grid.layouts").palette(spec, own, order)
  end,
}
