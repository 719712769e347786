-- A level's picture as cells, pieces and thin walls, by the rules' legend; and the reverse.
local headings = require "gridpuzzle.base.headings"
local level = require "gridpuzzle.input.level"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---A piece, the floor that it is on, and by their layers any pieces in between.
---@alias gridpuzzle.Stack { kind: string, on: string, lower?: table<integer, string> }

---@class gridpuzzle.Legend
---@field cells table<string, any> The characters of floors and walls, as keys.
---@field pieces table<string, gridpuzzle.Stack>
---@field layers? table<string, integer> Those of the pieces that lie under others, from 1.
---@field aliases? table<string, string> Characters that are read as others.
---@field floor string What is under any other piece.
---@field other_pieces? boolean Any other character is a piece.
---@field most_pieces? integer
---@field thin_walls? boolean

---Cells are numbered from 1 in reading order.
---@class gridpuzzle.Layout
---@field rows integer
---@field cols integer
---@field cells string[]
---@field pieces { kind: string, cell: integer }[] Those in sight are in reading order.
---@field walls? integer[] For each cell, a bit for each heading that a thin wall bars.

local picture = {}

local NONE = {}
local WALLS = { ["#"] = true, ["|"] = true, ["-"] = true, [" "] = false }

---A refusal at a cell's place in the picture.
---@param legend gridpuzzle.Legend
---@param loaded gridpuzzle.LoadedLevel
---@param layout gridpuzzle.Layout
---@param cell integer?
---@param cause string
---@return nil
---@return string
function picture.refuse(legend, loaded, layout, cell, cause)
  if not cell then return level.refuse(loaded, cause) end
  local scale = legend.thin_walls and 2 or 1
  local row, col = (cell - 1) // layout.cols + 1, (cell - 1) % layout.cols + 1
  return level.refuse(loaded, cause, row * scale, col * scale)
end

---@param legend gridpuzzle.Legend
---@param char string
---@return string
local function unknown(legend, char)
  for _, meant in ipairs { char == "0" and "O" or char, char:upper(), char:lower() } do
    if legend.cells[meant] or legend.pieces[meant] then
      return ("unknown character %s; did you mean %s?"):format(quote(char), quote(meant))
    end
  end
  local cells, pieces = options.sorted_keys(legend.cells), options.sorted_keys(legend.pieces)
  local known = table.concat(pieces, " ") .. " " .. table.concat(cells, " ")
  return ("unknown character %s (these rules know %s)"):format(quote(char), known:match "^ ?(.*)")
end

---Rows may be short only where a space means something, since editors trim them.
---@param legend gridpuzzle.Legend
---@param loaded gridpuzzle.LoadedLevel
---@return string? cause
---@return integer? row
local function misshapen(legend, loaded)
  if loaded.height == 0 or loaded.width == 0 then return "there is no picture" end
  if legend.thin_walls then
    if
      loaded.height % 2 == 1
      and loaded.width % 2 == 1
      and loaded.height > 1
      and loaded.width > 1
    then
      return nil
    end
    local cause = "a picture with thin walls has an odd number of rows and columns, not %d by %d"
    return cause:format(loaded.height, loaded.width)
  end
  for row, line in ipairs(legend.cells[" "] and {} or loaded.grid) do
    if #line ~= #loaded.grid[1] then
      return ("this row has %d characters, but the first has %d"):format(#line, #loaded.grid[1]),
        row
    end
  end
end

---@param loaded gridpuzzle.LoadedLevel
---@param layout gridpuzzle.Layout
---@return integer[]?
---@return string? message
local function read_walls(loaded, layout)
  local walls = {}
  for cell = 1, layout.rows * layout.cols do
    walls[cell] = 0
    for _, heading in ipairs(headings.ALL) do
      local side = headings.STEPS[heading]
      local row = 2 * ((cell - 1) // layout.cols + 1) + side[1]
      local col = 2 * ((cell - 1) % layout.cols + 1) + side[2]
      local char = loaded:at(row, col) or " "
      if WALLS[char] == nil then
        return level.refuse(
          loaded,
          'expected "#" or a space between cells, not ' .. quote(char),
          row,
          col
        )
      end
      if WALLS[char] then walls[cell] = walls[cell] | 1 << headings.NUMBERS[heading] end
    end
  end
  return walls
end

---@param legend gridpuzzle.Legend
---@param loaded gridpuzzle.LoadedLevel
---@param layout gridpuzzle.Layout
---@return true?
---@return string? message
local function read_cells(legend, loaded, layout)
  local scale, cells, known, cell = legend.thin_walls and 2 or 1, layout.cells, legend.cells, 0
  local aliases = legend.aliases or {}
  for row = 1, layout.rows do
    local line = loaded.grid[row * scale]
    for col = 1, layout.cols do
      local char = line[col * scale] or " "
      cell, char = cell + 1, aliases[char] or char
      cells[cell] = char
      if not known[char] then
        local piece = legend.pieces[char]
          or legend.other_pieces and char:find "^[^%s%c]" and { kind = char, on = legend.floor }
        local full = #layout.pieces == legend.most_pieces
          and ("a level has at most %d pieces"):format(legend.most_pieces)
        if not piece or full then
          return picture.refuse(
            legend,
            loaded,
            layout,
            cell,
            piece and full or unknown(legend, char)
          )
        end
        cells[cell] = piece.on
        table.insert(layout.pieces, { kind = piece.kind, cell = cell })
        for _, kind in pairs(piece.lower or NONE) do
          table.insert(layout.pieces, { kind = kind, cell = cell })
        end
      end
    end
  end
  return true
end

---@param legend gridpuzzle.Legend
---@param layout gridpuzzle.Layout
---@param entry gridpuzzle.Under
---@param stacks table<integer, table> By cell: its `top` layer, and as keys the others it has.
---@return string? cause
local function put_under(legend, layout, entry, stacks)
  local row, col, char = entry[1], entry[2], entry[3]
  local inside = row >= 1 and row <= layout.rows and col >= 1 and col <= layout.cols
  local cell = (row - 1) * layout.cols + col
  local stack = inside and stacks[cell]
  if not stack then return ("no piece is on %d %d"):format(row, col) end
  local layer = (legend.layers or NONE)[char] or 0
  if layer >= stack.top then
    return ("%s cannot lie under the piece on %d %d"):format(quote(char), row, col)
  end
  if stack[layer] then return ("%d %d is given twice"):format(row, col) end
  stack[layer] = true
  if layer > 0 then
    table.insert(layout.pieces, { kind = char, cell = cell })
  elseif legend.cells[char] then
    layout.cells[cell] = char
  else
    return quote(char) .. " is not a cell of these rules"
  end
end

---@param legend gridpuzzle.Legend
---@param loaded gridpuzzle.LoadedLevel
---@return gridpuzzle.Layout?
---@return string? message
function picture.read(legend, loaded)
  local cause, row = misshapen(legend, loaded)
  if cause then return level.refuse(loaded, cause, row) end
  local scale = legend.thin_walls and 2 or 1
  local layout =
    { rows = loaded.height // scale, cols = loaded.width // scale, cells = {}, pieces = {} }
  local read, message = read_cells(legend, loaded, layout)
  if read and legend.thin_walls then
    layout.walls, message = read_walls(loaded, layout)
  end
  if message then return nil, message end
  local stacks = {}
  for _, piece in ipairs(loaded.under[1] and layout.pieces or NONE) do
    local layer = (legend.layers or NONE)[piece.kind] or math.huge
    stacks[piece.cell] = stacks[piece.cell] or { top = layer }
    stacks[piece.cell][layer] = true
  end
  for index, entry in ipairs(loaded.under) do
    cause = put_under(legend, layout, entry, stacks)
    local field = entry.line and "under: " or ("under[%d]: "):format(index)
    if cause then
      return level.refuse({ name = loaded.name, line = entry.line, rows = {} }, field .. cause)
    end
  end
  return layout
end

---@param cells string[]
---@param cols integer
---@param walls integer[]
---@return string[]
local function rows_with_walls(cells, cols, walls)
  local function wall(index, side)
    return walls[index] >> headings.NUMBERS[side] & 1 == 1 and "#" or " "
  end
  local function between(first, side)
    local line = {}
    for col = 1, cols do
      line[col] = wall(first + col, side)
    end
    return "+" .. table.concat(line, "+") .. "+"
  end
  local rows = { between(0, "U") }
  for first = 0, #cells - 1, cols do
    local line = { wall(first + 1, "L") }
    for col = 1, cols do
      line[col + 1] = cells[first + col] .. wall(first + col, "R")
    end
    rows[#rows + 1] = table.concat(line)
    rows[#rows + 1] = between(first, "D")
  end
  return rows
end

---@param cells string[]
---@param cols integer
---@param walls? integer[] Thin walls, for rules that have them.
---@return string[]
function picture.rows(cells, cols, walls)
  if walls then return rows_with_walls(cells, cols, walls) end
  local rows = {}
  for first = 1, #cells, cols do
    rows[#rows + 1] = table.concat(cells, "", first, first + cols - 1)
  end
  return rows
end

return picture
