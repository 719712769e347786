-- Asks `match` and `cost` once for each pair of values on the board, and packs the answers.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"
local options = require "gridpuzzle.base.options"

local answers = {}

local VALUES = 256
local COST_BYTES = string.packsize "d"

local verdict = options.expect(
  "true or false",
  function(value) return value == nil or type(value) == "boolean" end
)

local price = options.expect(
  ("a number from 0 to %d"):format(limits.tiles_cost),
  function(value) return options.amount(value) and value <= limits.tiles_cost end
)

---@param given gridpuzzle.TilesOptions
---@param name "match"|"cost"
---@param check gridpuzzle.Check
---@param from integer
---@param to integer
---@return any
local function ask(given, name, check, from, to)
  local answer = given[name](from, to)
  if not check(answer) then
    options.argument(("%s(%d, %d)"):format(name, from, to), "the answer", answer, check)
  end
  return answer
end

---@param given gridpuzzle.TilesOptions
---@param from integer
---@param values integer[]
---@return string matches
---@return string costs
local function ask_row(given, from, values)
  local matches, costs = {}, {}
  for index = 1, VALUES do
    matches[index], costs[index] = 0, 0
  end
  for _, to in ipairs(values) do
    local is_match = from == to
    if given.match then is_match = ask(given, "match", verdict, from, to) end
    if is_match then
      matches[to + 1] = 1
      costs[to + 1] = given.cost and ask(given, "cost", price, from, to) or 0
    end
  end
  return string.char(table.unpack(matches)), ("d"):rep(VALUES):pack(table.unpack(costs))
end

---@param board gridpuzzle.TilesBoard
---@param given gridpuzzle.TilesOptions
---@return string matches
---@return string? costs
function answers.ask(board, given)
  local values = { core.distinct_bytes(board.halves):byte(1, -1) }
  local no_matches, no_costs = ("\0"):rep(VALUES), ("\0"):rep(VALUES * COST_BYTES)
  local matches, costs = {}, {}
  for index = 1, VALUES do
    matches[index], costs[index] = no_matches, no_costs
  end
  for _, from in ipairs(values) do
    matches[from + 1], costs[from + 1] = ask_row(given, from, values)
  end
  return table.concat(matches), given.cost and table.concat(costs)
end

---The price of stepping from one half to another, or nil if they do not match.
---@param solver gridpuzzle.TilesSolver
---@param from integer
---@param to integer
---@return number?
function answers.price(solver, from, to)
  if not solver.matches then return from == to and 0 or nil end
  local pair = from * VALUES + to
  if solver.matches:byte(pair + 1) == 0 then return nil end
  return solver.costs and string.unpack("d", solver.costs, pair * COST_BYTES + 1) or 0
end

return answers
