-- Rush Hour as others write it: Michael Fogleman's lines, with `o` for a free cell and `x` for a
-- wall, and the printed cards, whose red car is X.
local level = require "gridpuzzle.input.level"
local parse = require "gridpuzzle.input.parse"

local SMALLEST_SIDE = 4
local CARD_SIDE = 6
local CARD_EXIT_ROW = 3

---The board in a line such as "02 ooBoooooBoooAABooooooooooooooooooooo 14", where the numbers are
---counts of moves and positions, and may be left out.
---@param line string
---@return string[]? rows
local function board_in(line)
  local cells = line:match '^[%d%s,"]*([%a.#]+)[%d%s,"]*$'
  return cells and level.square(cells, SMALLEST_SIDE)
end

---Whether a letter's cells are two or more in a line, with none between them.
---@param rows string[]
---@param letter string
---@return boolean
local function is_car(rows, letter)
  local picture, first, last, count = table.concat(rows, "\n"), nil, nil, 0
  for at in picture:gmatch("()" .. letter) do
    first, last, count = first or at, at, count + 1
    if (at - first) % (#rows[1] + 1) ~= 0 and at - first ~= count - 1 then return false end
  end
  return count >= 2 and (last - first == count - 1 or last - first == (count - 1) * (#rows[1] + 1))
end

---Whether a line is a picture of one row as it stands.
---@param line string
---@return boolean
local function is_row(line)
  if line:find "[^%a.#]" or not line:find(".", 1, true) then return false end
  for letter in line:gmatch "%a" do
    if not is_car({ line }, letter) then return false end
  end
  return true
end

---@param rows string[]
---@param changes table<string, string>
---@return string[]
local function relettered(rows, changes)
  local changed = {}
  for index, row in ipairs(rows) do
    changed[index] = row:gsub("%a", changes)
  end
  return changed
end

---Whether the other letters show that a line of `x` is a car. Fogleman's boards have no car `o`,
---and two walls at most; and a picture with `w` or `X` has run through the alphabet.
---@param cells string
---@return boolean
local function has_car_x(cells)
  local _, length = cells:gsub("x", "")
  return cells:find "[owX]" ~= nil or length > 2 and cells:find "[a-wyz]" ~= nil
end

---What `o` and `x` stand for. Each is a car if it can be one, unless `o` is the only floor.
---@param rows string[]
---@param is_line boolean The board was on one line, as Fogleman's are.
---@param own table<string, any> The rules' own floors and walls.
---@return table<string, string>? changes Nil if `x` may be a car or walls.
local function read_floor(rows, is_line, own)
  local cells = table.concat(rows)
  local changes = {}
  local has_car_o = cells:find(".", 1, true) and is_car(rows, "o")
  if cells:find "o" and not has_car_o and not own.o then changes.o = "." end
  if own.x or not cells:find "x" then return changes end
  if is_line or changes.o or not is_car(rows, "x") then
    changes.x = "#"
  elseif not has_car_x(cells) then
    return nil
  end
  return changes
end

---@param rows string[]
---@return boolean
local function is_x_red(rows)
  local cells = table.concat(rows)
  if not cells:find "A" then return cells:find "XX" ~= nil end
  if #rows ~= CARD_SIDE or #rows[1] ~= CARD_SIDE then return false end
  return rows[CARD_EXIT_ROW]:find "XX" ~= nil and not rows[CARD_EXIT_ROW]:find "AA"
end

---@type gridpuzzle.KeepSize
local function keep_size(of, height, width)
  local square = #of.rows == 1 and board_in(of.rows[1])
  if not square or tonumber(height) * tonumber(width) ~= #square * #square then return false end
  of.properties.size = height .. " " .. width
  return true
end

---One picture cannot have the red car in two rows, so such rows are a list of square boards.
---@param text string
---@return boolean
local function is_list(text)
  return parse.is_list(text, function(line) return line:find "AA" and board_in(line) end)
    or parse.is_list(text, function(line) return line:find "XX" and board_in(line) end)
end

---@type gridpuzzle.Reader
return {
  text = function(text)
    if not is_list(text) then return parse.text(text, { keep_size = keep_size }) end
    local levels = parse.text(text, { is_whole = board_in, keep_size = keep_size })
    for _, each in ipairs(levels or {}) do
      local square = #each.rows == 1 and is_row(each.rows[1]) and board_in(each.rows[1])
      if square then level.give_default({ each }, "size", #square .. " " .. #square) end
    end
    return levels
  end,

  picture = function(written, rules)
    local line = written.rows[1]
    local square = #written.rows == 1 and board_in(line)
    local height, width = level.stated_size(written)
    if square and width and height * width == #square * #square then
      square = level.cut(table.concat(square), width)
    elseif square and is_row(line) and rules.loads { rows = square } then
      local cause = "this may be a square board or a single row; "
        .. 'write a line for each row, or add the line "size: 1 %d"'
      return nil, cause:format(#line)
    end
    local rows = square or written.rows
    local changes = read_floor(rows, square and #square > 1 or false, rules.cells)
    if not changes then
      return nil,
        "the cells x may be walls or a car; write # for a wall, or another letter for a car"
    end
    if is_x_red(rows) and not rules.cells.X then
      changes.X = "A"
      changes.A = "X"
    end
    if square or next(changes) then return { rows = relettered(rows, changes) } end
  end,
}
