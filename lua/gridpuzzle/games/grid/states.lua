-- States as pictures, and pictures as states. A state is the core's string for a position: a slot
-- and a value's number for each cell or variable that holds something.
local callback = require "gridpuzzle.engine.callback"
local picture = require "gridpuzzle.input.picture"
local runs = require "gridpuzzle.games.grid.runs"
local text = require "gridpuzzle.base.text"

local states = {}

states.ENTRY, states.ENTRY_BYTES = "=I4I4", 8

local ENTRY, ENTRY_BYTES = states.ENTRY, states.ENTRY_BYTES

---The state that has the pieces of a picture, and no variables.
---@param world gridpuzzle.World
---@param pieces { kind: string, cell: integer }[] In reading order.
---@return string? state
---@return table<gridpuzzle.Shape, string[]>|string letters_or_cause
---@return integer? index The cell at fault.
function states.read(world, pieces)
  local spec, values, letters, entries = world.spec, {}, {}, {}
  if spec.picture.pieces["<"] and not spec.roles["<"] then
    local cause, index = require("gridpuzzle.games.grid.chain").read(world, pieces, values)
    if cause then return nil, cause, index end
  end
  if next(spec.alike) then
    letters = require("gridpuzzle.games.grid.block").read(world, pieces, values)
  end
  for index, piece in ipairs(pieces) do
    local value = values[piece.cell]
      or world.values.pieces[piece.kind]
      or world.values:piece(piece.kind)
    entries[index] = ENTRY:pack(world.slots[piece.cell], value.id)
  end
  return table.concat(entries), letters
end

---What a state holds.
---@param world gridpuzzle.World
---@param state string
---@return table<integer, gridpuzzle.Value> cells By index, for those that are not empty.
---@return table<string, any> variables
function states.contents(world, state)
  local cells, numbers, variables = {}, {}, {}
  for at = 1, #state, ENTRY_BYTES do
    local slot, id = ENTRY:unpack(state, at)
    if world.indexes[slot] then
      cells[world.indexes[slot]] = world.values.list[id]
    else
      numbers[slot] = id
    end
  end
  for name, variable in pairs(world.values.variables) do
    variables[name] = variable.values[numbers[variable.slot]]
  end
  return cells, variables
end

---The character of each piece. Blocks that are alike take their level's letters in reading order.
---@param game gridpuzzle.GridGame
---@param state string
---@return table<integer, string> By index.
function states.characters(game, state)
  local world, characters, used = game.world, {}, {}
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
  return characters
end

---The characters that the rules' own `draw` gives.
---@param world gridpuzzle.World
---@param state string
---@return table<integer, string> By index.
function states.drawn(world, state)
  local rule, drawn = world.spec.rules.draw, {}
  runs.freely(world, state, rule, function()
    for index = 1, #world.floors do
      local char = rule.run(world.board, world:cell(index))
      if char and not text.is_character(char) then
        callback.blame(rule.run, "draw", text.quote(char) .. ", not one character")
      end
      drawn[index] = char or nil
    end
  end)
  return drawn
end

---The rows of a state's picture, and the floors that it hides, as a level's `under` lists them.
---@param game gridpuzzle.GridGame
---@param state string
---@return string[] rows
---@return gridpuzzle.Under[] hidden
function states.draw(game, state)
  local world, characters, shown, hidden = game.world, states.characters(game, state), {}, {}
  local spec, combined = world.spec, {}
  for char, pair in pairs(spec.legend or {}) do
    local key = type(pair) == "table" and pair[1] .. pair.on or ""
    if not combined[key] or char < combined[key] then combined[key] = char end
  end
  for index, floor in ipairs(world.floors) do
    local piece = characters[index]
    shown[index] = piece and combined[piece .. floor] or piece or floor
    if piece and floor ~= spec.empty and not combined[piece .. floor] then
      hidden[#hidden + 1] = { (index - 1) // world.cols + 1, (index - 1) % world.cols + 1, floor }
    end
  end
  for index, char in pairs(spec.rules.draw and states.drawn(world, state) or {}) do
    shown[index] = char
  end
  return picture.rows(shown, world.cols, world.thin_walls), hidden
end

return states
