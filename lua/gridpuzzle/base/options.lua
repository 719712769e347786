-- Checks tables of named arguments. Misuse raises, since it is the caller's bug and not bad input.
local text = require "gridpuzzle.base.text"

local options = {}

local quote = text.quote

---@class gridpuzzle.Limits
---@field max_moves? number Look for no solution longer than this. `math.huge` lifts any limit.
---@field max_states? number Keep no more positions than this.
---@field max_memory? number Take no more bytes than this; 1 GiB unless given.
---@field max_seconds? number Work no longer than this.

---Says whether a value is good and, if it is not, what was expected.
---@alias gridpuzzle.Check fun(value: any): boolean, string?
---@alias gridpuzzle.Schema table<string, gridpuzzle.Check>

options.DEFAULT_MEMORY = 1 << 30

---The keys of a table, in order. They must be all strings, or all numbers.
---@generic K
---@param map table<K, any>
---@return K[]
function options.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
  local rows = {}
  for i = 0, #a do
    local row = { [0] = i }
    for j = 1, #b do
      row[j] = i == 0 and j
        or math.min(
          rows[i - 1][j] + 1,
          row[j - 1] + 1,
          rows[i - 1][j - 1] + (a:byte(i) == b:byte(j) and 0 or 1)
        )
      if i > 1 and j > 1 and a:sub(i - 1, i) == b:sub(j - 1, j):reverse() then
        row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
      end
    end
    rows[i] = row
  end
  return rows[#a][#b]
end

---The name that is spelt most like a wrong one.
---@param wrong string
---@param names string[]
---@return string?
---@return number edits
function options.nearest(wrong, names)
  local best, least = nil, math.huge
  for _, name in ipairs(names) do
    local distance = edit_distance(wrong:sub(1, 64):lower(), name:sub(1, 64):lower())
    if distance < least then
      best, least = name, distance
    end
  end
  return best, least
end

---Raises a message that points at the nearest caller outside this library.
---@param format string
---@param ... any
---@return any never
function options.misuse(format, ...)
  error(format:format(...), require("gridpuzzle.base.debugging").users_level())
end

---@param expected string
---@param test fun(value: any): any
---@return gridpuzzle.Check
function options.expect(expected, test)
  return function(value)
    if test(value) then return true end
    return false, expected
  end
end

---@param items any[]
---@return table<any, true>
function options.set_of(items)
  local set = {}
  for _, item in ipairs(items) do
    set[item] = true
  end
  return set
end

---A new table with the entries of all these. Of two with one key, the later counts.
---@param ... table?
---@return table
function options.merged(...)
  local all = {}
  for index = 1, select("#", ...) do
    for key, value in pairs(select(index, ...) or {}) do
      all[key] = value
    end
  end
  return all
end

---@param ... string Lua type names
---@return gridpuzzle.Check
function options.typed(...)
  local names, expected = options.set_of { ... }, "a " .. table.concat({ ... }, " or a ")
  return options.expect(expected, function(value) return names[type(value)] end)
end

---@param ... string
---@return gridpuzzle.Check
function options.one_of(...)
  local words = options.set_of { ... }
  local expected = 'one of "' .. table.concat({ ... }, '", "') .. '"'
  return options.expect(expected, function(value) return words[value] end)
end

---@param class table A metatable with a `__name`.
---@return gridpuzzle.Check
function options.instance(class)
  local expected = "a " .. class.__name .. " (call methods with a colon)"
  return options.expect(expected, function(value) return getmetatable(value) == class end)
end

---@param low integer
---@param high integer
---@return gridpuzzle.Check
function options.integer(low, high)
  return options.expect(
    ("a whole number from %d to %d"):format(low, high),
    function(value) return math.type(value) and value % 1 == 0 and value >= low and value <= high end
  )
end

options.character = options.expect("one character", text.is_character)

options.amount = options.expect(
  "a number, 0 or more",
  function(value) return math.type(value) and value >= 0 end
)

options.count = options.expect(
  "a whole number, 0 or more, or math.huge",
  function(value) return options.amount(value) and (value == math.huge or value % 1 == 0) end
)

---Adds the four limits of every search to a schema.
---@param schema gridpuzzle.Schema
---@return gridpuzzle.Schema
function options.with_limits(schema)
  schema.max_moves, schema.max_states = options.count, options.count
  schema.max_memory, schema.max_seconds = options.amount, options.amount
  return schema
end

---Checks one positional argument.
---@param caller string
---@param name string
---@param value any
---@param check gridpuzzle.Check
function options.argument(caller, name, value, check)
  local is_good, expected = check(value)
  if not is_good then
    options.misuse("%s: %s must be %s, not %s", caller, name, expected, quote(value))
  end
end

---Returns a checked copy, which later changes to `given` cannot reach.
---@param caller string
---@param given any
---@param schema gridpuzzle.Schema
---@return table
function options.check(caller, given, schema)
  local copy = {}
  if given == nil then return copy end
  if type(given) ~= "table" then
    options.misuse("%s: options must be a table, not %s", caller, quote(given))
  end
  for name, value in pairs(given) do
    if not schema[name] then
      local known = table.concat(options.sorted_keys(schema), ", ")
      options.misuse("%s: unknown option %s (known: %s)", caller, quote(name), known)
    end
    options.argument(caller, name, value, schema[name])
    copy[name] = value
  end
  return copy
end

---Checks a table's keys, and returns what `read` makes of its values.
---@param caller string
---@param field string
---@param map table?
---@param key_check gridpuzzle.Check
---@param read fun(value: any, name: string, key: any): any
---@return table
function options.read_map(caller, field, map, key_check, read)
  local result = {}
  for key, value in pairs(map or {}) do
    options.argument(caller, "a key of " .. field, key, key_check)
    result[key] = read(value, ("%s[%s]"):format(field, quote(key)), key)
  end
  return result
end

---A `read` that only checks.
---@param caller string
---@param check gridpuzzle.Check
---@return fun(value: any, name: string): any
function options.requiring(caller, check)
  return function(value, name)
    options.argument(caller, name, value, check)
    return value
  end
end

return options
