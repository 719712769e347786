-- Small changes to a layout, under any rules. Where its source offers no way to vary a layout, it
-- is made again from the same random numbers but one. That works for any `random_level` function,
-- and stays among the levels that the function can make.
local level_key = require("gridpuzzle.input.level").key

---@class gridpuzzle.Variation
---@field layout string|gridpuzzle.Level
---@field key string Equal for equal layouts.
---@field vary? gridpuzzle.Vary
---@field draws? any[] The random numbers that made it.

local variation = {}

local MOST_REDRAWS = 30

---@param layout any
---@param vary? gridpuzzle.Vary
---@param draws? any[]
---@return gridpuzzle.Variation
local function new(layout, vary, draws)
  -- A user's function may return text, or something that loading will refuse.
  local is_level, key = pcall(level_key, layout)
  if not is_level then key = tostring(layout):gsub("\n$", "") end
  return { layout = layout, key = key, vary = vary, draws = draws }
end

---Whether `random(low, high)` could have given this number.
---@param number any
---@param low? integer
---@param high? integer
---@return boolean
local function fits(number, low, high)
  if not low then return math.type(number) == "float" end
  if math.type(number) ~= "integer" then return false end
  if not high then return 1 <= number and number <= low end
  return low <= number and number <= high
end

---A new layout, from these random numbers wherever they fit what is asked for.
---@param generator gridpuzzle.Generator
---@param draws any[]
---@return gridpuzzle.Variation
function variation.draw(generator, draws)
  local used = {}
  local layout, vary = generator:fresh(function(low, high)
    local old = draws[#used + 1]
    used[#used + 1] = fits(old, low, high) and old or generator.random(low, high)
    return used[#used]
  end)
  return new(layout, vary, used)
end

---@param generator gridpuzzle.Generator
---@param of gridpuzzle.Variation
---@param level gridpuzzle.LoadedLevel Its layout, with the start perhaps moved.
---@return gridpuzzle.Variation
function variation.vary(generator, of, level)
  if of.vary then return new(of.vary(generator.random, level) or level, of.vary) end
  local draws = table.move(of.draws, 1, #of.draws, 1, {})
  local varied = of
  for _ = 1, MOST_REDRAWS do
    draws[generator.random(math.max(#draws, 1))] = false
    varied = variation.draw(generator, draws)
    if varied.key ~= of.key then break end
  end
  return varied
end

return variation
