-- What the workloads of `gp.grid` share.
local boards = require "bench.boards"
local new_random = require "gridpuzzle.base.random"

local grids = {}

---Drops lettered rectangles at random on a picture, as long as they fit and leave `room` cells
---free. The first letter is B.
---@param seed integer
---@param picture string With a line end after each row.
---@param shapes { [1]: integer, [2]: integer }[] Rows and columns.
---@param room integer
---@return string
function grids.fill(seed, picture, shapes, room)
  local random, letter, stride = new_random(seed), ("B"):byte(), picture:find "\n"
  for _ = 1, 20 * #picture do
    local at, shape, changed = random(#picture), shapes[random(#shapes)], picture
    local rows, cols, fits = shape[1], shape[2], true
    for first = at, at + (rows - 1) * stride, stride do
      fits = fits and picture:sub(first, first + cols - 1) == ("."):rep(cols)
      changed = changed:sub(1, first - 1)
        .. string.char(letter):rep(cols)
        .. changed:sub(first + cols)
    end
    if fits and select(2, changed:gsub("%.", "")) >= room then
      picture, letter = changed, letter + 1
    end
  end
  return picture
end

---@param seeds string Numbers, with spaces between them.
---@param draw fun(seed: integer): string
---@return fun(): string input
function grids.pack(seeds, draw)
  return function()
    local pictures = {}
    for seed in seeds:gmatch "%d+" do
      pictures[#pictures + 1] = draw(tonumber(seed) --[[@as integer]])
    end
    return table.concat(pictures, "\n\n") .. "\n"
  end
end

---A side that searches one level until it ends or meets a limit.
---@param rules gridpuzzle.Rules
---@param level string
---@param limits gridpuzzle.SearchOptions
---@return string|integer|nil answer The length, or the limit.
---@return integer work
---@return integer stored
function grids.run_to(rules, level, limits)
  local result = assert(rules:solve(level, limits))
  return result.length or result.limit, result.states, result.states
end

---Completes a workload that solves a pack, and grows by searching a level too large to finish.
---@param rules gridpuzzle.Rules
---@param vast string That level.
---@param states integer How many of its states make the smaller size.
---@param workload table
---@return bench.Workload
function grids.workload(rules, vast, states, workload)
  workload.rounds = 2
  workload.ours = workload.ours or function(pack) return boards.solve_all(rules, pack) end
  workload.grown = function(scale) return boards.explore(rules, vast, states * scale) end
  return workload
end

return grids
