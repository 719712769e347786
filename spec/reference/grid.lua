-- Pictures and pieces, for the references. A piece is `{ kind, row, col }`, and is never changed.
local grid = {}

grid.HEADINGS = { "L", "R", "U", "D" }

local STEPS = { L = { 0, -1 }, R = { 0, 1 }, U = { -1, 0 }, D = { 1, 0 } }

function grid.beside(row, col, heading) return row + STEPS[heading][1], col + STEPS[heading][2] end

function grid.move_name(row, col, heading) return row .. "," .. col .. ":" .. heading end

function grid.copy(original)
  local copy = {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  return copy
end

function grid.at(cells, row, col) return cells[row] and cells[row][col] end

-- Splits a level into rows of cells and a list of pieces. `kind_of(char)` gives a piece's kind,
-- and the cell beneath it if that is not ".".
function grid.read(level, kind_of)
  local cells, pieces = {}, {}
  for row, text in ipairs(level.rows) do
    cells[row] = {}
    for col, char in text:gmatch "()(.)" do
      local kind, beneath = kind_of(char)
      cells[row][col] = kind and (beneath or ".") or char
      if kind then pieces[#pieces + 1] = { kind = kind, row = row, col = col } end
    end
  end
  for _, under in ipairs(level.under or {}) do
    cells[under[1]][under[2]] = under[3]
  end
  return cells, pieces
end

-- The index of the piece on a cell. One that has left the board has no row.
function grid.occupant(pieces, row, col, but)
  for index, piece in ipairs(pieces) do
    if piece.row == row and piece.col == col and index ~= but then return index end
  end
end

function grid.put(pieces, index, row, col)
  pieces[index] = { kind = pieces[index].kind, row = row, col = col }
end

function grid.any_left(pieces, kind)
  for _, piece in ipairs(pieces) do
    if piece.kind == kind and piece.row then return true end
  end
  return false
end

-- The first cell of a character, other than the one given.
function grid.find(cells, char, but_row, but_col)
  for row, line in ipairs(cells) do
    for col, found in ipairs(line) do
      if found == char and (row ~= but_row or col ~= but_col) then return row, col end
    end
  end
end

-- For a body cell, the heading of the next one towards the head.
grid.ARROWS = { L = "<", R = ">", U = "^", D = "v" }

-- The cells of a head and of the arrows that lead to it, head first; nothing if there is no head.
function grid.chain(cells, head)
  local row, col = grid.find(cells, head)
  local parts = row and { { row = row, col = col } }
  for _, part in ipairs(parts or {}) do
    for heading, step in pairs(STEPS) do
      row, col = part.row - step[1], part.col - step[2]
      if grid.at(cells, row, col) == grid.ARROWS[heading] then
        parts[#parts + 1] = { row = row, col = col }
      end
    end
  end
  return parts
end

-- A list of the pieces of each kind, in the order of their first.
function grid.groups(pieces)
  local groups, by_kind = {}, {}
  for _, piece in ipairs(pieces) do
    if not by_kind[piece.kind] then
      by_kind[piece.kind] = {}
      groups[#groups + 1] = by_kind[piece.kind]
    end
    table.insert(by_kind[piece.kind], piece)
  end
  return groups
end

-- Equal just when two lists have the same cells in the same order.
function grid.route(parts)
  local words = {}
  for index, part in ipairs(parts) do
    words[index] = part.row .. "," .. part.col .. ";"
  end
  return table.concat(words)
end

-- The indices of the pieces on the board, front first, with ties in reading order.
function grid.front_first(pieces, heading)
  local order, rank = {}, {}
  for index, piece in ipairs(pieces) do
    if piece.row then
      local ahead = piece.row * STEPS[heading][1] + piece.col * STEPS[heading][2]
      order[#order + 1], rank[index] = index, (-ahead * 2048 + piece.row) * 2048 + piece.col
    end
  end
  table.sort(order, function(a, b) return rank[a] < rank[b] end)
  return order
end

-- Whether pieces form `shape` somewhere: rows of kinds, with "." for none.
function grid.forms(pieces, shape)
  local _, spots = grid.read({ rows = shape }, function(char) return char ~= "." and char end)
  for _, anchor in ipairs(pieces) do
    local fits = anchor.row
    for _, spot in ipairs(fits and spots or {}) do
      local row, col = anchor.row + spot.row - spots[1].row, anchor.col + spot.col - spots[1].col
      local piece = pieces[grid.occupant(pieces, row, col)]
      fits = fits and piece and piece.kind == spot.kind
    end
    if fits then return true end
  end
  return false
end

-- Equal just when like pieces are on the same cells, and the same flags have the same values.
function grid.key(pieces, flags)
  local words = {}
  for _, piece in ipairs(pieces) do
    if piece.row then words[#words + 1] = piece.kind .. "@" .. piece.row .. "," .. piece.col end
  end
  for name, value in pairs(flags or {}) do
    words[#words + 1] = name .. "=" .. value
  end
  table.sort(words)
  return table.concat(words, " ")
end

return grid
