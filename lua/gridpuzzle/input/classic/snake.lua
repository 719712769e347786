-- Reads a game of snake into packed lists. It does not look for repeats in them.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"
local packed = require "gridpuzzle.input.classic.packed"
local scanner = require "gridpuzzle.input.scanner"

---@alias gridpuzzle.Cell [integer, integer] A row and a column, counted from 1.
---@alias gridpuzzle.Heading "L"|"R"|"U"|"D"

---@class gridpuzzle.SnakeLevel
---@field size integer|[integer, integer] The side, or the rows and the columns.
---@field apples? gridpuzzle.Cell[]
---@field walls? gridpuzzle.Cell[]
---@field turns? [integer, "L"|"R"|"D"][] A second, and the side to turn to after it.

---@class gridpuzzle.SnakeBoard
---@field rows integer
---@field cols integer
---@field apples string
---@field walls string
---@field turns string

---Names where an entry of a list was written.
---@alias gridpuzzle.SnakePlace fun(list: "apples"|"walls"|"turns", index: integer): string

---What the entries of a list are: pairs of a number and either a number or a letter.
---@class gridpuzzle.SnakeShape
---@field noun string
---@field names [string, string]
---@field first_max integer
---@field second integer|table<string, integer>
---@field choice string What the second member may be, in words.
---@field pattern string Matches an entry in a text.

---A list in a text.
---@class gridpuzzle.SnakeList
---@field at integer Where its count stands.
---@field first integer Where its entries begin.
---@field count integer
---@field noun string
---@field shape gridpuzzle.SnakeShape

---@type gridpuzzle.SnakeShape
local TURN = {
  noun = "turn",
  names = { "second", "side" },
  first_max = limits.snake_seconds,
  second = { R = 1, r = 1, D = 1, d = 1, L = 3, l = 3 }, -- quarter turns clockwise
  choice = "L for left, or D or R for right",
  pattern = "%d+[ \t]*%a",
}

---@param noun string
---@param rows integer
---@param cols integer
---@return gridpuzzle.SnakeShape
local function cell_shape(noun, rows, cols)
  return {
    noun = noun,
    names = { "row", "column" },
    first_max = rows,
    second = cols,
    choice = "1 to " .. cols,
    pattern = "%d+[ \t]+%d+",
  }
end

---@param scan gridpuzzle.Scanner
---@param lists gridpuzzle.SnakeList[] Those begun so far.
---@return string?
local function miscount(scan, lists)
  for _, list in ipairs(lists) do
    local hint = scan:miscount(list, list.shape.pattern)
    if hint then return hint end
  end
end

---@param scan gridpuzzle.Scanner
---@param list gridpuzzle.SnakeList
---@param count integer
---@return string entries
---@return integer after
local function scan_list(scan, list, count)
  local first_max = list.shape.first_max
  local second = list.shape.second
  return scanner.bulk(
    core.scan_pairs,
    scan.text,
    list.first,
    count,
    packed.BYTES,
    first_max,
    second
  )
end

---Reads a count and its entries, and adds them to `lists`.
---@param scan gridpuzzle.Scanner
---@param shape gridpuzzle.SnakeShape
---@param lists gridpuzzle.SnakeList[]
---@return string entries
local function read_list(scan, shape, lists)
  local function hint() return miscount(scan, lists) end
  local at = scan.at
  local noun = shape.noun
  local count = scan:number("the number of " .. noun .. "s", 0, limits.snake_list, hint)
  lists[#lists + 1] = { at = at, first = scan.at, count = count, noun = noun, shape = shape }
  local entries, after = scan_list(scan, lists[#lists], count)
  scan.at = after
  if packed.count(entries) < count then
    local entry = ("%s %d"):format(noun, packed.count(entries) + 1)
    scan:number(("the %s of %s"):format(shape.names[1], entry), 1, shape.first_max, hint)
    scan:expected(("the %s of %s (%s)"):format(shape.names[2], entry, shape.choice), hint())
  end
  return entries
end

---@param scan gridpuzzle.Scanner
---@return gridpuzzle.SnakeBoard
---@return gridpuzzle.SnakePlace
local function from_text(scan)
  local size = scan:number("the board's size", 1, limits.snake_side)
  local lists = {}
  local board = { rows = size, cols = size, walls = "" }
  board.apples = read_list(scan, cell_shape("apple", size, size), lists)
  board.turns = read_list(scan, TURN, lists)
  scan:finish("the turns", function() return miscount(scan, lists) end)
  local function place(name, index)
    local _, at = scan_list(scan, lists[name == "apples" and 1 or 2], index - 1)
    return scan:place(at)
  end
  return board, place
end

---@param name string
---@param index integer
---@return string
local function field_name(name, index) return ("%s[%d]"):format(name, index) end

---@param level table
---@param name string
---@param shape gridpuzzle.SnakeShape
---@return string entries
local function pack_list(level, name, shape)
  local fields = require "gridpuzzle.input.fields"
  local list = level[name]
  if list == nil then return "" end
  local count = fields.list(name, list, limits.snake_list)
  local entries, index =
    scanner.bulk(core.pack_pairs, list, 1, count, packed.BYTES, shape.first_max, shape.second)
  if index <= count then
    local field = field_name(name, index)
    local entry = rawget(list, index)
    local names = shape.names
    if type(entry) ~= "table" or rawlen(entry) ~= 2 then
      fields.expected(field, ("a list of two, { %s, %s }"):format(names[1], names[2]), entry)
    end
    fields.number(field, rawget(entry, 1), "a " .. names[1], 1, shape.first_max)
    fields.expected(field, ("a %s (%s)"):format(names[2], shape.choice), rawget(entry, 2))
  end
  return entries
end

---@param level table
---@return gridpuzzle.SnakeBoard
---@return gridpuzzle.SnakePlace
local function from_table(level)
  local fields = require "gridpuzzle.input.fields"
  fields.only(level, { "size", "apples", "walls", "turns" })
  local rows, cols = fields.size(level.size, limits.snake_side)
  local board = { rows = rows, cols = cols }
  board.apples = pack_list(level, "apples", cell_shape("apple", rows, cols))
  board.walls = pack_list(level, "walls", cell_shape("wall", rows, cols))
  board.turns = pack_list(level, "turns", TURN)
  return board, field_name
end

---@param caller string
---@param input string|gridpuzzle.SnakeLevel
---@return gridpuzzle.SnakeBoard?
---@return gridpuzzle.SnakePlace|string place_or_message
return function(caller, input) return scanner.parse(caller, input, from_text, from_table) end
