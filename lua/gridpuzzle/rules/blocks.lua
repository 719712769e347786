-- Klotski: slide rigid blocks until A stands on the goal. Only A may pass a gate, -.
local gp = require "gridpuzzle"

local OTHERS = "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
  .. [[!"$%&'()*+,/:<=>?@[\]^_`{|}~]]

local HEADINGS = { "L", "R", "U", "D" }

-- Whether a block may slide to a place. `is_free` keeps what is known of each cell.
local function fits(place, is_free)
  local cells = place.cells
  for index = 1, #cells do
    local cell = cells[index]
    local free = is_free[cell]
    if free == nil then
      free = (cell.floor ~= "-" or place.kind == "A") and cell:is "."
      is_free[cell] = free
    end
    if not free then return false end
  end
  return not place:is_avoided()
end

-- A step of its own, so that all its choices are learned at once.
local function choose_path(board, block)
  local is_free, seen, places, paths = {}, { [block] = true }, { [0] = block }, {}
  for _, cell in ipairs(block.cells) do
    is_free[cell] = true
  end
  local index = 0
  while places[index] do
    local place = places[index]
    for side = 1, #HEADINGS do
      local next = place:next(HEADINGS[side])
      if not seen[next] then
        seen[next] = true
        if fits(next, is_free) then
          local count = #places + 1
          places[count] = next
          paths[count] = (paths[index] or "") .. HEADINGS[side]
        end
      end
    end
    index = index + 1
  end
  return board:choose(paths)
end

local function can_stand(board, block)
  local is_open = {}
  for _, cell in ipairs(board:cells()) do
    is_open[cell] = true
  end
  for _, cell in ipairs(block.cells) do
    if not is_open[cell] then return false end
  end
  return true
end

-- A square must get to the bottom middle, past dominoes and single cells.
local function random_level(random, order)
  local rows, cols = table.unpack(order.size or { 5, 4 })
  if rows < 3 or cols < 3 then return nil, "a board has at least 3 rows and columns" end
  local picture, free, count = (("."):rep(cols) .. "\n"):rep(rows), rows * cols, 0
  local function put(char, at, offsets)
    local changed = picture
    for _, offset in ipairs(offsets) do
      if picture:sub(at + offset, at + offset) ~= "." then return end
      changed = changed:sub(1, at + offset - 1) .. char .. changed:sub(at + offset + 1)
    end
    picture, free, count = changed, free - #offsets, count + 1
  end
  put("A", random(cols - 1), { 0, 1, cols + 1, cols + 2 })
  local shapes, room = { { 0 }, { 0, 1 }, { 0, cols + 1 }, { 0, cols + 1 } }, random(3, 5)
  for _ = 1, 10 * #picture do
    if free > room and count <= #OTHERS then
      put(OTHERS:sub(count, count), random(#picture), shapes[random(4)])
    end
  end
  return ("%sgoal: %d %d"):format(picture, rows - 1, cols // 2)
end

return gp.grid {
  blocks = { "A", OTHERS },
  floors = "-",
  setup = function(board)
    local corner, first = board:named_cell "goal", board:find "A"
    if not first then return nil, "there is no block A" end
    if not corner then return nil, 'the line "goal: ROW COL" is missing' end
    local block = first:block()
    board.goal = block:offset(corner.row - block.row, corner.col - block.col)
    if not can_stand(board, board.goal) then
      return nil, "block A cannot stand with its top left on the goal", corner
    end
  end,
  steps = { choose_path = choose_path },
  move = function(board)
    local block = board:choose_block()
    local path = board:run("choose_path", block)
    block:lift()
    for heading in path:gmatch "." do
      block = block:next(heading)
    end
    block:put()
  end,
  win = function(board) return board.goal:is_there() end,
  looks = {
    A = { name = "block A", color = "red" },
    B = {
      name = "block",
      help = "It slides through free cells. Any way, however long, is one move.",
    },
    ["-"] = { name = "gate", shape = "gate", help = "Only A may pass it." },
  },
  random_level = random_level,
  goal = "Slide the blocks until A stands on its goal.",
}
