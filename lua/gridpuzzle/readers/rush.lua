-- Rush Hour as others write it: Michael Fogleman's lines, with `o` for a free cell and `x` for a
-- wall, and the printed cards, whose red car is X.
local level = require "gridpuzzle.input.level"
local parse = require "gridpuzzle.input.parse"

local SMALLEST_SIDE = 4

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

---What `o` and `x` stand for. Each is a car if it can be one, unless `o` is the only floor.
---@param rows string[]
---@param changes table<string, string>
---@return string? warning
local function read_floor(rows, changes)
  local cells = table.concat(rows)
  local has_dots = cells:find(".", 1, true)
  if cells:find "o" and not (has_dots and is_car(rows, "o")) then changes.o = "." end
  if not cells:find "x" then return nil end
  if changes.o or not is_car(rows, "x") then
    changes.x = "#"
  elseif not cells:find "[a-wyz]" then
    return "x was read as a car; for a wall, write #"
  end
end

---X is the red car if there is no A, or if X lies along the row of the exit and A does not.
---@param rows string[]
---@param changes table<string, string>
---@return string? warning
local function read_red_car(rows, changes)
  local cells, exit_row = table.concat(rows), rows[(#rows + 1) // 2]
  local has_a = cells:find "A"
  if not cells:find "XX" or has_a and (exit_row:find "AA" or not exit_row:find "XX") then return end
  changes.X, changes.A = "A", "X"
  return has_a and "X was read as the red car, as on the printed cards, and is shown as A" or nil
end

---@type gridpuzzle.Reader
return {
  -- One picture cannot have the red car in two rows, so such rows are a list of boards.
  text = function(text)
    return parse.list(
      text,
      function(line) return (line:find "AA" or line:find "XX") and board_in(line) end
    )
  end,

  picture = function(written)
    local square = #written == 1 and board_in(written[1]) or nil
    if square and not written[1]:find "[^%u.#]" then
      local is_row = true
      for letter in written[1]:gmatch "%u" do
        is_row = is_row and is_car(written, letter)
      end
      local advice = "this was read as a single row; for a square board, write a line for each row"
      if is_row then return nil, advice end
    end
    local rows, changes = square or written, {}
    if not rows[1] then return end
    local warning = read_floor(rows, changes)
    warning = read_red_car(rows, changes) or warning
    if square then changes.x = "#" end
    return (square or next(changes)) and relettered(rows, changes) or nil, warning
  end,
}
