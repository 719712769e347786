-- Random numbers (splitmix64) that a seed repeats on every machine and version of Lua.
local options = require "gridpuzzle.base.options"

---Called as `math.random` is: `random()` for [0, 1), `random(m)` for 1..m, `random(m, n)`.
---@alias gridpuzzle.Random fun(low?: integer, high?: integer): any

---@param bits integer
---@return integer
local function scramble(bits)
  bits = (bits ~ bits >> 30) * 0xBF58476D1CE4E5B9
  bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
  return bits ~ bits >> 31
end

---@param seed integer
---@param stream? integer Each has a sequence of its own.
---@return gridpuzzle.Random
return function(seed, stream)
  local state = stream and scramble(scramble(seed) + stream) or seed
  return function(low, high)
    state = state + 0x9E3779B97F4A7C15
    local bits = scramble(state)
    if not low then return (bits >> 11) * 0x1p-53 end
    if not high then
      low, high = 1, low
    end
    if low > high then options.misuse "random: the interval is empty" end
    return math.tointeger(low) + (bits >> 1) % (math.tointeger(high - low) + 1)
  end
end
