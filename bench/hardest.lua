-- The longest level that `--hardest` finds in twenty seconds. Each is solved afresh to confirm it.
local gp = require "gridpuzzle"

local SECONDS = 20
local ORDERS = {
  { rules = "rush_hour", size = { 6, 6 }, target = 35 },
  { rules = "marbles", size = { 10, 10 }, target = 65 },
}

---@param given? string The seed.
return function(given)
  local seed = math.tointeger(tonumber(given or 1))
  print(("\nhardest in %d s, seed %d   moves  target   layouts"):format(SECONDS, seed))
  for _, order in ipairs(ORDERS) do
    local rules = gp.rules(order.rules)
    local made = assert(
      gp.generate(rules, { size = order.size, hardest = true, max_seconds = SECONDS, seed = seed })
    )
    local length = assert(rules:solve(made.levels[1])).length
    local name = ("%s %dx%d"):format(order.rules, table.unpack(order.size))
    print(
      ("%-24s %6d %7d %9d  %s"):format(
        name,
        length,
        order.target,
        made.tries,
        length < order.target and "short" or ""
      )
    )
    io.stdout:flush()
  end
end
