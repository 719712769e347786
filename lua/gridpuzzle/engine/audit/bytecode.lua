-- What a function's compiled form shows, and calling it cannot.
local matches = require("gridpuzzle.base.text").matches

local bytecode = {}

local names_of = setmetatable({}, { __mode = "k" })

---The identifiers among a function's constants, which include every global that it names.
---@param rule function
---@return string[]
function bytecode.names(rule)
  if not names_of[rule] then
    local is_lua, dump = pcall(string.dump, rule, true)
    names_of[rule] = is_lua and matches(dump, "[\128-\255]([%a_][%w_]*)") or {}
  end
  return names_of[rule]
end

-- The layout of ldump.c and the numbers of lopcodes.h, in Lua 5.4.
local FIRST_FUNCTION = 17 + string.packsize "jn"
local BEFORE_CODE = "^\128[\0-\127]*.[\0-\127]*....()"
local LOADK = 3
local LOADFALSE = 5
local LOADNIL = 8
local JMP = 56
local CALL = 68
local TAILCALL = 69
local RETURN = 70
local RETURN1 = 72

local FIXED_CONSTANTS = { [0] = 0, [1] = 0, [17] = 0, [3] = 8, [19] = 8 } -- bytes, by their tag

---@class gridpuzzle.Instruction
---@field op integer
---@field a? integer
---@field b integer
---@field c integer
---@field bx integer
---@field target? integer

---@param dump string
---@param at integer
---@return integer size
---@return integer after
local function read_size(dump, at)
  local size = 0
  repeat
    local byte = dump:byte(at)
    size = size << 7 | byte & 127
    at = at + 1
  until byte >= 128
  return size, at
end

---@param dump string
---@param at integer
---@return table<integer, string> strings By their numbers among the constants.
local function read_strings(dump, at)
  local strings = {}
  local count
  count, at = read_size(dump, at)
  for index = 0, count - 1 do
    local bytes = FIXED_CONSTANTS[dump:byte(at)]
    at = at + 1
    if not bytes then
      bytes, at = read_size(dump, at)
      bytes = bytes - 1
      strings[index] = dump:sub(at, at + bytes - 1)
    end
    at = at + bytes
  end
  return strings
end

---@param rule function
---@return gridpuzzle.Instruction[]? code nil unless it is a function of Lua 5.4.
---@return table<integer, string> strings
local function decode(rule)
  local is_lua, dump = pcall(string.dump, rule, true)
  if not is_lua or dump:sub(1, 5) ~= "\27Lua\x54" then return nil, {} end
  local count, at = read_size(dump, dump:match(BEFORE_CODE, FIRST_FUNCTION))
  local code = {}
  for index = 1, count do
    local word = string.unpack("=I4", dump, at + 4 * (index - 1))
    local op = word & 127
    local target = op == JMP and index + 1 + (word >> 7) - 0xFFFFFF or nil
    local a = not target and word >> 7 & 255 or nil
    code[index] =
      { op = op, a = a, b = word >> 16 & 255, c = word >> 24, bx = word >> 15, target = target }
  end
  return code, read_strings(dump, at + 4 * count)
end

---Whether the first value of the return at `last` is a literal nil or false.
---@param code gridpuzzle.Instruction[]
---@param last integer
---@return boolean
local function returns_no(code, last)
  local is_single = code[last].op == RETURN1 or code[last].b == 2
  local first = last - 1
  -- Several values are gathered in fresh registers, but a single one may be a local variable.
  while not is_single and first > 1 and code[first].a ~= code[last].a do
    first = first - 1
  end
  local load = code[first]
  if not load or load.a ~= code[last].a or load.op ~= LOADNIL and load.op ~= LOADFALSE then
    return false
  end
  for index, other in ipairs(code) do
    if index < first and other.target and other.target > first and other.target <= last then
      return false
    end
  end
  return true
end

---True only if no `return` in the function can give a true value. A function that says
---`if done then return true end` acts just like one with no `return` until `done` holds.
---@param rule function
---@return boolean
---@return boolean? is_empty Whether it does nothing at all.
function bytecode.never_returns_true(rule)
  local code = decode(rule)
  if not code then return false end
  for index, instruction in ipairs(code) do
    local has_values = instruction.op == RETURN1 or instruction.op == RETURN and instruction.b ~= 1
    if instruction.op == TAILCALL or has_values and not returns_no(code, index) then
      return false
    end
  end
  return true, #code == 1
end

---Whether a function gives a string to some call, and drops the results of each such call.
---@param rule function
---@param argument string
---@return boolean
function bytecode.drops_results(rule, argument)
  local code, strings = decode(rule)
  local is_dropped = false
  local register
  for _, instruction in ipairs(code or {}) do
    local is_call = instruction.op == CALL or instruction.op == TAILCALL
    if instruction.op == LOADK and strings[instruction.bx] == argument then
      register = instruction.a
    elseif is_call and register and instruction.a < register then
      if instruction.op == TAILCALL or instruction.c ~= 1 then return false end
      is_dropped = true
      register = nil
    end
  end
  return is_dropped
end

return bytecode
