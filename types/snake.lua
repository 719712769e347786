---@meta
-- The core's game of snake. Cells and turns are packed pairs, as `core.scan_pairs` makes them.

---@alias gridpuzzle.core.SnakeStatus "playing"|"wall"|"body"|"endless"|"memory"

---@class gridpuzzle.core.Snake
---@field close fun(self: gridpuzzle.core.Snake)
local Snake = {} -- luacheck: ignore 241

---@param cells string
---@param item "apple"|"wall"
---@return integer placed Fewer than all if a cell is taken, or there is no memory.
---@return gridpuzzle.core.SnakeStatus
function Snake:place(cells, item) end

---@param turns string Seconds, each with its quarter turns clockwise, in any order.
---@return integer repeated A second that has two turns, or 0.
---@return gridpuzzle.core.SnakeStatus
function Snake:script(turns) end

---@param heading gridpuzzle.Heading
function Snake:face(heading) end

---Plays up to a second, but returns sooner after a few milliseconds.
---@param last_second? number
---@return integer survived
---@return gridpuzzle.core.SnakeStatus
function Snake:run(last_second) end

---@return gridpuzzle.Heading heading
---@return integer row
---@return integer col
---@return integer length
---@return integer eaten
---@return integer tail_row
---@return integer tail_col
function Snake:state() end

---@param row integer
---@param col integer
---@return "empty"|"body"|"apple"|"wall"
function Snake:at(row, col) end

---@class gridpuzzle.core
---@field pair_bytes integer The size of a packed pair.
---@field pair_shift integer The bits of its second member, above which the first lies.
local core = {} -- luacheck: ignore 241

---@param rows integer
---@param cols integer
---@param row integer
---@param col integer
---@param heading gridpuzzle.Heading
---@param wrap? boolean
---@param tail_first? boolean
---@param always_grows? boolean
---@param steered? boolean
---@param max_memory? number
---@return gridpuzzle.core.Snake? game Nil if there is no memory.
function core.snake(
  rows,
  cols,
  row,
  col,
  heading,
  wrap,
  tail_first,
  always_grows,
  steered,
  max_memory
)
end
