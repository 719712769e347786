local gp = require "gridpuzzle"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"
local skating = require "spec.support.skating"
local solutions_of = require "spec.reference.solutions"

local function listed(map, state)
  local list = {}
  for moves in map:solutions(state) do
    list[#list + 1] = table.concat(moves, " ")
  end
  return list
end

-- Calls `check` with each of the reference's positions, and the puzzle's state for it.
local function for_positions(puzzle, level, check)
  local positions = search.explore(skating.model(level))
  search.measure(positions)
  local states = { [positions[1]] = puzzle.start }
  for _, position in ipairs(positions) do
    states[position] = states[position] or puzzle:apply(states[position.parent], position.by)
    check(position, states[position])
  end
  return #positions
end

describe("map", function()
  for kind, rules in pairs(skating.rules) do
    it("answers as the reference does from every position, under " .. kind, function()
      local tally = seeds(25, function(note)
        local level = note(skating.level())
        local puzzle, most = assert(rules:load(level)), 0
        local map <close> = gp.map(puzzle)
        local count = for_positions(puzzle, level, function(position, state)
          local solutions, left = solutions_of(position), position.left
          assert.same({ left, not left and "unsolvable" or nil }, { map:moves_left(state) })
          assert.same(solutions, listed(map, state))
          local hint = left == 0 and { nil, "solved" } or { nil, "unsolvable" }
          assert.same(
            (left or 0) > 0 and { solutions[1]:sub(1, 1), left } or hint,
            { map:hint(state) }
          )
          most = math.max(most, #solutions)
        end)
        assert.same({ count }, { map.states, map.limit })
        return most > 1 and "several"
      end)
      assert.is_true(tally.several > 0)
    end)
  end

  it("gives only what is proved when a limit cut it short", function()
    local tally = seeds(120, function(note)
      local level = note(skating.level())
      local puzzle, outcome = assert(skating.rules.define:load(level)), nil
      local map <close> = gp.map(puzzle, { max_states = math.random(4, 12) })
      for_positions(puzzle, level, function(position, state)
        local left, status = map:moves_left(state)
        if status == "limit" then return assert.equal("states", map.limit) end
        assert.same({ position.left, (solutions_of(position)) }, { left, listed(map, state) })
        outcome = map.limit and (left or 0) > 0 and "proved" or outcome
      end)
      return outcome
    end)
    assert.is_true(tally.proved > 0)
  end)

  it("lists the first of countless solutions at once", function()
    local puzzle = assert(
      gp.rules("sokoban"):load(
        "@" .. ("-"):rep(39) .. ("\n" .. ("-"):rep(40)):rep(38) .. "\n#" .. ("-"):rep(37) .. "$."
      )
    )
    local map <close> = gp.map(puzzle, { max_moves = 77 })
    local first = map:solutions(puzzle.start)()
    assert.equal(("R"):rep(37) .. ("D"):rep(39) .. "R", table.concat(first))
  end)

  it("knows nothing of a position that its start does not lead to", function()
    local puzzle = assert(gp.rules("gadgets"):load "R>.\n.##\n.O#\n##B")
    local map <close> = gp.map(puzzle, { from = puzzle:apply(puzzle.start, "R") })
    assert.same({ nil, "unreachable" }, { map:moves_left(puzzle.start) })
  end)

  it("raises once it is closed, and on what is no state", function()
    local puzzle = assert(gp.rules("marbles"):load "RO#B")
    local map = gp.map(puzzle)
    local next_solution = map:solutions(puzzle.start)
    assert.error_matches(function() map:hint(nil) end, "the state is nil")
    assert.error_matches(function() map:moves_left(7) end, "not a state of this puzzle")
    map:close()
    assert.error_matches(function() map:hint(puzzle.start) end, "this map is closed")
    assert.error_matches(next_solution, "this map is closed")
  end)
end)
