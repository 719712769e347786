-- The command on the judge's largest wall, where most halves match. Work is counted in tiles.
local new_random = require "gridpuzzle.base.random"

---@param input string
---@return integer
local function count_tiles(input)
  local size = math.tointeger(tonumber(input:match "%d+"))
  return size * size - size // 2
end

---@type bench.Workload
return {
  target = 3,
  rounds = 15,
  input = function(scale)
    local random, lines = new_random(1), { tostring(math.floor(500 * scale ^ 0.5)) }
    local function half(tile) return (tile <= 20 or random() < 0.85) and 1 or 2 end
    for tile = 1, count_tiles(lines[1]) do
      lines[tile + 1] = half(tile) .. " " .. half(tile)
    end
    return table.concat(lines, "\n") .. "\n"
  end,
  work = count_tiles,
  ours = { "answer", "5213" },
  baseline = "tiles",
}
