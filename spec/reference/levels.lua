-- For each bundled rule set, a maker of small levels from `math.random`. Many cannot be won.
local canvas = require "spec.reference.canvas"

local random = math.random

local levels = {}

local function pick(list) return list[random(#list)] end

function levels.marbles(rows, cols)
  local board = canvas(rows or random(4, 10), cols or random(4, 10), random(4) > 1 and "#")
  return board:scatter("RBO"):sprinkle("#", random() * 0.35):level()
end

function levels.tilt()
  local board = canvas(random(3, 5), random(4, 6))
  board:scatter("O" .. ("G"):rep(random(3)) .. ("B"):rep(random(0, 2)))
  return board:sprinkle("#", 0.2):level()
end

function levels.gadgets()
  local board = canvas(random(3, 6), random(4, 7)):scatter "RBO"
  board:scatter(
    pick { "", "11", "1199" } .. pick { "", "kD", "kDD", "D" } .. ("x"):rep(random(0, 3))
  )
  local level = board:sprinkle("####~~<>^v/\\/\\*", random() * 0.4):level()
  for row, text in ipairs(random(3) == 1 and level.rows or {}) do
    local col = text:find "R"
    if col then level.under = { { row, col, pick { "x", "k", "D", "~", "/", "<" } } } end
  end
  return level
end

function levels.lunar_lockout()
  local board = canvas(pick { 3, 5, 5 }, pick { 5, 5, 7 })
  return board:scatter("X" .. ("h"):rep(random(3, 5))):level()
end

function levels.ricochet()
  local robots = pick { "R", "RG", "GY", "YB", "BRG" }
  local side = #robots == 3 and 3 or random(3, 5)
  local board = canvas(side, side):scatter(robots .. robots:sub(1, 1):lower())
  return board:level_with_thin_walls(0.2, true)
end

function levels.atomix()
  local molecule = pick { "12", "1/1", "121", "1./23", ".1/12", "1.2" }
  local spare = #molecule < 4 and pick { "", "", "1", "9" } or ""
  local atoms = molecule:gsub("[./]", "") .. spare
  local board = canvas(3, #atoms > 3 and 3 or 4):scatter(atoms)
  local level = board:sprinkle("#", 0.2):level()
  level.properties = { molecule = molecule }
  return level
end

function levels.sokoban()
  local board = canvas(random(5, 6), random(5, 7), "#", " ")
  board:scatter(pick { "@$.", "@$..", "+$", "@$.*", "+$$.", "@$$.." })
  return board:sprinkle("#-_", 0.15):level()
end

function levels.rush_hour()
  local board = canvas(random(3, 5), random(4, 5))
  local exit_row = random(#board)
  board[exit_row][1], board[exit_row][2] = "A", "A"
  for letter in ("BCDEFGHIJKLM"):gmatch "." do
    local row, col = board:free_cell()
    local down, last = random(3) > 1 and 1 or 0, pick { 1, 1, 2 }
    local fits = row
    for offset = 0, last do
      local line = fits and board[row + offset * down]
      fits = line and line[col + offset * (1 - down)] == "."
    end
    for offset = 0, fits and last or -1 do
      board[row + offset * down][col + offset * (1 - down)] = letter
    end
  end
  return board:sprinkle("#", 0.05):level()
end

function levels.sliding()
  local rows, cols = table.unpack(pick { { 2, 2 }, { 2, 3 }, { 3, 2 }, { 1, 12 } })
  local tiles = ("0123456789AB"):sub(1, rows * cols)
  local level = canvas(rows, cols):scatter(tiles):level()
  if rows == 1 then level.properties = { size = "1 " .. cols } end
  return level
end

function levels.snake()
  local board = canvas(random(2, 4), random(3, 5)):trail("@", random(4), true)
  return board:scatter(("*"):rep(random(3))):sprinkle("#", 0.25):level()
end

function levels.tiles()
  local rows, tiles, highest = {}, random(2, 5), random(2, 3)
  for row = 1, random(6) do
    local digits = ("?"):rep(2 * tiles):gsub(".", function() return random(highest) end)
    rows[row] = row % 2 == 1 and digits or "." .. digits:sub(3) .. "."
  end
  return { rows = rows }
end

-- Whether the block A has floor under it with its top left on that cell.
local function can_stand(rows, goal_row, goal_col)
  local cells, top, left = {}, math.huge, math.huge
  for row, line in ipairs(rows) do
    for col in line:gmatch "()A" do
      cells[#cells + 1] = { row, col }
      top = math.min(top, row)
      left = math.min(left, col)
    end
  end
  for _, cell in ipairs(cells) do
    local line, col = rows[cell[1] - top + goal_row] or "", cell[2] - left + goal_col
    if not line:sub(col, col):find "[^#]" then return false end
  end
  return true
end

function levels.blocks()
  local board = canvas(3, random(3, 4)):trail("A", random(3))
  for char in ("Bc7"):gmatch "." do
    board:trail(char, pick { 1, 2, 2, 3 })
  end
  local level = board:scatter(pick { "", "", "-", "#", "B" }):level()
  local row, col = random(2), random(3)
  if not can_stand(level.rows, row, col) then return levels.blocks() end
  level.properties = { goal = row .. " " .. col }
  return level
end

function levels.peg()
  local board = canvas(random(3, 4), 4):trail("o", random(3, 7)):sprinkle("#o", 0.1)
  local level = board:level()
  level.properties = {
    lattice = pick { "square", "triangle" },
    goal = random(3) == 1 and random(3) .. " " .. random(4) or nil,
  }
  local row, col = (level.properties.goal or ""):match "(%d) (%d)"
  if row and level.rows[tonumber(row)]:sub(col, col) == "#" then level.properties.goal = nil end
  return level
end

-- What starts in the air falls after the first move.
function levels.snakebird()
  local board = canvas(random(3, 4), random(4, 5))
  for char in pick({ "R", "B", "RG", "GB" }):gmatch "." do
    board:trail(char, random(3), true)
  end
  for char in pick({ "", "0", "0", "19" }):gmatch "." do
    board:trail(char, random(2))
  end
  board:scatter(pick { "ETT", "ETT", "E" } .. pick { "", "F", "#", "0", "x" })
  local level = board:level()
  local ground = level.rows[1]:gsub(".", function() return pick { "#", "#", "#", "x", "~" } end)
  table.insert(level.rows, ground)
  return level
end

return levels
