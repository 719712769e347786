-- The shape of a sliding board: from its lines, its nested lists or its size.
local level = require "gridpuzzle.input.level"
local tiles = require "gridpuzzle.readers.numbers.tiles"

local shape = {}

-- Fewer tiles than this, if they are in order, can be solved in no other way than as a row.
local FEWEST_OBLONG = 6

---The rows of nested lists, or of a line that has `/` or `;` between them; or else the lines.
---@param lines string[]
---@return string[]
local function rows_in(lines)
  local rows = {}
  local outside = table.concat(lines, " "):gsub("[%[({]([^%[%](){}]*)[%])}]", function(list)
    rows[#rows + 1] = " " .. list
    return ""
  end)
  if rows[2] and #tiles.words(outside .. " ") <= 2 then return rows end
  if lines[2] then return lines end
  rows = {}
  for row in lines[1]:gmatch(lines[1]:find "%d[%s,]+%d" and "[^/;]+" or "[^/]+") do
    rows[#rows + 1] = row:match "^%s*(%w+)%s*$" or row
  end
  return rows[2] and rows or lines
end

---@param lines string[]
---@param first integer
---@param last integer
---@return string[] rows The picture that these lines make.
---@return boolean is_board
local function picture_of(lines, first, last)
  local words = {}
  local ends = { [0] = 0 }
  for index = first, last do
    local more = tiles.words(lines[index])
    table.move(more, 1, #more, #words + 1, words)
    if more[1] then ends[#ends + 1] = #words end
  end
  local found, is_board = tiles.of(words)
  local rows = {}
  for index, stop in ipairs(ends) do
    rows[index] = found:sub(ends[index - 1] + 1, stop)
    is_board = is_board and #rows[index] == #rows[1]
  end
  return rows, is_board
end

---The tiles of one line, as rows if it marks them.
---@param line string
---@return string[] rows
---@return boolean is_board
function shape.as_marked(line)
  local rows = rows_in { line }
  return picture_of(rows, 1, #rows)
end

---Tiles never pass one another in a single row, so it can be solved only if they are in order.
---@param found string
---@return boolean
local function are_in_order(found) return found:gsub("0", "") == tiles.ALL:sub(2, #found) end

---Cuts a board that has no stated size into rows, where only one shape can have been meant.
---@param found string
---@param is_picture boolean Whether its line is also a picture as it stands.
---@return string[]? rows
---@return string? cause
local function only_shape(found, is_picture)
  local may_be_row = (is_picture or #found < FEWEST_OBLONG) and are_in_order(found)
  local square = level.square(found, tiles.SMALLEST_SIDE)
  -- With the gap in the last row, the row and the square have one solution.
  if square and (not may_be_row or square[#square]:find "0") then return square end
  if not square and (may_be_row or not tiles.fill_rows(#found)) then return { found } end
  local cause = "these %d tiles fit boards of several shapes; write a line for each row, "
    .. 'or add a line "size: ROWS COLUMNS", which for a single row is "size: 1 %d"'
  return nil, cause:format(#found, #found)
end

---Whether a square board's tiles are at most so many steps from home, with the gap last or first.
---@param found string
---@param moves number
---@return boolean
local function is_within(found, moves)
  local side = math.floor(math.sqrt(#found))
  for first_tile = 0, 1 do
    local steps = 0
    for place, tile in found:gmatch "()([^0])" do
      local at = place - 1
      local home = tiles.ALL:find(tile, 1, true) - 2 + first_tile
      steps = steps + math.abs(at // side - home // side) + math.abs(at % side - home % side)
    end
    if steps <= moves and (moves - steps) % 2 == 0 then return true end
  end
  return false
end

---@param line string
---@param height? integer
---@param width? integer
---@return string[]? rows
---@return string? cause
local function read_line(line, height, width)
  local words = tiles.words(line)
  local is_picture = not tiles.are_spaced(line)
  local cells = height and height * width
  local spans = tiles.spans(words, is_picture and #words or cells)
  -- A small number at the end is the optimum if the board before it is that near its goal.
  local optimum = spans[2] and not cells and tonumber(words[spans[1].last + 1] or "")
  if spans[2] and not (optimum and is_within(spans[1].tiles, optimum)) then
    local cause = "it is not plain which of these numbers are the board; "
      .. "write a line for each row, and put ; before any other number"
    return nil, cause
  end
  if spans[1] and spans[1].first == 3 then
    return level.cut(spans[1].tiles, tonumber(words[2]) --[[@as integer]])
  end
  local found = spans[1] and spans[1].tiles or tiles.of(words)
  if cells == #found then
    return level.cut(found, width --[[@as integer]])
  end
  if cells then
    return nil, ("the size is %d by %d, but there are %d tiles"):format(height, width, #found)
  end
  if spans[1] then return only_shape(found, is_picture) end
  return level.square(found, tiles.SMALLEST_SIDE) or { found }
end

---Reads a board that has its size or its number on a line above, or its optimum on one below.
---@param written gridpuzzle.Level
---@param lines string[]
---@return string[]? rows Nil if it is no such board.
---@return string? cause
local function read_labelled(written, lines)
  local height, width = level.size_in(lines[1])
  local first = 1
  if height or lines[1]:find "^%s*#?%d+[.:]?$" and #lines[1] ~= #lines[2] then first = 2 end
  local last = #lines
  if last > first and lines[last]:find "^%s*%d+$" and tiles.are_spaced(lines[first]) then
    last = last - 1
  end
  local rows, is_board = picture_of(lines, first, last)
  local is_sized = height == #rows and width == #rows[1] or width == #rows and height == #rows[1]
  if is_sized or is_board and not height and rows[2] then return rows end
  if first == last and #(rows[1] or "") > 2 then
    if height then return read_line(lines[first], height, width) end
    return read_line(lines[first], level.stated_size(written))
  end
  if not is_board then return nil end
  return nil, ("this size does not match the picture, of %d by %d"):format(#rows, #rows[1])
end

---A level's picture, with a character for each tile.
---@param written gridpuzzle.Level
---@return string[]? rows
---@return string? cause Why there is none.
function shape.read(written)
  local lines = rows_in(written.rows)
  local rows, is_board = picture_of(lines, 1, #lines)
  local is_column = is_board and #rows[1] == 1 and not are_in_order(table.concat(rows))
  if not rows[2] or is_column or lines[1] == "[" and #rows[1] == 1 then
    return read_line(table.concat(lines, " "), level.stated_size(written))
  end
  if is_board then return rows end
  local labelled, cause = read_labelled(written, lines)
  if labelled or cause then return labelled, cause end
  return tiles.are_spaced(table.concat(lines)) and rows or lines
end

return shape
