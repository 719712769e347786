-- Seeded boards for the workloads, and a way to solve a pack of them.
local gp = require "gridpuzzle"
local new_random = require "gridpuzzle.base.random"

local boards = {}

---A square of floor with `things` scattered on it. More things leave the first where they were.
---@param seed integer
---@param side integer
---@param things string
---@return string[] rows
function boards.scatter(seed, side, things)
  local random, cells, rows = new_random(seed), {}, {}
  for thing in things:gmatch "." do
    local at = random(side * side)
    while cells[at] do
      at = random(side * side)
    end
    cells[at] = thing
  end
  for at = 1, side * side do
    local row = (at - 1) // side + 1
    rows[row] = (rows[row] or "") .. (cells[at] or ".")
  end
  return rows
end

---Ten by ten with its border, in the judge's form.
---@param seed integer
---@return string
function boards.marbles(seed)
  local inner = table.concat(boards.scatter(seed, 8, "RBO" .. ("#"):rep(14)), "#\n#")
  return ("10 10\n##########\n#%s#\n##########\n"):format(inner)
end

---Twenty by twenty, with six marbles.
---@param seeds integer[]
---@param gadgets? string
---@return string pack
function boards.tilt(seeds, gadgets)
  local pictures = {}
  for index, seed in ipairs(seeds) do
    local things = "GGGBBBO" .. ("#"):rep(80) .. (gadgets or "")
    pictures[index] = table.concat(boards.scatter(seed, 20, things), "\n")
  end
  return table.concat(pictures, "\n\n") .. "\n"
end

---A tilt board with no hole, whose search outlasts any benchmark.
---@param gadgets? string
---@return string
function boards.vast(gadgets)
  local things = "GGGBBB" .. ("#"):rep(110) .. (gadgets or "")
  return table.concat(boards.scatter(1, 22, things), "\n")
end

---@param rules gridpuzzle.Rules
---@param pack string
---@param solve? fun(puzzle: gridpuzzle.Puzzle): gridpuzzle.Result
---@return string lengths
---@return integer states
---@return integer stored The states of the largest search.
function boards.solve_all(rules, pack, solve)
  local lengths, states, stored = {}, 0, 0
  for index, level in ipairs(assert(gp.parse_pack(pack))) do
    local puzzle = assert(rules:load(level))
    local result = (solve or puzzle.solve)(puzzle)
    assert(result.status ~= "limit", "a search hit a limit")
    lengths[index], states = result.length or -1, states + result.states
    stored = math.max(stored, result.states)
  end
  return table.concat(lengths, " "), states, stored
end

---Searches a level too large to finish, until it has stored so many positions. Its work is those
---that it has played on, which are a growing share: all before the parents of the last few.
---@param rules gridpuzzle.Rules
---@param level string
---@param states integer
---@return string limit
---@return integer work
---@return integer stored
function boards.explore(rules, level, states)
  local game = require("gridpuzzle.engine.puzzle").open("bench", assert(rules:load(level)))
  local driver = assert(game:drive(game.start, { max_states = states }))
  repeat
    driver:advance(1)
  until driver.handle:status() ~= "running"
  assert(driver.handle:status() == "states", "the level is too small")
  local played = states
  for id = states - states // 100, states, states // 10000 do
    played = math.min(played, driver.handle:parent(id) --[[@as integer]])
  end
  return "states", played, states
end

return boards
