-- The tools under rules with costs. Costs here are tenths, which the reference counts as integers.
local gp = require "gridpuzzle"
local seeds = require "spec.support.seeds"

local STEPS = { L = { 0, -1 }, R = { 0, 1 }, U = { -1, 0 }, D = { 1, 0 } }
local HEADINGS = { "L", "R", "U", "D" }

-- A walk to any E. Entering a digit costs so many tenths, and an arrow lets one leave only its way.
local function step(rows, row, col, heading)
  local here = rows[row]:sub(col, col)
  if here == ">" and heading ~= "R" or here == "v" and heading ~= "D" then return nil end
  row, col = row + STEPS[heading][1], col + STEPS[heading][2]
  local char = col > 0 and (rows[row] or ""):sub(col, col) or ""
  if char == "" or char == "#" then return nil end
  return row, col, tonumber(char) or 0
end

local RULES = {
  grid = gp.grid {
    pieces = "@",
    floors = "E>v0123456789",
    cost = 0,
    move = function(board)
      local from = board:find "@"
      local to = from:next(board:choose(({ [">"] = { "R" }, v = { "D" } })[from.floor] or HEADINGS))
      if to:is "#" then return nil, "a wall" end
      board:add_cost((tonumber(to.floor) or 0) / 10)
      from:move_to(to)
    end,
    win = function(board) return board:find("@").floor == "E" end,
  },
  define = gp.define {
    start = function(level) return { level:find "@" } end,
    moves = function() return HEADINGS end,
    apply = function(at, move, level)
      local row, col = step(level.rows, at[1], at[2], move)
      return row and { row, col }
    end,
    cost = function(at, move, level) return select(3, step(level.rows, at[1], at[2], move)) / 10 end,
    won = function(at, level) return level:at(at[1], at[2]) == "E" end,
  },
}

local function random_rows()
  local chars = ({ "1123#>v", "00.123#>v", "0.1", "123456789" })[math.random(4)]
  local width = math.random(3, 5)
  local cells = {}
  for index = 1, width * math.random(2, 4) do
    local at = math.random(#chars)
    cells[index] = chars:sub(at, at)
  end
  cells[math.random(2, #cells)] = "E"
  cells[#cells] = "E"
  cells[1] = "@"
  local rows = {}
  for row in table.concat(cells):gmatch(("."):rep(width)) do
    rows[#rows + 1] = row
  end
  return rows
end

-- Every position, with the cost and the moves left, by relaxing each move until nothing changes.
local function reference(rows, puzzle)
  local nodes = { { row = 1, col = 1, state = puzzle.start } }
  local known = { ["1 1"] = nodes[1] }
  for _, node in ipairs(nodes) do
    local is_won = rows[node.row]:sub(node.col, node.col) == "E"
    node.cost = is_won and 0 or math.huge
    node.distance = node.cost
    node.moves = {}
    for _, heading in ipairs(is_won and {} or HEADINGS) do
      local row, col, cost = step(rows, node.row, node.col, heading)
      if row then
        local key = row .. " " .. col
        if not known[key] then
          known[key] = { row = row, col = col, state = puzzle:apply(node.state, heading) }
          table.insert(nodes, known[key])
        end
        table.insert(node.moves, { name = heading, cost = cost, to = known[key] })
      end
    end
  end
  for _ = 1, #nodes do
    for _, node in ipairs(nodes) do
      for _, move in ipairs(node.moves) do
        local cost, distance = move.cost + move.to.cost, move.to.distance + 1
        if cost < node.cost or cost == node.cost and distance < node.distance then
          node.cost, node.distance = cost, distance
        end
      end
    end
  end
  return nodes
end

-- The best solutions as sorted words, and the chance that a random player plays one.
local function solutions_of(node)
  if node.distance == 0 then return { "" }, 1 end
  local words, chance = {}, 0
  for _, move in ipairs(node.moves) do
    local counts = move.cost > 0 or move.to.distance == node.distance - 1
    if counts and move.cost + move.to.cost == node.cost then
      local rests, rest_chance = solutions_of(move.to)
      for _, rest in ipairs(rests) do
        words[#words + 1] = move.name .. rest
      end
      chance = chance + rest_chance / #node.moves
    end
  end
  table.sort(words)
  return words, chance
end

local function check_position(map, node)
  local distance, status = map:moves_left(node.state)
  if status == "limit" then return end
  if node.cost == math.huge then return assert.equal("unsolvable", status) end
  assert.equal(node.distance, distance)
  assert.near(node.cost / 10, map:cost_left(node.state), 1e-9)
  local words = {}
  for moves in map:solutions(node.state) do
    words[#words + 1] = table.concat(moves)
  end
  assert.equal(distance, #words[1])
  assert.equal(words[1]:match "^.", (map:hint(node.state)))
  table.sort(words)
  assert.same(solutions_of(node), words)
end

for kind, rules in pairs(RULES) do
  describe("with costs under gp." .. kind, function()
    it("a map and an analysis agree with a plain reference, whole or cut short", function()
      local tally = seeds(80, function(note)
        local rows = note({ rows = random_rows() }).rows
        local puzzle = assert(rules:load { rows = rows })
        local nodes = reference(rows, puzzle)
        local limits = (
          { {}, { max_states = math.random(#nodes) }, { max_moves = math.random(6) } }
        )[math.random(3)]
        local map <close> = gp.map(puzzle, limits)
        for _, node in ipairs(nodes) do
          check_position(map, node)
        end
        local analysis = gp.analyze(puzzle, limits)
        if nodes[1].cost == math.huge then return assert.is_nil(analysis.moves) end
        if analysis.moves then assert.near(nodes[1].cost / 10, analysis.cost, 1e-9) end
        if not map:moves_left(puzzle.start) then return assert.truthy(map.limit) and "hidden" end
        local words, chance = solutions_of(nodes[1])
        assert.equal(#words, analysis.shortest_solutions)
        assert.equal(nodes[1].distance, analysis.length)
        assert.near(-math.log(chance, 2), analysis.difficulty, 1e-9)
        return map.limit and "proved" or "whole"
      end)
      assert.is_true(tally.hidden > 0 and tally.proved > 0 and tally.whole > 0)
    end)

    it("following the hints of a puzzle wins at the least cost", function()
      seeds(80, function(note)
        local rows = note({ rows = random_rows() }).rows
        local puzzle = assert(rules:load { rows = rows })
        local nodes = reference(rows, puzzle)
        local node, spent = nodes[1], 0
        for _ = 1, #nodes do
          local hint = puzzle:hint(node.state)
          for _, move in ipairs(node.moves) do
            if move.name == hint then
              node, spent = move.to, spent + move.cost
            end
          end
        end
        if nodes[1].cost < math.huge then
          assert.same({ 0, nodes[1].cost }, { node.distance, spent })
        end
      end)
    end)

    it("judges an intended solution by its cost", function()
      local function judged(picture, solution)
        local analysis = gp.analyze(assert(rules:load(picture .. "\nsolution: " .. solution)))
        return ("%s %g %g"):format(analysis.intended, analysis.intended_cost, analysis.cost)
      end
      assert.equal("shortest 0.3 0.3", judged("@9E\n111", "DRRU"))
      assert.equal("longer 0.9 0.3", judged("@9E\n111", "RR"))
      assert.equal("shortest 0.3 0.3", judged("@3E\n111", "DRRU"))
    end)

    it("draws the cheapest moves bold", function()
      local dot = gp.dot(assert(rules:load "@9E\n111"))
      assert.matches('1 %-> %d+ %[label="D, cost 0.1", style=bold%]', dot)
      assert.matches('1 %-> %d+ %[label="R, cost 0.9"%]', dot)
      assert.matches("4 to go, cost 0.3", dot)
    end)

    it("keeps just the walls that the cheapest solutions need", function()
      local function tidied(picture) return gp.tidy(rules, { picture })[1].rows[2] end
      assert.equal("@9.9E", tidied "11111\n@9#9E\n99999")
      assert.equal("@2#3E", tidied "11111\n@2#3E\n99999")
    end)
  end)
end

describe("with costs", function()
  -- Rules over a graph: `tolls[from][to]` is the cost of the move named `to`.
  local function tolled(tolls)
    return assert(gp.define {
      start = function() return "A" end,
      moves = function(at) return require("gridpuzzle.base.options").sorted_keys(tolls[at]) end,
      apply = function(_, move) return move end,
      cost = function(at, move) return tolls[at][move] end,
      won = function(at) return at == "Z" end,
    }:load())
  end

  it("hints do not go round on free moves", function()
    -- From each of A and B, a search first meets the exit that is cheap from the other.
    local puzzle = tolled {
      A = { B = 0, C = 5, E = 1 },
      B = { A = 0, C = 1, E = 5 },
      C = { Z = 1 },
      E = { Z = 1 },
    }
    assert.same({ "E", 2 }, { puzzle:hint "A" })
    assert.same({ "C", 2 }, { puzzle:hint "B" })
  end)

  it("large whole costs that differ by one are not equal", function()
    local analysis = gp.analyze(tolled { A = { B = 1e14, Z = 1e14 + 2 }, B = { Z = 1 } })
    assert.same({ { "B", "Z" }, 1 }, { analysis.moves, analysis.shortest_solutions })
  end)

  it("a sum that no float can hold is no dead end", function()
    local analysis = gp.analyze(tolled { A = { B = 1e308 }, B = { Z = 1e308 } })
    assert.same({ 2, math.huge, 0 }, { analysis.length, analysis.cost, analysis.dead_ends })
  end)

  it("the solutions of an endless puzzle are counted", function()
    local doubling = gp.define {
      start = function() return 1 end,
      moves = function() return { "+1", "*2" } end,
      apply = function(number, move) return move == "+1" and number + 1 or number * 2 end,
      cost = function() return 0.5 end,
      won = function(number) return number == 11 end,
    }
    assert.equal(2, gp.compare(doubling, doubling, { "o" })[1].after.shortest_solutions)
  end)
end)
