-- Holds a puzzle equal to a model of `spec.reference.search`.
local gp = require "gridpuzzle"
local search = require "spec.reference.search"

local agree = {}

-- luassert would take longer than the searches that it checks.
function agree.equal(expected, got, what, ...)
  if expected == got then return end
  error(("%s: expected %s, got %s"):format(what:format(...), expected, got), 2)
end
local equal = agree.equal

local function path_to(position) return "[" .. table.concat(search.moves_to(position), " ") .. "]" end

-- The puzzle's own moves, as a model.
function agree.model_of(puzzle)
  local function successors(state)
    local list = {}
    for index, move in ipairs(puzzle:moves(state)) do
      list[index] = { move, (puzzle:apply(state, move)) }
    end
    return list
  end
  return {
    start = puzzle.start,
    key = function(state) return puzzle:key(state) end,
    won = function(state) return puzzle:won(state) end,
    successors = successors,
  }
end

local function sorted(list)
  table.sort(list)
  return table.concat(list, " ")
end

-- The puzzle has the same moves in each explored position, and they lead to the same positions.
-- Each position's `state` becomes the puzzle's.
function agree.on_moves(puzzle, positions)
  local by_key = { [puzzle:key(puzzle.start)] = positions[1] }
  local keys = { [positions[1]] = puzzle:key(puzzle.start) }
  positions[1].state = puzzle.start
  for _, here in ipairs(positions) do
    local path, names = path_to(here), {}
    equal(here.won, puzzle:won(here.state), "won after %s", path)
    for index, move in ipairs(here.moves or {}) do
      local name, there = move[1], move[2]
      local state, reason = puzzle:apply(here.state, name)
      equal(nil, reason, "the refusal of %s after %s", name, path)
      local key = puzzle:key(state)
      if not keys[there] and not by_key[key] then
        keys[there], by_key[key], there.state = key, there, state
      end
      equal(
        true,
        by_key[key] == there,
        "%s after %s leads where %s does",
        name,
        path,
        path_to(there)
      )
      names[index] = name
    end
    if here.moves and not here.won then
      equal(sorted(names), sorted(puzzle:moves(here.state)), "the moves after %s", path)
    end
  end
end

-- A result has this length, or none if `length` is nil, and its moves win.
function agree.on_result(puzzle, result, length, what, from)
  equal(length and "solved" or "unsolvable", result.status, "the status of %s", what)
  equal(length, result.length, "the length of %s", what)
  if not length then return end
  local state = from or puzzle.start
  equal(length, #result.moves, "the moves of %s", what)
  for _, move in ipairs(result.moves) do
    state = assert(puzzle:apply(state, move))
  end
  equal(true, puzzle:won(state), "%s wins", what)
end

-- With the whole graph: the counts, and the search from about `starts` of its positions.
function agree.on_graph(puzzle, positions, starts)
  local counts, analysis = search.count(positions), gp.analyze(puzzle)
  for name in ("reachable dead_ends shortest_solutions first_trap"):gmatch "%S+" do
    equal(counts[name], analysis[name], name)
  end
  equal(true, analysis.complete, "complete")
  agree.on_result(puzzle, analysis, counts.length, "analyze")
  for index = 1, #positions, #positions // starts + 1 do
    local from = positions[index]
    local result = puzzle:solve { from = from.state }
    agree.on_result(puzzle, result, from.left, "solve after " .. path_to(from), from.state)
  end
  return counts
end

local function summary(result)
  return result.status .. " " .. table.concat(result.moves or { result.limit }, " ")
end

-- However the search is run, it finds the same moves; and a limit on moves cuts just where it says.
function agree.on_ways_to_search(puzzle)
  local result = puzzle:solve()
  local sliced <close> = puzzle:search()
  repeat
  until sliced:run(0)
  equal(summary(result), summary(sliced.result), "the search in slices")
  local last
  for step in puzzle:steps() do
    last = step
  end
  equal("end", last.event, "the iterator's last event")
  equal(summary(result), summary(last.result), "the iterator's result")
  if (result.length or 0) == 0 then return end
  equal(true, puzzle:won(last.state), "the iterator's last state is won")
  equal(summary(result), summary(puzzle:solve { max_moves = result.length }), "just enough moves")
  equal("limit moves", summary(puzzle:solve { max_moves = result.length - 1 }), "a move too few")
end

return agree
