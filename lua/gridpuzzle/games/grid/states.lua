-- States as pictures, and pictures as states. A state is the core's string for a position: a slot
-- and a value's number for each cell or variable that holds something.
local callback = require "gridpuzzle.engine.callback"
local options = require "gridpuzzle.base.options"
local picture = require "gridpuzzle.input.picture"
local runs = require "gridpuzzle.games.grid.runs"
local text = require "gridpuzzle.base.text"

local states = {}

local ENTRY = "=I4I4"
local ENTRY_BYTES = ENTRY:packsize()
local NONE = {}

states.ENTRY = ENTRY

---The state that has the pieces of a picture, and no variables.
---@param world gridpuzzle.World
---@param pieces { kind: string, cell: integer }[] In reading order.
---@return string? state
---@return table<gridpuzzle.Shape, string[]>|string letters_or_cause
---@return integer? index The cell at fault.
function states.read(world, pieces)
  local spec = world.spec
  local values = {}
  local letters = {}
  if spec.picture.pieces["<"] and not spec.roles["<"] then
    local cause, index = require("gridpuzzle.games.grid.chain").read(world, pieces, values)
    if cause then return nil, cause, index end
  end
  if next(spec.alike) then
    letters = require("gridpuzzle.games.grid.block").read(world, pieces, values)
  end
  local slots = {}
  local ids = {}
  for index, piece in ipairs(pieces) do
    local slot = world:slot_for(world.slots[piece.cell], piece.kind)
    local value = values[world.indexes[slot]] or world.values.pieces[piece.kind]
    if not value then value = world.values:piece(piece.kind) end
    slots[index] = slot
    ids[slot] = value.id
  end
  if spec.lower_layers > 0 then table.sort(slots) end
  local entries = {}
  for index, slot in ipairs(slots) do
    entries[index] = ENTRY:pack(slot, ids[slot])
  end
  return table.concat(entries), letters
end

---What a state holds.
---@param world gridpuzzle.World
---@param state string
---@return table<integer, gridpuzzle.Value> cells By index, for those that are not empty.
---@return table<string, any> variables
function states.contents(world, state)
  local cells = {}
  local numbers = {}
  for at = 1, #state, ENTRY_BYTES do
    local slot, id = ENTRY:unpack(state, at)
    if world.indexes[slot] then
      local value = world.values.list[id]
      cells[world.indexes[slot]] = value.unheld or value
    else
      numbers[slot] = id
    end
  end
  local variables = {}
  for name, variable in pairs(world.values.variables) do
    variables[name] = variable.values[numbers[variable.slot]]
  end
  return cells, variables
end

---The characters of the pieces in a cell's lower layers, lowest first.
---@param world gridpuzzle.World
---@param cells table<integer, gridpuzzle.Value> From `contents`.
---@param index integer
---@return string[]
function states.lower(world, cells, index)
  local chars = {}
  for layer = 1, world.spec.lower_layers do
    local value = cells[index + layer * #world.floors]
    if value then table.insert(chars, value.char) end
  end
  return chars
end

---The character of each piece of the top layer. Blocks that are alike take their level's letters in
---reading order.
---@param game gridpuzzle.GridGame
---@param state string
---@return table<integer, string> By index.
---@return table<integer, gridpuzzle.Value> cells From `contents`.
function states.characters(game, state)
  local world = game.world
  local characters = {}
  local used = {}
  local cells = states.contents(world, state)
  for index = 1, #world.floors do
    local value = cells[index]
    if value then characters[index] = characters[index] or value.char end
    local letters = value and value.index == 1 and game.letters[value.shape]
    if letters then
      local count = used[letters] or 0
      used[letters] = count + 1
      for _, cell in ipairs(value.shape:block_on(world:cell(index), 1).cells) do
        local covered = (cell.row - 1) * world.cols + cell.col
        if cells[covered] and cells[covered].shape == value.shape then
          characters[covered] = letters[count % #letters + 1]
        end
      end
    end
  end
  return characters, cells
end

---Asks the rules' own `draw` about every cell, within a run.
---@param world gridpuzzle.World
---@return table<integer, string> drawn By index.
---@return table<integer, string> beneath Those that it gives for the floor under a piece.
local function draw_cells(world)
  local rule = world.spec.rules.draw
  local caller = world.rule
  local drawn = {}
  local beneath = {}
  local function checked(char)
    if char and not text.is_character(char) then
      callback.blame(rule.run, "draw", text.quote(char) .. ", not one character")
    end
    return char or nil
  end
  world.rule = rule
  for index = 1, #world.floors do
    local char, floor = rule.run(world.board, world:cell(index))
    drawn[index] = checked(char)
    -- A `draw` that ends in `gsub` returns a count as well.
    if type(floor) == "string" then beneath[index] = checked(floor) end
  end
  world.rule = caller
  return drawn, beneath
end

---The characters that the rules' own `draw` gives for a state.
---@param world gridpuzzle.World
---@param state string
---@return table<integer, string> drawn
---@return table<integer, string> beneath
function states.drawn(world, state)
  local drawn = {}
  local beneath = {}
  runs.freely(world, state, world.spec.rules.draw, function()
    drawn, beneath = draw_cells(world)
  end)
  return drawn, beneath
end

---@param stack gridpuzzle.Stack
---@return string[] chars From the floor up.
function states.unstack(stack)
  local chars = { stack.on }
  for _, layer in ipairs(options.sorted_keys(stack.lower or {})) do
    table.insert(chars, stack.lower[layer])
  end
  table.insert(chars, stack.kind)
  return chars
end

---The rows of a state's picture, and all that it hides, as a level's `under` lists them.
---@param game gridpuzzle.GridGame
---@param state string
---@param drawn? table<integer, string> What the rules' `draw` gives, if that is known.
---@return string[] rows
---@return gridpuzzle.Under[] hidden
function states.draw(game, state, drawn)
  local world = game.world
  local spec = world.spec
  local combined = {}
  for char, pair in pairs(spec.legend or {}) do
    if type(pair) == "table" then
      local key = table.concat(states.unstack(spec.picture.pieces[char]))
      if not combined[key] or char < combined[key] then combined[key] = char end
    end
  end
  local characters, cells = states.characters(game, state)
  local shown = {}
  local hidden = {}
  local function hide(index, floor, lower)
    local row, col = (index - 1) // world.cols + 1, (index - 1) % world.cols + 1
    if floor ~= spec.empty then table.insert(hidden, { row, col, floor }) end
    for _, char in ipairs(lower) do
      table.insert(hidden, { row, col, char })
    end
  end
  for index, floor in ipairs(world.floors) do
    local piece = characters[index]
    local lower = spec.lower_layers > 0 and states.lower(world, cells, index) or NONE
    if not piece and lower[1] then piece = table.remove(lower) end
    if not piece then
      shown[index] = floor
    else
      local char = combined[floor .. table.concat(lower) .. piece]
      shown[index] = char or piece
      if not char then hide(index, floor, lower) end
    end
  end
  if spec.rules.draw then
    for index, char in pairs(drawn or states.drawn(world, state)) do
      shown[index] = char
    end
  end
  return picture.rows(shown, world.cols, world.thin_walls), hidden
end

---The board as a running rule sees it. It asks about every cell, as the rule may act on the text.
---@param world gridpuzzle.World
---@return string
function states.draw_running(world)
  local entries = {}
  for slot = 0, world.values.cells - 1 do
    local id = world.handle:get(slot) or runs.interrupt(world)
    if id > 0 then entries[#entries + 1] = ENTRY:pack(slot, id) end
  end
  local game = { world = world, letters = {} } ---@type any
  local drawn = world.spec.rules.draw and draw_cells(world)
  return table.concat(states.draw(game, table.concat(entries), drawn), "\n")
end

return states
