-- What a cell rule may return, and its one normal form.
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---@alias gridpuzzle.Action "pass"|"block"|"stop"|"teleport"|"remove"|"lose"|"refuse"

---@class gridpuzzle.EffectTable
---@field [1]? gridpuzzle.Action "pass" unless given.
---@field turn? gridpuzzle.Heading
---@field teleport? string Go to the cell of this character.
---@field set? string|string[] Flags of the level.
---@field clear? string|string[]
---@field mark? string|string[] Flags of this cell.
---@field unmark? string|string[]
---@field add? table<string, integer> To counters.
---@field reason? string What "lose" or "refuse" tells the player.

---@alias gridpuzzle.Effect gridpuzzle.Action|gridpuzzle.EffectTable

---@class gridpuzzle.Write
---@field own boolean
---@field name string
---@field adds boolean
---@field amount integer

---@class gridpuzzle.Leaf
---@field action gridpuzzle.Action|"turn"|"fail"
---@field argument? string A heading, or a character to teleport to.
---@field writes gridpuzzle.Write[]
---@field reason? string

local effect = {}

local ACTION = options.one_of("pass", "block", "stop", "teleport", "remove", "lose", "refuse")
local NAMES = options.typed("string", "table")
local FIELDS = {
  ACTION,
  turn = options.one_of(table.unpack(headings.ALL)),
  teleport = options.character,
  set = NAMES,
  clear = NAMES,
  mark = NAMES,
  unmark = NAMES,
  add = options.typed "table",
  reason = options.typed "string",
}
local FLAG_FIELDS = {
  { name = "clear", own = false, amount = 0 },
  { name = "set", own = false, amount = 1 },
  { name = "unmark", own = true, amount = 0 },
  { name = "mark", own = true, amount = 1 },
}
local AMOUNT = options.integer(-255, 255)

---@param given gridpuzzle.EffectTable
---@param counters table<string, integer>
---@return gridpuzzle.Write[]?
---@return string? nonsense
local function writes_of(given, counters)
  local writes = {}
  for _, field in ipairs(FLAG_FIELDS) do
    local names = given[field.name]
    for _, name in ipairs(type(names) == "table" and names or { names }) do
      if type(name) ~= "string" then
        return nil, ("a table whose %s has a name that is no string"):format(field.name)
      end
      writes[#writes + 1] = { own = field.own, name = name, adds = false, amount = field.amount }
    end
  end
  for name, amount in pairs(given.add or {}) do
    if not counters[name] then
      return nil, ("a table that adds to %s, which `counters` lacks"):format(quote(name))
    end
    local is_good, expected = AMOUNT(amount)
    if not is_good then return nil, "an amount to add that is not " .. expected end
  end
  for _, name in ipairs(options.sorted_keys(given.add or {})) do
    local amount = math.tointeger(given.add[name])
    writes[#writes + 1] = { own = false, name = name, adds = true, amount = amount }
  end
  return writes
end

---@param given table
---@return string? nonsense
local function check_fields(given)
  for name, value in pairs(given) do
    if not FIELDS[name] then
      local known = "turn, teleport, set, clear, mark, unmark, add, reason"
      return ("a table with the field %s (known: %s)"):format(quote(name), known)
    end
    local is_good, expected = FIELDS[name](value)
    if not is_good then
      return ("%s%s, not %s"):format(
        name == 1 and "" or ("a table whose %s is "):format(name),
        quote(value),
        expected
      )
    end
  end
  local actions = (given[1] and 1 or 0) + (given.turn and 1 or 0) + (given.teleport and 1 or 0)
  if actions > 1 then return "a table with two actions" end
end

---@param given any
---@param char? string The cell's character; none for the edge.
---@param counters table<string, integer>
---@return gridpuzzle.Leaf?
---@return string? nonsense
function effect.read(given, char, counters)
  if type(given) ~= "table" then
    local is_good, expected = ACTION(given)
    if not is_good then return nil, ("%s, not %s, or a table"):format(quote(given), expected) end
    given = { given }
  end
  local nonsense = check_fields(given)
  if nonsense then return nil, nonsense end
  local action = given[1] or "pass" ---@type string
  local argument
  if given.turn then
    action = "turn"
    argument = given.turn
  elseif given.teleport or action == "teleport" then
    action = "teleport"
    argument = given.teleport or char
  end
  local off_board = action == "pass" or action == "stop" or action == "turn" or action == "teleport"
  if not char and (off_board or given.mark or given.unmark) then
    return nil, 'what needs a cell; an edge can only "block", "remove", "lose" or "refuse"'
  end
  local writes, cause = writes_of(given, counters)
  if not writes then return nil, cause end
  return { action = action, argument = argument, writes = writes, reason = given.reason }
end

---A cell rule's name in messages.
---@param side "cells"|"leave"
---@param char? string None for the edge.
---@return string
function effect.title(side, char) return char and ("%s[%s]"):format(side, quote(char)) or "edge" end

return effect
