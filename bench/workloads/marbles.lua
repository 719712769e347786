-- `solve_marbles` from text, on boards whose ten tilts reach many positions. Work is in boards.
local boards = require "bench.boards"
local gp = require "gridpuzzle"
local new_random = require "gridpuzzle.base.random"

local BOARDS, SWAPS, PASSES = 200, 400, 50

---Swaps cells of a random board for as long as that lets ten tilts reach more positions.
---@param seed integer
---@return string
local function hard_board(seed)
  local random, best, most = new_random(seed, 1), boards.marbles(seed), 0
  local function inner_cell() return #"10 10\n" + 11 * random(8) + random(2, 9) end
  for _ = 1, SWAPS do
    local bytes, a, b = { best:byte(1, -1) }, inner_cell(), inner_cell()
    bytes[a], bytes[b] = bytes[b], bytes[a]
    local text = string.char(table.unpack(bytes))
    local states = assert(gp.solve_marbles(text)).states
    if states >= most then
      best, most = text, states
    end
  end
  return best
end

---@type bench.Workload
return {
  rounds = 5,
  input = function(scale)
    local texts = {}
    for seed = 1, BOARDS * scale do
      texts[seed] = hard_board(seed)
    end
    return table.concat(texts)
  end,
  ours = function(input)
    local texts, lengths = {}, {}
    for text in input:gmatch "%d+ %d+%D+" do
      texts[#texts + 1] = text
    end
    for _ = 1, PASSES do
      for index, text in ipairs(texts) do
        lengths[index] = assert(gp.solve_marbles(text)).length or -1
      end
    end
    return table.concat(lengths, " "), PASSES * #texts
  end,
  baseline = "marbles",
}
