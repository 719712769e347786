-- Snakebird. A state has `fruit`, and `things`: for each character of a bird or an object that is
-- still there, its cells, with a bird's head first. The model's `events` counts what has happened.
local grid = require "spec.reference.grid"

local function is_bird(kind) return kind:find "%u" ~= nil end

local function thing_at(state, row, col)
  for kind, parts in pairs(state.things) do
    if grid.occupant(parts, row, col) then return kind end
  end
end

local function shifted(parts, rows, cols)
  local moved = {}
  for index, part in ipairs(parts) do
    moved[index] = { row = part.row + rows, col = part.col + cols }
  end
  return moved
end

local function key(state)
  local words = {}
  for kind, parts in pairs(state.things) do
    words[#words + 1] = kind .. grid.route(parts)
  end
  table.sort(words)
  return table.concat(words) .. grid.key(state.fruit)
end

-- "#", "x", "~" or "F"; or nothing for air.
local function solid(world, state, row, col)
  if grid.occupant(state.fruit, row, col) then return "F" end
  return (grid.at(world.cells, row, col) or "#"):match "[#x~]"
end

local function count(world, event) world.events[event] = (world.events[event] or 0) + 1 end

local function push(world, state, first, heading, mover)
  local group, is_pushed = { first }, { [first] = true }
  for _, kind in ipairs(group) do
    for _, part in ipairs(state.things[kind]) do
      local row, col = grid.beside(part.row, part.col, heading)
      local other = thing_at(state, row, col)
      if solid(world, state, row, col) or other == mover then return false end
      if other and not is_pushed[other] then
        group[#group + 1], is_pushed[other] = other, true
      end
    end
  end
  for _, kind in ipairs(group) do
    state.things[kind] = shifted(state.things[kind], grid.beside(0, 0, heading))
  end
  count(world, group[2] and "push several" or "push")
  return true
end

local function crawl(world, state, kind, heading)
  local body = state.things[kind]
  local row, col = grid.beside(body[1].row, body[1].col, heading)
  local met, other = solid(world, state, row, col), thing_at(state, row, col)
  if met and met ~= "F" or other == kind then return false end
  if met then table.remove(state.fruit, grid.occupant(state.fruit, row, col)) end
  state.things[kind] = table.move(body, 1, met and #body or #body - 1, 1, {})
  if other and not push(world, state, other, heading, kind) then return false end
  table.insert(state.things[kind], 1, { row = row, col = col })
  return true
end

local function leave(world, state)
  for kind, parts in pairs(state.things) do
    if is_bird(kind) and not state.fruit[1] and world.cells[parts[1].row][parts[1].col] == "E" then
      state.things[kind] = nil
      count(world, "leave")
    end
  end
end

local function covering(world, state)
  local kinds = {}
  for index, gate in ipairs(world.gates) do
    kinds[index] = thing_at(state, gate.row, gate.col) or "."
  end
  return kinds
end

local function teleport(world, state, before)
  for index, kind in ipairs(covering(world, state)) do
    if kind ~= "." and kind ~= before[index] then
      local from, to = world.gates[index], world.gates[3 - index]
      local parts, is_free = shifted(state.things[kind], to.row - from.row, to.col - from.col), true
      for _, part in ipairs(parts) do
        is_free = is_free
          and not (solid(world, state, part.row, part.col) or thing_at(state, part.row, part.col))
      end
      count(world, is_free and "teleport" or "blocked teleport")
      if is_free then
        state.things[kind] = parts
        return true
      end
    end
  end
end

local function held_things(world, state)
  local held, has_grown = {}, true
  while has_grown do
    has_grown = false
    for kind, parts in pairs(state.things) do
      for _, part in ipairs(held[kind] and {} or parts) do
        local below = solid(world, state, part.row + 1, part.col)
        local holds = below == "#" or below == "F" or below == "x" and not is_bird(kind)
        if holds or held[thing_at(state, part.row + 1, part.col)] then
          held[kind], has_grown = true, true
        end
      end
    end
  end
  return held
end

-- Gives "death", "fall", or nothing if all is held.
local function drop(world, state)
  local held, outcome = held_things(world, state), nil
  for kind, parts in pairs(state.things) do
    if not held[kind] then
      state.things[kind], outcome = shifted(parts, 1, 0), outcome or "fall"
      for _, part in ipairs(state.things[kind]) do
        if solid(world, state, part.row, part.col) then
          state.things[kind], outcome = nil, is_bird(kind) and "death" or outcome
          count(world, is_bird(kind) and "death" or "sink")
        end
      end
    end
  end
  return outcome
end

local function settle(world, state, before)
  local seen = {}
  while true do
    leave(world, state)
    local has_shifted = teleport(world, state, before)
    before = covering(world, state)
    if has_shifted then
      if seen[key(state)] then return count(world, "endless fall") end
      seen[key(state)] = true
    else
      local outcome = drop(world, state)
      if outcome ~= "fall" then return not outcome end
      count(world, "fall")
    end
  end
end

return function(level)
  local cells, pieces = grid.read(level, function(char) return char:match "[%dF]" end)
  local _, gates = grid.read(level, function(char) return char:match "T" end)
  local world, start = { cells = cells, gates = gates, events = {} }, { things = {}, fruit = {} }
  for _, group in ipairs(grid.groups(pieces)) do
    if group[1].kind == "F" then
      start.fruit = group
    else
      start.things[group[1].kind] = group
    end
  end
  for kind in ("RGB"):gmatch "." do
    start.things[kind] = grid.chain(cells, kind)
  end
  local function successors(from)
    local list = {}
    for kind in ("RGB"):gmatch "." do
      for _, heading in ipairs(from.things[kind] and grid.HEADINGS or {}) do
        local state = { things = grid.copy(from.things), fruit = grid.copy(from.fruit) }
        local is_legal = crawl(world, state, kind, heading)
          and settle(world, state, covering(world, from))
        if is_legal and key(state) ~= key(from) then
          list[#list + 1] = { kind .. ":" .. heading, state }
        end
      end
    end
    return list
  end
  local function won(state) return not (state.things.R or state.things.G or state.things.B) end
  return { start = start, key = key, successors = successors, won = won, events = world.events }
end
