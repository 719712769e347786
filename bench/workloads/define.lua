-- The 8-puzzle's longest solution through `gp.define`, against a Lua search on the same functions.
local boards = require "bench.boards"
local gp = require "gridpuzzle"

---A state is the picture as one string, and a move is the name of the gap's new place.
---@param rows integer
---@param cols integer
---@return gridpuzzle.DefinedRules
local function sliding(rows, cols)
  local goal, moves, places = ("123456789AB"):sub(1, rows * cols - 1) .. "0", {}, {}
  for at = 1, rows * cols do
    moves[at], places[tostring(at)] = {}, at
    for _, to in ipairs { at - cols, at % cols ~= 1 and at - 1 or 0, at % cols ~= 0 and at + 1 or 0, at + cols } do
      if to >= 1 and to <= rows * cols then table.insert(moves[at], tostring(to)) end
    end
  end
  local find, sub = string.find, string.sub
  return {
    start = function(level) return table.concat(level.rows) end,
    moves = function(state) return moves[find(state, "0", 1, true)] end,
    apply = function(state, move)
      local a, b = find(state, "0", 1, true), places[move]
      if a > b then
        a, b = b, a
      end
      return sub(state, 1, a - 1) .. sub(state, b, b) .. sub(state, a + 1, b - 1) .. sub(state, a, a) .. sub(state, b + 1)
    end,
    won = function(state) return state == goal end,
  }
end

---@param rules table
---@param start string
---@return integer length
---@return integer states
local function search(rules, start)
  local moves_of, apply, won = rules.moves, rules.apply, rules.won
  local queue, parents, count = { start }, { [start] = false }, 1
  for _, state in ipairs(queue) do
    local moves = moves_of(state)
    for index = 1, #moves do
      local reached = apply(state, moves[index])
      if parents[reached] == nil then
        count = count + 1
        queue[count], parents[reached] = reached, state
        if won(reached) then
          local length = 0
          while parents[reached] do
            length, reached = length + 1, parents[reached]
          end
          return length, count
        end
      end
    end
  end
  return -1, count
end

---@type bench.Workload
return {
  target = 1.5,
  rounds = 5,
  input = function() return "867\n254\n301\n" end,
  ours = function(level) return boards.solve_all(gp.define(sliding(3, 3)), level) end,
  baseline = function(level) return search(sliding(3, 3), (level:gsub("%s", ""))) end,
  grown = function(scale)
    return boards.explore(gp.define(sliding(3, 4)), "BA98\n7654\n3210", 181440 * scale)
  end,
}
