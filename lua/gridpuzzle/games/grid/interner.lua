-- Numbers the calls, results, names and reasons that the trees hold, for the core. They last as
-- long as the trees do.
local constants = require("gridpuzzle.core").constants

local select = select
local type = type
local WIN = constants.WIN_CALL
local MOVE = constants.MOVE_CALL
local TUPLE = {} -- the key of the tuple that ends at a node of a trie
local TUPLE_BYTES = 400

---A rule and its arguments, or the results of one. The core knows it by its number.
---@class gridpuzzle.Tuple
---@field id integer
---@field n integer
---@field rule? gridpuzzle.Rule
---@field runs? integer
---@field is_counted? boolean Its memory has been held against the limits.

---@class gridpuzzle.Interner
---@field rules table<string, gridpuzzle.Rule>
---@field values gridpuzzle.Values
---@field calls table<integer, gridpuzzle.Tuple>
---@field results table<integer, gridpuzzle.Tuple>
---@field tries table<any, table> Finds tuples, by their rule or "results" and then by each item.
---@field texts table<string|integer, any> Names and reasons by number, and the reverse.
---@field move_names table<string, string>
---@field leaves table<string, { result: integer, name: integer }> For choosing each word.
---@field bytes integer About how much those take.
---@field result_count integer
local Interner = {}
Interner.__index = Interner

---@param rules table<string, gridpuzzle.Rule>
---@param values gridpuzzle.Values
---@return gridpuzzle.Interner
function Interner.new(rules, values)
  local nothing = { id = 0, n = 0 }
  return setmetatable({
    rules = rules,
    values = values,
    calls = {
      [WIN] = { id = WIN, n = 0, rule = rules.win, runs = 0 },
      [MOVE] = { id = MOVE, n = 0, rule = rules.move, runs = 0 },
    },
    results = { [0] = nothing },
    result_count = 0,
    tries = { results = { [TUPLE] = nothing } },
    texts = { [""] = 0, [0] = "" },
    move_names = {},
    leaves = {},
    bytes = 0,
  }, Interner)
end

---@param text string
---@return integer
function Interner:text_id(text)
  local texts = self.texts
  local id = texts[text]
  if id then return id end
  id = #texts + 1
  self.bytes = self.bytes + #text + TUPLE_BYTES // 4
  texts[id] = text
  texts[text] = id
  return id
end

---@param root any
---@param ... any
---@return gridpuzzle.Tuple
function Interner:tuple(root, ...)
  local node = self.tries[root]
  local values = self.values
  local count = select("#", ...)
  if not node then
    node = {}
    self.tries[root] = node
  end
  for index = 1, count do
    local item = select(index, ...)
    -- Floats would be mistaken for integers; all else that is there is its own key.
    local child = type(item) ~= "number" and node[item] ---@type any
    if not child then
      local key = values:key(item)
      child = node[key] or {}
      node[key] = child
    end
    node = child
  end
  if node[TUPLE] then return node[TUPLE] end
  local tuple = { n = count }
  for index = 1, count do
    tuple[index] = values:datum(values:key((select(index, ...))))
  end
  if root == "results" then
    self.result_count = self.result_count + 1
    tuple.id = 2 * self.result_count + (... and 1 or 0)
    self.results[tuple.id] = tuple
  else
    tuple.id = #self.calls + 1
    tuple.rule = root
    tuple.runs = 0
    self.calls[tuple.id] = tuple
  end
  node[TUPLE] = tuple
  self.bytes = self.bytes + TUPLE_BYTES
  return tuple
end

---The rule that Lua has run most.
---@return gridpuzzle.Rule
function Interner:costliest()
  local totals = {}
  local most = self.rules.move
  for id = 0, #self.calls do
    local call = self.calls[id]
    totals[call.rule] = (totals[call.rule] or 0) + call.runs
    if totals[call.rule] >= (totals[most] or 0) then
      most = call.rule --[[@as gridpuzzle.Rule]]
    end
  end
  return most
end

---A move's name, from the numbers of its parts. Each part begins with ":", or "\1" for a number;
---"\0" discards those before it.
---@param numbers string
---@return string
function Interner:move_name(numbers)
  if self.move_names[numbers] then return self.move_names[numbers] end
  local name = numbers:gsub("....", function(number) return self.texts[("=I4"):unpack(number)] end)
  name = name:match "^.*\0(.*)$" or name
  name = name:gsub("(%a)\1", "%1"):gsub("\1", ":"):sub(2)
  self.move_names[numbers] = name == "" and "move" or name
  self.bytes = self.bytes + TUPLE_BYTES // 4
  return self.move_names[numbers]
end

return Interner
