-- What a rule's functions can reach besides their state: upvalues, the globals that they name, the
-- level, and the tables in those. A snapshot tells what has changed since, and can put it back.
local bytecode = require "gridpuzzle.engine.audit.bytecode"
local core = require "gridpuzzle.core"
local options = require "gridpuzzle.base.options"

local next = next
local rawequal = rawequal
local rawget = rawget
local type = type

-- Larger tables are nearly always memos, and copying them for each search would be felt.
local MOST_IN_A_TABLE = 1024
local MOST_IN_ALL = 8192

---An entry of a table, or an upvalue of a function.
---@class gridpuzzle.OuterVariable
---@field owner table|function
---@field key any
---@field name string How the rules reach it, such as "the global seen".

---@class gridpuzzle.OldValue: gridpuzzle.OuterVariable
---@field value any One that it once had.

---@class gridpuzzle.Snapshot
---@field package is_partial boolean Whether a table was found too large to follow.
---@field package variables gridpuzzle.OuterVariable[]
---@field package values any[] Of the variables.
---@field package tables table[]
---@field package entries any[] The keys and values of all the tables in turn, as `next` gave them.
---@field package ends integer[] Where each table's entries end.
---@field package names table<any, string> The variable through which each table is reached.
local Snapshot = {}
Snapshot.__index = Snapshot

local snapshot = {}

local IS_FOLLOWED = { table = true, ["function"] = true }
local IGNORED = {}
for name in ("_G coroutine debug gridpuzzle io math os package string table utf8"):gmatch "%S+" do
  IGNORED[package.loaded[name] or IGNORED] = true
end

---The library's own objects may rest on C, which would not go back with them.
---@param value table
---@return boolean
local function is_ours(value)
  local class = getmetatable(value)
  local name = type(class) == "table" and rawget(class, "__name")
  return type(name) == "string" and name:find "^gridpuzzle%." ~= nil and not name:find "Level$"
end

---@param owner table|function
---@param key any
---@return any
local function read(owner, key)
  if type(owner) == "table" then return rawget(owner, key) end
  return (core.upvalue(owner, key))
end

---@param variable gridpuzzle.OuterVariable
---@return any
function snapshot.read(variable) return read(variable.owner, variable.key) end

---@param a any
---@param b any
---@return boolean
local function is_same(a, b) return rawequal(a, b) or a ~= a and b ~= b end

local variables_of = setmetatable({}, { __mode = "k" })

---@param rule function
---@return gridpuzzle.OuterVariable[]
local function list_variables(rule)
  local globals
  local list = {}
  for index = 1, math.maxinteger do
    local value, name = core.upvalue(rule, index)
    if not name then break end
    if name == "_ENV" or rawequal(value, _G) then
      globals = value
    else
      list[#list + 1] = { owner = rule, key = index, name = "the variable " .. name }
    end
  end
  if type(globals) == "table" then
    for _, name in ipairs(bytecode.names(rule)) do
      list[#list + 1] = { owner = globals, key = name, name = "the global " .. name }
    end
  end
  variables_of[rule] = list
  return list
end

---Every search takes one, so it makes no table for each that it copies.
---@param groups table<any, table<any, function>> Lists or maps of functions.
---@param ... any What the functions get as their level.
---@return gridpuzzle.Snapshot
function snapshot.take(groups, ...)
  local variables = {}
  local values = {}
  local tables = {}
  local entries = {}
  local ends = {}
  local names = {}
  local self = {
    variables = variables,
    values = values,
    tables = tables,
    entries = entries,
    ends = ends,
    names = names,
    is_partial = false,
  }
  local queue = {}
  local last = 0
  local function reach(value, name)
    if IS_FOLLOWED[type(value)] and not names[value] and not IGNORED[value] then
      queue[#queue + 1] = value
      names[value] = name
    end
  end
  local function add_table(original)
    local first = last
    local name = names[original]
    for key, value in next, original do
      if last - first == 2 * MOST_IN_A_TABLE then
        self.is_partial = true
        return
      end
      entries[last + 1] = key
      entries[last + 2] = value
      last = last + 2
      if IS_FOLLOWED[type(value)] then reach(value, name) end
    end
    tables[#tables + 1] = original
    ends[#tables] = last
  end
  for _, level in ipairs { ... } do
    reach(level, "the level")
  end
  for _, functions in pairs(groups) do
    for _, rule in pairs(functions) do
      if type(rule) == "function" then reach(rule, "") end
    end
  end
  local work = 0
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      for _, variable in ipairs(variables_of[value] or list_variables(value)) do
        local held = read(variable.owner, variable.key)
        variables[#variables + 1] = variable
        values[#variables] = held
        if held then reach(held, variable.name) end
      end
    elseif not is_ours(value) then
      local first = last
      add_table(value)
      work = work + (last - first) // 2
      last = ends[#tables] or 0
    end
    if work + #variables >= MOST_IN_ALL then break end
  end
  return setmetatable(self, Snapshot)
end

---@param original table
---@param entries any[]
---@param first integer Its entries come after this one.
---@param last integer
---@return boolean
local function is_untouched(original, entries, first, last)
  for key, value in next, original do
    if first == last or not rawequal(key, entries[first + 1]) then return false end
    if not rawequal(value, entries[first + 2]) then return false end
    first = first + 2
  end
  return first == last
end

---@package
---@param index integer
---@param changes gridpuzzle.OldValue[]
function Snapshot:add_changes_of_table(index, changes)
  local original = self.tables[index]
  local copy = {}
  local keys = {}
  for at = (self.ends[index - 1] or 0) + 1, self.ends[index], 2 do
    local key = self.entries[at]
    copy[key] = self.entries[at + 1]
    keys[key] = true
  end
  local count = 0
  for key in next, original do
    keys[key] = true
    count = count + 1
    if count > MOST_IN_A_TABLE then
      self.is_partial = true
      return
    end
  end
  for key in next, keys do
    if not is_same(copy[key], rawget(original, key)) then
      local name = self.names[original]
      changes[#changes + 1] = { owner = original, key = key, value = copy[key], name = name }
    end
  end
end

---The slots that have changed, with their old values.
---@return gridpuzzle.OldValue[]
function Snapshot:changes()
  local values = self.values
  local ends = self.ends
  local changes = {}
  for index, variable in ipairs(self.variables) do
    local owner, key = variable.owner, variable.key
    local value = values[index]
    if not is_same(value, read(owner, key)) then
      changes[#changes + 1] = { owner = owner, key = key, value = value, name = variable.name }
    end
  end
  for index, original in ipairs(self.tables) do
    if not is_untouched(original, self.entries, ends[index - 1] or 0, ends[index]) then
      self:add_changes_of_table(index, changes)
    end
  end
  return changes
end

---As `changes`, but for numbers that may count the entries of a table too large to go back too.
---@return gridpuzzle.OldValue[]
function Snapshot:rewindable_changes()
  local changes = {}
  for _, slot in ipairs(self:changes()) do
    if not (self.is_partial and math.type(slot.value)) then table.insert(changes, slot) end
  end
  return changes
end

---Gives each slot its value again.
---@param slots { owner: table|function, key: any, value: any }[]
function snapshot.write(slots)
  for _, slot in ipairs(slots) do
    local set = type(slot.owner) == "table" and rawset or core.set_upvalue
    set(slot.owner --[[@as any]], slot.key, slot.value)
  end
end

---Puts back all that has changed.
function Snapshot:restore() snapshot.write(self:changes()) end

---Whether any of the functions has an upvalue, a global or a field of this name.
---@param word string
---@return boolean
function Snapshot:mentions(word)
  for _, variable in ipairs(self.variables) do
    if variable.name:match "%S*$" == word then return true end
  end
  return false
end

---Has `restore` cover these slots, even if they lie beyond the snapshot's reach.
---@param slots gridpuzzle.OldValue[]
---@return gridpuzzle.Snapshot
function Snapshot:including(slots)
  for _, slot in ipairs(slots) do
    self.variables[#self.variables + 1] = slot
    self.values[#self.variables] = read(slot.owner, slot.key)
  end
  return self
end

---The variables behind some changes, in order: "the global keys, the level".
---@param changes gridpuzzle.OldValue[]
---@return string
function snapshot.names(changes)
  local names = {}
  for _, slot in ipairs(changes) do
    names[slot.name] = true
  end
  return table.concat(options.sorted_keys(names), ", ")
end

return snapshot
