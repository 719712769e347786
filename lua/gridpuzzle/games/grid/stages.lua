-- The boards within a move that a page must show, since the move's result lacks them.
local Replay = require "gridpuzzle.games.grid.replay"
local bonds = require "gridpuzzle.games.grid.bonds"
local states = require "gridpuzzle.games.grid.states"

---The board after each write of a move.
---@param game gridpuzzle.GridGame
---@param state string
---@param move string
---@return string[] boards
---@return integer unjoined The last of them before any bond is made or broken; 0 for none.
local function replay(game, state, move)
  local _, outcomes = game:list(state)
  local boards = {}
  local run = Replay.new(game.world, state)
  function run.on_write(board) boards[#boards + 1] = board end
  local unjoined
  function run.on_enter(call)
    if call.rule == bonds.BOND then unjoined = unjoined or #boards end
  end
  run:play("move", outcomes[move].choices)
  return boards, unjoined or 0
end

---The last board that has all of a kind, if one of them has moved by then. A chain may have grown.
---@param world gridpuzzle.World
---@param start table<integer, gridpuzzle.Value>
---@param boards table<integer, gridpuzzle.Value>[]
---@param kind any
---@param whole integer How many cells it had at the start.
---@return integer?
local function departure(world, start, boards, kind, whole)
  local found
  for number, cells in ipairs(boards) do
    local count = 0
    local has_moved = false
    for index, value in pairs(cells) do
      if value.kind == kind then
        count = count + 1
        has_moved = has_moved or not start[index] or start[index].kind ~= kind
      end
    end
    if world.spec.roles[kind] == "chain" then whole = math.max(whole, count) end
    if count == whole then found = has_moved and number or nil end
  end
  return found
end

local stages = {}

---@param cells table<integer, gridpuzzle.Value>
---@return table<any, integer> counts How many cells each kind has.
function stages.counts(cells)
  local counts = {}
  for _, value in pairs(cells) do
    counts[value.kind] = (counts[value.kind] or 0) + 1
  end
  return counts
end

---@param before table<any, integer>
---@param after table<any, integer>
---@return any[] kinds
local function dwindled(before, after)
  local kinds = {}
  for kind, count in pairs(before) do
    if (after[kind] or 0) < count then kinds[#kinds + 1] = kind end
  end
  return kinds
end

---The boards on which pieces are last seen before they leave or join; and for a move that is
---refused, the board as far as it went.
---@param game gridpuzzle.GridGame
---@param state string
---@param move string
---@param before gridpuzzle.GridView
---@param after? gridpuzzle.GridView None for a refused move.
---@return string[]
function stages.of(game, state, move, before, after)
  if after and after.bonds == before.bonds and not dwindled(before.counts, after.counts)[1] then
    return {}
  end
  local world = game.world
  local boards, unjoined = replay(game, state, move)
  if not boards[1] then return {} end
  local contents = {}
  for number, board in ipairs(boards) do
    contents[number] = states.contents(world, board)
  end
  local start = states.contents(world, state)
  local is_shown = { [#boards] = not after }
  is_shown[unjoined] = true
  local counts = after and after.counts or stages.counts(contents[#boards])
  for _, kind in ipairs(dwindled(before.counts, counts)) do
    local number = departure(world, start, contents, kind, before.counts[kind])
    if number then is_shown[number] = true end
  end
  local shown = {}
  for number, board in ipairs(boards) do
    if is_shown[number] then shown[#shown + 1] = board end
  end
  return shown
end

return stages
