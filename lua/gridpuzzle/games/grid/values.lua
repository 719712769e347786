-- Numbers what cells and variables hold, and the sets that rules ask about, for the core.
local constants = require("gridpuzzle.core").constants
local list_length = require("gridpuzzle.core").list_length
local options = require "gridpuzzle.base.options"
local text = require "gridpuzzle.base.text"

local misuse = options.misuse
local quote = text.quote

---What a cell holds. The parts of a chain or a block differ, but have one kind.
---@class gridpuzzle.Value
---@field id integer
---@field kind any What a rule sees.
---@field char string How it is drawn.
---@field heading? string From this part of a chain towards its head.
---@field is_tail? boolean
---@field shape? gridpuzzle.Shape
---@field index? integer Which of the shape's cells it is.
---@field bonds? string The headings in which it is joined, if any.
---@field unheld? gridpuzzle.Value The piece that this stands for while a push has hold of it.

---@class gridpuzzle.Set
---@field id integer
---@field has fun(value: gridpuzzle.Value): any
---@field kinds table<any, true> For walls, of which the core knows nothing.
---@field wall? string One of those.
---@field lowest? table<string, integer> By heading, the set of its pieces with no bond that way.
---@field layers? { number: integer, set: integer }[] What to ask of each, unless all is in the top.

---@class gridpuzzle.Variable
---@field slot integer
---@field values table<integer, any>
---@field ids table<any, integer>

---@class gridpuzzle.Values
---@field spec gridpuzzle.GridSpec
---@field core gridpuzzle.core.Grid
---@field cells integer The slots before the variables.
---@field list table<integer, gridpuzzle.Value> By number, from 0.
---@field kinds table<any, table<any, gridpuzzle.Value>> By kind, and then by part.
---@field pieces table<any, gridpuzzle.Value> What `cell:set` makes of each argument.
---@field sets table<any, gridpuzzle.Set>
---@field set_count integer
---@field variables table<string, gridpuzzle.Variable>
---@field variable_count integer
---@field serials table<any, integer> Of the keys that stand for data.
---@field serial_count integer
---@field data table<any, any> What each such key stands for, where that is not itself.
---@field frozen table<string, table>
---@field lists table A trie, by which a list that was frozen before is found from its items.
---@field bytes integer About how much all this takes.
local Values = {}
Values.__index = Values

local NIL = {} -- the key that stands for nil
local FROZEN = {} -- the key of the list that ends at a node of `lists`
local INTEGERS = {} -- and of that node's children by integer
local ENTRY_BYTES = 100
local MOST_DEPTH = 20

---@param spec gridpuzzle.GridSpec
---@param core gridpuzzle.core.Grid
---@param cells integer
---@return gridpuzzle.Values
function Values.new(spec, core, cells)
  local empty = { id = 0, kind = spec.empty, char = spec.empty }
  local self = setmetatable({
    spec = spec,
    core = core,
    cells = cells,
    list = { [0] = empty },
    kinds = {},
    pieces = { [spec.empty] = empty },
    sets = {},
    variables = {},
    variable_count = 0,
    serials = {},
    serial_count = 0,
    data = {},
    frozen = {},
    lists = {},
    bytes = 0,
  }, Values)
  -- The core takes the first set for that of the empty cell alone.
  self:set("is", spec.empty)
  return self
end

---A part of a piece of some kind, which `make` describes the first time. Kinds that are
---interchangeable all get it at once.
---@param kind any
---@param part any
---@param make fun(kind: any): table
---@return gridpuzzle.Value
function Values:part(kind, part, make)
  if self.kinds[kind] and self.kinds[kind][part] then return self.kinds[kind][part] end
  local members = self.spec.members
  local kinds = members[kind] and text.characters(self.spec.interchangeable) or { kind }
  local made = {}
  if #self.list + #kinds >= constants.MAX_CELL_VALUES then
    misuse("the cells of a level hold at most %d different values", constants.MAX_CELL_VALUES - 1)
  end
  for index, each in ipairs(kinds) do
    local value = make(each)
    value.kind = each
    value.id = #self.list + 1
    made[index] = value
    self.kinds[each] = self.kinds[each] or {}
    self.core:add_value(value.id, members[each] or 0)
    for _, set in pairs(self.sets) do
      self.core:include(set.id, value.id, set.has(value) and true or false)
    end
    self.list[value.id] = value
  end
  self.core:assign_planes()
  for _, value in ipairs(made) do
    self.kinds[value.kind][part] = value
  end
  return self.kinds[kind][part]
end

---@param caller string
---@param char string
---@param wanted table<gridpuzzle.Role, true>
function Values:check_character(caller, char, wanted)
  local role = self.spec.roles[char]
  if wanted[role] or char == self.spec.empty then return end
  if role == "floor" then
    local cause = "%s: %s is a floor, which `cell.floor` tells; a cell with no piece is %s"
    misuse(cause, caller, quote(char), quote(self.spec.empty))
  end
  if role == "wall" then misuse("%s: %s is a wall, and walls never change", caller, quote(char)) end
  local advice = caller == "set" and "" or '; a piece with a longer name goes in a list: { "gem" }'
  misuse("%s: %s is none of these rules' pieces%s", caller, quote(char), advice)
end

local PLACED = { piece = true, chain = true, block = true }
local ASKED = { piece = true, chain = true, block = true, wall = true }

---@param caller string
---@param kind any
---@param wanted table<gridpuzzle.Role, true>
---@return any
function Values:kind_of(caller, kind, wanted)
  local is_number = math.type(kind) and kind == kind
  if not is_number and type(kind) ~= "string" and type(kind) ~= "boolean" then
    misuse("%s: a piece is a string, a number or a boolean, not %s", caller, quote(kind))
  end
  if text.is_character(kind) then self:check_character(caller, kind, wanted) end
  return self.spec.alike[kind] or kind
end

---The value of a piece of one cell.
---@param given any
---@return gridpuzzle.Value
function Values:piece(given)
  local kind = self:kind_of("set", given, PLACED)
  if self.spec.roles[kind] == "block" then
    self.pieces[given] =
      require("gridpuzzle.games.grid.block").shape(self, kind, { { 0, 0 } }).values[1]
  else
    self.pieces[given] = self:part(
      kind,
      true,
      function(each) return { char = text.is_character(tostring(each)) and tostring(each) or "?" } end
    )
  end
  return self.pieces[given]
end

---@param key any
---@param has fun(value: gridpuzzle.Value): any
---@param kinds? table<any, true>
---@return gridpuzzle.Set
function Values:new_set(key, has, kinds)
  if self.set_count == constants.MAX_SETS then
    misuse("rules ask about at most %d different sets of pieces", constants.MAX_SETS)
  end
  local set = { id = self.core:add_set(), has = has, kinds = kinds or {} }
  for id = 0, #self.list do
    if has(self.list[id]) then self.core:include(set.id, id, true) end
  end
  self.core:assign_planes()
  self.sets[key] = set
  self.set_count = set.id + 1
  return set
end

---@param set gridpuzzle.Set
function Values:split_by_layer(set)
  local numbers = {}
  for kind in pairs(set.kinds) do
    if self.spec.roles[kind] ~= "wall" then numbers[self.spec.layer_of[kind] or 0] = true end
  end
  local sorted = options.sorted_keys(numbers)
  if (sorted[#sorted] or 0) == 0 then return end
  -- No piece means none in the top layer.
  local pieces = set
  if set.kinds[self.spec.empty] then
    pieces = self:new_set({}, function(value) return value.id > 0 and set.has(value) end)
  end
  local layers = {}
  for index, number in ipairs(sorted) do
    layers[index] = { number = number, set = number == 0 and set.id or pieces.id }
  end
  set.layers = layers
end

---The set for the characters of a string, the items of a list, or one number or boolean.
---@param caller string
---@param what any
---@return gridpuzzle.Set
function Values:set(caller, what)
  local key = type(what) == "table" and self:key(what) or what
  if self.sets[key] then return self.sets[key] end
  local items
  if type(what) == "table" then
    items = what
  elseif type(what) == "string" and utf8.len(what) then
    items = text.characters(what)
  else
    items = { what }
  end
  if getmetatable(items) and not self.data[items] or what == nil then
    misuse("%s: expected characters or a list of pieces, not %s", caller, quote(what))
  end
  local kinds = {}
  local wall
  for index, item in pairs(items) do
    if math.type(index) then
      kinds[self:kind_of(caller, item, ASKED)] = true
      if self.spec.roles[item] == "wall" then wall = item end
    elseif index ~= "n" then
      misuse('%s: this is a set, not a list such as { "a", "b" }', caller)
    end
  end
  local set = self:new_set(key, function(value) return kinds[value.kind] end, kinds)
  set.wall = wall
  if self.spec.lower_layers > 0 then self:split_by_layer(set) end
  return set
end

local function refuse_write()
  misuse "a table on the board cannot be changed; give the variable a new one"
end

local function refuse_next() misuse "`next` cannot go through a table on the board; use `pairs`" end

-- All that `next` finds in a frozen table that is not empty. Any use of it is an error.
local HIDDEN = { __metatable = "read-only" } ---@type table<string, any>
for event in ("index newindex call concat len lt le add sub mul div idiv mod tostring"):gmatch "%S+" do
  HIDDEN["__" .. event] = refuse_next
end
setmetatable(HIDDEN, HIDDEN)

---@param given table
---@param depth integer
---@return table
function Values:freeze(given, depth)
  if depth > MOST_DEPTH then
    misuse("a table is nested more than %d deep, or is in a cycle", MOST_DEPTH)
  end
  local content = {}
  local parts = {}
  for name, item in pairs(given) do
    local name_key = self:key(name, depth + 1)
    local item_key = self:key(item, depth + 1)
    content[self:datum(name_key)] = self:datum(item_key)
    parts[#parts + 1] = self:serial(name_key) .. "=" .. self:serial(item_key)
  end
  table.sort(parts)
  local signature = table.concat(parts, " ")
  if not self.frozen[signature] then
    local frozen = setmetatable({ [HIDDEN] = parts[1] and HIDDEN }, {
      __index = content,
      __newindex = refuse_write,
      __len = function() return #content end,
      __pairs = function() return next, content end,
      __metatable = "read-only",
    })
    self.data[frozen] = frozen
    self.frozen[signature] = frozen
    self.bytes = self.bytes + (#parts + 6) * ENTRY_BYTES
  end
  return self.frozen[signature]
end

---As `freeze`, but quick for a list, which a rule may well give again at every call.
---@param given table
---@param depth integer
---@return table
function Values:freeze_list(given, depth)
  local length = list_length(given)
  if not length or depth > MOST_DEPTH then return self:freeze(given, depth) end
  local node = self.lists
  for index = 1, length do
    node = node[given[index]] or self:list_node(node, given[index], depth)
  end
  node[FROZEN] = node[FROZEN] or self:freeze(given, depth)
  return node[FROZEN]
end

---@param node table
---@param item any
---@param depth integer
---@return table child
function Values:list_node(node, item, depth)
  local key = self:key(item, depth + 1)
  -- Under its own number, an integer would also be found by a whole float.
  if type(key) == "number" then
    node[INTEGERS] = node[INTEGERS] or {}
    node = node[INTEGERS]
  end
  if not node[key] then
    node[key] = {}
    self.bytes = self.bytes + ENTRY_BYTES
  end
  return node[key]
end

---@param key any
---@return integer
function Values:serial(key)
  if not self.serials[key] then
    self.serial_count = self.serial_count + 1
    self.bytes = self.bytes + ENTRY_BYTES
    self.serials[key] = self.serial_count
  end
  return self.serials[key]
end

---A table key that is the same for equal data: plain data, cells, blocks and chains.
---@param datum any
---@param depth? integer
---@return any
function Values:key(datum, depth)
  local kind = math.type(datum) or type(datum)
  if kind == "string" or kind == "integer" or kind == "boolean" or self.data[datum] then
    return datum
  end
  if kind == "nil" then return NIL end
  if kind == "float" and datum == datum then
    -- A whole float would be taken for the integer.
    local signature = ("%a"):format(datum)
    self.frozen[signature] = self.frozen[signature] or {}
    self.data[self.frozen[signature]] = datum
    return self.frozen[signature]
  end
  if kind == "table" and getmetatable(datum) == nil then
    return self:freeze_list(datum, depth or 1)
  end
  local owner = kind == "table" and rawget(datum, "world")
  if type(owner) == "table" and rawget(owner, "values") == self then return datum end
  local what = owner and "from another level" or "no plain data"
  misuse("%s is %s, so it can be neither a variable nor given to a step", quote(datum), what)
end

---What a key stands for.
---@param key any
---@return any
function Values:datum(key)
  if key == NIL then return nil end
  return self.data[key] or key
end

---@param name? string None for one that rules cannot see.
---@return gridpuzzle.Variable
function Values:add_variable(name)
  if self.variable_count == constants.MAX_VARIABLES then
    misuse("rules have at most %d variables", constants.MAX_VARIABLES)
  end
  local variable = { slot = self.cells + self.variable_count, values = {}, ids = { [NIL] = 0 } }
  if name then self.variables[name] = variable end
  self.variable_count = self.variable_count + 1
  return variable
end

---The number of a variable's value.
---@param variable gridpuzzle.Variable
---@param datum any
---@return integer
function Values:number(variable, datum)
  local key = self:key(datum)
  if not variable.ids[key] then
    local id = #variable.values + 1
    if id == constants.MAX_VARIABLE_VALUES then
      misuse("a variable takes at most %d values", id - 1)
    end
    variable.values[id] = self:datum(key)
    self.bytes = self.bytes + ENTRY_BYTES
    variable.ids[key] = id
  end
  return variable.ids[key]
end

return Values
