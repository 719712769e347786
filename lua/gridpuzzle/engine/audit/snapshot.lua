-- What a rule's functions can reach besides their state: upvalues, the globals that they name, the
-- level, and the tables in those. A snapshot tells what has changed since, and can put it back.
local debugging = require "gridpuzzle.base.debugging"
local bytecode = require "gridpuzzle.engine.audit.bytecode"

local next, rawequal, rawget, type = next, rawequal, rawget, type

-- Larger tables are nearly always memos, and copying them for each search would be felt.
local MOST_IN_A_TABLE, MOST_IN_ALL = 1024, 8192

---An entry of a table or an upvalue of a function, and a value that it once had.
---@class gridpuzzle.Slot
---@field owner table|function
---@field key any
---@field value any
---@field name string The variable through which it is reached, such as "the global seen".

---@class gridpuzzle.Snapshot
---@field is_partial boolean Whether a table was found too large to follow.
---@field package variables gridpuzzle.Slot[]
---@field package tables { original: table, copy: table, name: string }[]
local Snapshot = {}
Snapshot.__index = Snapshot

local snapshot = {}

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
  return (select(2, debugging.getupvalue(owner, key)))
end

---@param a any
---@param b any
---@return boolean
local function is_same(a, b) return rawequal(a, b) or a ~= a and b ~= b end

---@param rule function
---@param add fun(owner: table|function, key: any, name: string)
local function each_variable(rule, add)
  local globals = not debugging.sees_upvalues and _G
  for index = 1, math.maxinteger do
    local name, value = debugging.getupvalue(rule, index)
    if not name then break end
    if name == "_ENV" or rawequal(value, _G) then
      globals = value
    elseif name ~= "" then
      add(rule, index, "the variable " .. name)
    end
  end
  for _, name in ipairs(type(globals) == "table" and bytecode.names(rule) or {}) do
    add(globals --[[@as table]], name, "the global " .. name)
  end
end

---@param functions table<any, function>
---@param ... any What the functions get as their level.
---@return gridpuzzle.Snapshot
function snapshot.take(functions, ...)
  local variables, tables, queue, names, room = {}, {}, {}, {}, MOST_IN_ALL
  local is_partial = false
  local function reach(value, name)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not names[value] and not IGNORED[value] then
      queue[#queue + 1], names[value] = value, name
    end
  end
  local function add_variable(owner, key, name)
    local value = read(owner, key)
    variables[#variables + 1], room =
      { owner = owner, key = key, value = value, name = name }, room - 1
    reach(value, name)
  end
  local function add_table(original)
    local copy, count, name = {}, 0, names[original]
    for key, value in next, original do
      copy[key], count = value, count + 1
      if count > MOST_IN_A_TABLE then break end
      if type(value) == "table" or type(value) == "function" then reach(value, name) end
    end
    room, is_partial = room - count, is_partial or count > MOST_IN_A_TABLE
    if count > MOST_IN_A_TABLE then return end
    tables[#tables + 1] = { original = original, copy = copy, name = name }
  end
  for _, level in ipairs { ... } do
    reach(level, "the level")
  end
  for _, rule in pairs(functions) do
    reach(rule, "")
  end
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      each_variable(value, add_variable)
    elseif not is_ours(value) then
      add_table(value)
    end
    if room <= 0 then break end
  end
  return setmetatable({ variables = variables, tables = tables, is_partial = is_partial }, Snapshot)
end

---@param original table
---@param copy table
---@return any[]? keys Those whose values differ; nil if the table has grown too large.
local function changed_keys(original, copy)
  local keys, count = {}, 0
  for key, value in next, original do
    count = count + 1
    if count > MOST_IN_A_TABLE then return nil end
    if not is_same(copy[key], value) then keys[#keys + 1] = key end
  end
  for key in next, copy do
    if rawget(original, key) == nil then keys[#keys + 1] = key end
  end
  return keys
end

---The slots that have changed, with their old values.
---@return gridpuzzle.Slot[]
function Snapshot:changes()
  local changes = {}
  for _, slot in ipairs(self.variables) do
    if not is_same(slot.value, read(slot.owner, slot.key)) then changes[#changes + 1] = slot end
  end
  for _, kept in ipairs(self.tables) do
    local keys = changed_keys(kept.original, kept.copy)
    self.is_partial = self.is_partial or not keys
    for _, key in ipairs(keys or {}) do
      changes[#changes + 1] =
        { owner = kept.original, key = key, value = kept.copy[key], name = kept.name }
    end
  end
  return changes
end

---Gives each slot its value again.
---@param slots gridpuzzle.Slot[]
function snapshot.write(slots)
  for _, slot in ipairs(slots) do
    local set = type(slot.owner) == "table" and rawset or debugging.setupvalue
    set(slot.owner --[[@as any]], slot.key, slot.value)
  end
end

---Puts back all that has changed. A `<close>` variable that holds the snapshot does so too.
function Snapshot:restore() snapshot.write(self:changes()) end
Snapshot.__close = Snapshot.restore

---Has `restore` cover these slots, even if they lie beyond the snapshot's reach.
---@param slots gridpuzzle.Slot[]
---@return gridpuzzle.Snapshot
function Snapshot:including(slots)
  for _, slot in ipairs(slots) do
    local owner, key = slot.owner, slot.key
    table.insert(
      self.variables,
      { owner = owner, key = key, value = read(owner, key), name = slot.name }
    )
  end
  return self
end

---The variables behind some changes, in order: "the global keys, the level".
---@param changes gridpuzzle.Slot[]
---@return string
function snapshot.names(changes)
  local names = {}
  for _, slot in ipairs(changes) do
    names[slot.name] = true
  end
  return table.concat(require("gridpuzzle.base.options").sorted_keys(names), ", ")
end

return snapshot
