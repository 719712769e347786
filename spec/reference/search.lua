-- Breadth-first search and counting in pure Lua, with no pruning and no symmetry.
--
-- A model has `start`, `key(state)`, `won(state)`, and `successors(state)`, which lists each legal
-- move that does not lose as `{ move, state }`.
local search = {}

-- Lists positions in order of depth, each with its `state`, `depth`, `won`, `moves` to other
-- positions, and the number of shortest `ways` to it. It plays on no more once it has `most`;
-- `horizon` is then the depth up to which none is missing.
function search.explore(model, most, stop_at_win)
  local first = { state = model.start, depth = 0, ways = 1, won = model.won(model.start) }
  local positions, by_key = { first }, { [model.key(model.start)] = first }
  for _, here in ipairs(positions) do
    if #positions >= (most or math.huge) or stop_at_win and here.won then
      return positions, here.depth
    end
    here.moves = {}
    for index, successor in ipairs(here.won and {} or model.successors(here.state)) do
      local move, state = successor[1], successor[2]
      local key = model.key(state)
      local there = by_key[key]
      if not there then
        there = { state = state, depth = here.depth + 1, ways = 0, parent = here, by = move }
        there.won = model.won(state)
        by_key[key], positions[#positions + 1] = there, there
      end
      if there.depth == here.depth + 1 then there.ways = there.ways + here.ways end
      here.moves[index] = { move, there }
    end
  end
  return positions
end

function search.moves_to(position)
  local moves = {}
  while position.parent do
    table.insert(moves, 1, position.by)
    position = position.parent
  end
  return moves
end

function search.first_win(positions)
  for _, position in ipairs(positions) do
    if position.won then return position end
  end
end

-- The first shortest solution in the model's order of moves, if any, and how many are as short.
function search.solve(model)
  local positions = search.explore(model, nil, true)
  local win, count = search.first_win(positions), 0
  for _, position in ipairs(positions) do
    if position.won and position.depth == win.depth then count = count + position.ways end
  end
  return win and search.moves_to(win), count
end

-- The least cost of a win, by Dijkstra's method; or nil, and whether it gave up at `most` states.
-- A successor's third item is its cost.
function search.least_cost(model, most)
  local open, closed = { { state = model.start, cost = 0 } }, {}
  while open[1] and most > 0 do
    local best = 1
    for index, entry in ipairs(open) do
      if entry.cost < open[best].cost then best = index end
    end
    local here = table.remove(open, best)
    if model.won(here.state) then return here.cost end
    local key = model.key(here.state)
    for _, successor in ipairs(closed[key] and {} or model.successors(here.state)) do
      open[#open + 1] = { state = successor[2], cost = here.cost + successor[3] }
    end
    closed[key], most = true, closed[key] and most or most - 1
  end
  return nil, open[1] ~= nil
end

-- Gives each position from which a win is possible the moves `left` to it.
function search.measure(positions)
  local sources, queue = {}, {}
  for _, position in ipairs(positions) do
    sources[position] = {}
    if position.won then
      position.left, queue[#queue + 1] = 0, position
    end
  end
  for _, position in ipairs(positions) do
    for _, move in ipairs(position.moves) do
      table.insert(sources[move[2]], position)
    end
  end
  for _, position in ipairs(queue) do
    for _, source in ipairs(sources[position]) do
      if not source.left then
        source.left, queue[#queue + 1] = position.left + 1, source
      end
    end
  end
end

-- The counts of a whole exploration, under the names that `gp.analyze` gives them.
function search.count(positions)
  search.measure(positions)
  local counts = { reachable = #positions, dead_ends = 0, shortest_solutions = 0 }
  counts.length = positions[1].left
  for _, position in ipairs(positions) do
    if not position.left then
      counts.dead_ends = counts.dead_ends + 1
      counts.first_trap = counts.first_trap or position.depth
    elseif position.won and position.depth == counts.length then
      counts.shortest_solutions = counts.shortest_solutions + position.ways
    end
  end
  return counts
end

-- The state that a list of moves leads to; nothing if one is illegal, or comes after a win.
function search.play(model, moves, from)
  local state = from or model.start
  for _, move in ipairs(moves) do
    local reached
    for _, successor in ipairs(model.won(state) and {} or model.successors(state)) do
      if successor[1] == move then reached = successor[2] end
    end
    if reached == nil then return nil end
    state = reached
  end
  return state
end

return search
