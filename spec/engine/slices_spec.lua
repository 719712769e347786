-- Work that is cut at a deadline loses nothing. bench/slices.lua times the slices.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"

local function field(side, placed, sparseness)
  local rows = {}
  for row = 1, side do
    rows[row] = ("."):rep(side):gsub(
      "().",
      function(col)
        return placed[row .. "," .. col]
          or (row * 7 + col * col * 3) % (sparseness or 23) == 0 and "#"
          or nil
      end
    )
  end
  return { rows = rows }
end

-- The result, and the positions seen after each of the shortest slices there are.
local function in_slices(puzzle, options)
  local search <close>, seen = puzzle:search(options), {}
  repeat
    local result = search:run(0)
    seen[#seen + 1] = search.states
  until result
  return search.result, seen
end

describe("a search in slices", function()
  it("derives a large board's bounds a little at a time, and then uses them", function()
    local robots = gp.rules("ricochet"):with { thin_walls = false }
    local puzzle = assert(robots:load(field(90, { ["1,1"] = "R", ["5,5"] = "G", ["90,90"] = "r" })))
    local result, seen = in_slices(puzzle)
    assert.equal(0, seen[1])
    assert.same(puzzle:solve(), result)
    local counted = gp.analyze(puzzle, { max_moves = result.length })
    agree.on_result(puzzle, result, counted.length, "the search in slices")
    assert.is_true(result.states < counted.reachable)
  end)

  it("takes a large best-first search in the same order as a whole run does", function()
    local blind = gp.rules("sliding"):with { heuristic = function() return 0 end }
    local puzzle = assert(blind:load "867\n254\n301")
    local result = puzzle:solve()
    assert.equal(31, result.length)
    assert.is_true(result.states > 100000)
    assert.same(result, (in_slices(puzzle)))
  end)

  for _, side in ipairs { 120, 200 } do
    it("stops amid a batch of long slides, on a board of side " .. side, function()
      local toggling = gp.rules("tilt"):with {
        cells = { ["."] = function(_, flags) return { [flags.on and "clear" or "set"] = "on" } end },
        win = { on = { green = function(row, col) return row == 1 and col == 1 end } },
      }
      local puzzle =
        toggling:load(field(side, { ["30,30"] = "G", ["9,50"] = "B", ["40,7"] = "B" }, 211))
      local options = { max_moves = 9 }
      local result, seen = in_slices(puzzle, options)
      assert.same(puzzle:solve(options), result)
      assert.is_true(#seen > 12, #seen)
    end)
  end

  it("asks a win function about every position, a few at a time", function()
    local asked = 0
    local counting = gp.rules("tilt"):with {
      win = function()
        asked = asked + 1
        return false
      end,
    }
    local result, seen =
      in_slices(counting:load(field(8, { ["3,3"] = "G", ["5,1"] = "B", ["7,7"] = "B" })))
    assert.equal("unsolvable", result.status)
    assert.is_true(asked >= result.states and #seen >= result.states / 4)
  end)

  it("grows the index of gp.define between positions #slow", function()
    local doubling = gp.define {
      start = function() return 1 end,
      moves = function() return { "0", "1" } end,
      apply = function(n, move) return (2 * n + tonumber(move)) % 120001 end,
      won = function() return false end,
    }
    assert.same({ status = "unsolvable", states = 120001 }, doubling:solve())
  end)
end)
