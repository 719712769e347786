-- Lets the option `steer` see the board and turn the snake.
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local packed = require "gridpuzzle.input.classic.packed"

---What a bot sees before each second. The methods work only until the bot returns.
---@class gridpuzzle.SnakeView
---@field time integer The seconds played so far.
---@field rows integer
---@field cols integer
---@field head gridpuzzle.Cell
---@field tail gridpuzzle.Cell
---@field heading gridpuzzle.Heading
---@field length integer
---@field eaten integer
---@field at fun(self, row: integer, col: integer): "empty"|"apple"|"body"|"wall"
---@field next fun(self, heading: gridpuzzle.Heading, row?: integer, col?: integer): integer,integer
---@field apples fun(self): gridpuzzle.Cell[]

local WHOLE = options.integer(math.mininteger, math.maxinteger)
local HEADING = options.one_of(table.unpack(headings.ALL))

---@param caller string
---@param row any
---@param col any
---@return integer row
---@return integer col
local function check_cell(caller, row, col)
  options.argument(caller, "row", row, WHOLE)
  options.argument(caller, "col", col, WHOLE)
  return math.floor(row), math.floor(col)
end

---@param game gridpuzzle.SnakeGame
---@param check_view fun(view: any, caller: string)
---@return table methods
local function view_methods(game, check_view)
  local snake = assert(game.core)
  local board = game.board
  local methods = {}

  function methods.at(view, row, col)
    check_view(view, "view:at")
    row, col = check_cell("view:at", row, col)
    row, col = game:along(row, col, "R", 0)
    if row < 1 or row > board.rows or col < 1 or col > board.cols then return "wall" end
    return snake:at(row, col)
  end

  function methods.next(view, heading, row, col)
    check_view(view, "view:next")
    options.argument("view:next", "heading", heading, HEADING)
    if row == nil and col == nil then
      row, col = select(2, snake:state())
    end
    row, col = check_cell("view:next", row, col)
    return game:along(row, col, heading, 1)
  end

  function methods.apples(view)
    check_view(view, "view:apples")
    local apples = {}
    for index = 1, packed.count(board.apples) do
      local row, col = packed.get(board.apples, index)
      if snake:at(row, col) == "apple" then apples[#apples + 1] = { row, col } end
    end
    return apples
  end

  return methods
end

---@param game gridpuzzle.SnakeGame
---@return fun(time: integer): gridpuzzle.Heading steer Asks the bot, and returns the new heading.
return function(game)
  local snake = assert(game.core)
  local bot = assert(game.options.steer)
  local current
  local function check_view(view, caller)
    if view ~= nil and rawequal(view, current) then return end
    options.misuse("%s: call it with a colon, on the view that steer has just been given", caller)
  end
  local View = { __index = view_methods(game, check_view) }
  return function(time)
    local heading, row, col, length, eaten, tail_row, tail_col = snake:state()
    current = setmetatable({
      time = time,
      rows = game.board.rows,
      cols = game.board.cols,
      head = { row, col },
      tail = { tail_row, tail_col },
      heading = heading,
      length = length,
      eaten = eaten,
    }, View)
    local choice = bot(current)
    current = nil
    if choice == nil then return heading end
    options.argument("steer", "the returned heading", choice, HEADING)
    snake:face(choice)
    return choice
  end
end
