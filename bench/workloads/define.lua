-- The 8-puzzle's longest solution through `gp.define`, against a Lua search on the same functions.
local boards = require "bench.boards"
local gp = require "gridpuzzle"

---A state is the picture as one string. A move swaps two of its characters, cut out by one call.
---@param rows integer
---@param cols integer
---@return gridpuzzle.DefinedRules
local function sliding(rows, cols)
  local cells, moves, cuts = rows * cols, {}, {}
  local goal = ("123456789AB"):sub(1, cells - 1) .. "0"
  for at = 1, cells do
    moves[at] = {}
  end
  for first = 1, cells do
    for _, second in ipairs { first % cols > 0 and first + 1 or cells + 1, first + cols } do
      if second <= cells then
        local move = first .. "-" .. second
        cuts[move] = ("c%dc1c%dc1c%d"):format(first - 1, second - first - 1, cells - second)
        table.insert(moves[first], move)
        table.insert(moves[second], move)
      end
    end
  end
  local find, unpack = string.find, string.unpack
  return {
    start = function(level) return table.concat(level.rows) end,
    moves = function(state) return moves[find(state, "0", 1, true)] end,
    apply = function(state, move)
      local head, first, middle, second, tail = unpack(cuts[move], state)
      return head .. second .. middle .. first .. tail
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
