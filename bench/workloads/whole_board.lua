-- 2048 without chance, where every move reads every cell: as one function under `gp.grid`, whose
-- records never pay, against the same under `gp.define`. A cell holds its tile's logarithm,
-- and 128 wins.
local gp = require "gridpuzzle"
local grids = require "bench.grids"

local SIDE, MEMORY = 4, 64 << 20
local HEADINGS = { "L", "R", "U", "D" }
local DOUBLED = {}
for tile = 1, 7 do
  DOUBLED[tostring(tile)] = tostring(tile + 1)
end

-- For each heading, the lines of cells, each from the edge that the tiles slide to.
local LINES = { L = {}, R = {}, U = {}, D = {} }
for line = 1, SIDE do
  local left, right, up, down = {}, {}, {}, {}
  for at = 1, SIDE do
    left[at], up[at] = (line - 1) * SIDE + at, (at - 1) * SIDE + line
    right[SIDE + 1 - at], down[SIDE + 1 - at] = left[at], up[at]
  end
  LINES.L[line], LINES.R[line], LINES.U[line], LINES.D[line] = left, right, up, down
end

---Slides and merges the tiles. A new one then appears on the first free cell.
---@param tiles string[]
---@param heading string
---@return string[]? slid nil if nothing moves.
local function swipe(tiles, heading)
  local slid, moves = {}, false
  for _, line in ipairs(LINES[heading]) do
    local filled, last = 0, nil
    for index, at in ipairs(line) do
      local tile = tiles[at]
      slid[at] = "."
      if tile == last then
        slid[line[filled]], last, moves = DOUBLED[tile], nil, true
      elseif tile ~= "." then
        filled = filled + 1
        slid[line[filled]], last, moves = tile, tile, moves or filled < index
      end
    end
  end
  for at = 1, moves and #slid or 0 do
    if slid[at] == "." then
      slid[at] = "1"
      return slid
    end
  end
end

local on_grid = gp.grid {
  pieces = "12345678",
  move = function(board)
    local heading, cells, tiles = board:choose(HEADINGS), board:cells(), {}
    for at, cell in ipairs(cells) do
      tiles[at] = cell:get()
    end
    local slid = swipe(tiles, heading)
    if not slid then return nil, "nothing moves" end
    for at, cell in ipairs(cells) do
      cell:set(slid[at])
    end
  end,
  win = function(board) return board:has "7" end,
}

local defined = gp.define {
  start = function(level) return table.concat(level.rows) end,
  moves = function() return HEADINGS end,
  apply = function(state, heading)
    local tiles = {}
    for at = 1, #state do
      tiles[at] = state:sub(at, at)
    end
    local slid = swipe(tiles, heading)
    if not slid then return nil, "nothing moves" end
    return table.concat(slid)
  end,
  won = function(state) return state:find("7", 1, true) ~= nil end,
}

---@param rules gridpuzzle.Rules
---@return bench.Side
local function side(rules)
  return function(level) return grids.run_to(rules, level, { max_memory = MEMORY }) end
end

---@type bench.Workload
return {
  target = 0.9,
  max_memory = MEMORY,
  rounds = 2,
  input = function() return "6.1.\n.2.3\n3..5\n.1.." end,
  ours = side(on_grid),
  baseline = side(defined),
  grown = function(scale)
    return grids.run_to(
      on_grid,
      "5.1.\n.2..\n3..4\n.1..",
      { max_states = 50000 * scale, max_memory = MEMORY }
    )
  end,
}
