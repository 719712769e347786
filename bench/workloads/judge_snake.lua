-- A game from text in which the snake sweeps its board row by row. Work is counted in seconds.
local gp = require "gridpuzzle"
local new_random = require "gridpuzzle.base.random"
local reference = require "spec.reference.snake"

---@param solve function
---@return bench.Side
local function side(solve)
  return function(text)
    local result = assert(solve(text))
    return ("%d %s %d"):format(result.time, result.cause, result.length), result.time
  end
end

---@type bench.Workload
return {
  target = 30,
  input = function(scale)
    local size, random = math.floor(2000 * scale ^ 0.5), new_random(1)
    local lines = { size, size - 1 } ---@type any[]
    for row = 2, size do
      lines[#lines + 1] = row .. " " .. random(size)
    end
    lines[#lines + 1] = 2 * (size - 1)
    for row = 1, size - 1 do
      local turn = row % 2 == 1 and "D" or "L"
      lines[#lines + 1] = ("%d %s\n%d %s"):format(row * size - 1, turn, row * size, turn)
    end
    return table.concat(lines, "\n") .. "\n"
  end,
  ours = side(gp.solve_snake),
  baseline = side(reference.solve),
}
