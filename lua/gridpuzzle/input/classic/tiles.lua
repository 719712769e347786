-- Reads a wall of tiles into one string of halves.
local core = require "gridpuzzle.core"
local limits = require "gridpuzzle.base.limits"
local scanner = require "gridpuzzle.input.scanner"

local CHUNK = 4096

---@class gridpuzzle.TilesLevel
---@field size integer|[integer, integer] N, or the number of rows and the tiles in an odd row.
---@field halves integer[] The left and right half of each tile in turn, from 0 to 255.

---@class gridpuzzle.TilesBoard
---@field rows integer
---@field cols integer
---@field count integer
---@field halves string A byte for each half.

local parse = {}

---@param rows integer
---@param cols integer
---@return gridpuzzle.TilesBoard
local function empty_board(rows, cols)
  return { rows = rows, cols = cols, count = rows * cols - rows // 2, halves = "" }
end

---@param scan gridpuzzle.Scanner
---@return gridpuzzle.TilesBoard
local function from_text(scan)
  local header = scan.at
  local size = scan:number("the number of rows", 1, limits.tiles_side)
  local board = empty_board(size, size)
  local function miscount()
    local list = { at = header, count = board.count, noun = "tile" }
    return scan:miscount(list, "%d+[ \t]+%d+")
  end
  board.halves, scan.at = scanner.bulk(core.scan_bytes, scan.text, scan.at, 2 * board.count, 1)
  local read = #board.halves
  if read < 2 * board.count then
    local side = read % 2 == 0 and "left" or "right"
    local format = "the %s half of tile %d of %d (0 to %d)"
    scan:expected(format:format(side, read // 2 + 1, board.count, limits.tiles_half), miscount())
  end
  scan:finish("tile " .. board.count, miscount)
  return board
end

---@param level table
---@return gridpuzzle.TilesBoard
local function from_table(level)
  local fields = require "gridpuzzle.input.fields"
  fields.only(level, { "size", "halves" })
  local board = empty_board(fields.size(level.size, limits.tiles_side))
  if board.cols == 1 and board.rows > 1 then
    fields.expected("size[2]", "at least 2 tiles a row, as even rows have one less", 1)
  end
  local halves = level.halves
  local length = 2 * board.count
  local listed = fields.list("halves", halves, math.maxinteger)
  if listed ~= length then
    local format = "halves: %d tiles have %d halves, but the list has %d"
    require("gridpuzzle.input.refusal").raise(format, board.count, length, listed)
  end
  local after
  board.halves, after = scanner.bulk(core.pack_bytes, halves, 1, length, 1)
  if after <= length then
    fields.number(
      ("halves[%d]"):format(after),
      rawget(halves, after),
      "a half",
      0,
      limits.tiles_half
    )
  end
  return board
end

---@param caller string
---@param input string|gridpuzzle.TilesLevel
---@return gridpuzzle.TilesBoard?
---@return string? message
function parse.board(caller, input) return scanner.parse(caller, input, from_text, from_table) end

---@type table<string, gridpuzzle.TilesBoard>
local boards_in_use = setmetatable({}, { __mode = "v" })

---As `board`, for iterators. Their steps keep the board to draw it, so those of one text share one.
---@param caller string
---@param input string|gridpuzzle.TilesLevel
---@return gridpuzzle.TilesBoard?
---@return string? message
function parse.shared_board(caller, input)
  local board = boards_in_use[input]
  local message
  if not board then
    board, message = parse.board(caller, input)
  end
  if type(input) == "string" and board then boards_in_use[input] = board end
  return board, message
end

---@param input string|gridpuzzle.TilesLevel
---@return gridpuzzle.TilesLevel?
---@return string? message
function parse.level(input)
  local board, message = parse.board("parse_tiles", input)
  if not board then return nil, message end
  local halves = {}
  for first = 1, #board.halves, CHUNK do
    local chunk = { board.halves:byte(first, first + CHUNK - 1) }
    table.move(chunk, 1, #chunk, first, halves)
  end
  local size = board.rows == board.cols and board.rows or { board.rows, board.cols }
  return { size = size, halves = halves }
end

return parse
