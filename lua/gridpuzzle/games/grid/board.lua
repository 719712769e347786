-- The board as a rule sees it: questions about all its cells, choices, steps and variables.
local Cell = require "gridpuzzle.games.grid.cell"
local constants = require("gridpuzzle.core").constants
local count_distinct = require("gridpuzzle.core").count_distinct
local groups = require "gridpuzzle.games.grid.groups"
local options = require "gridpuzzle.base.options"
local runs = require "gridpuzzle.games.grid.runs"
local text = require "gridpuzzle.base.text"

local interrupt = runs.interrupt
local misuse = options.misuse
local quote = text.quote

---Any other field is a variable. A variable hides a method of its name.
---@class gridpuzzle.Board
---@field rows integer
---@field cols integer
---@field [string] any
local Board = {}

local WORLD = {} -- the key of a board's world

local WHOLE = options.integer(-(1 << 31), 1 << 31)
local MOST_UNPACKED = 200

---@param caller string
---@param self any
---@return gridpuzzle.World
local function world_of(caller, self)
  return type(self) == "table" and rawget(self, WORLD)
    or misuse("%s: self must be the board (call methods with a colon), not %s", caller, quote(self))
end

---@param caller string
---@param set gridpuzzle.Set
local function refuse_wall(caller, set)
  misuse("%s: %s is a wall, which is no piece; `board:cells` lists walls", caller, quote(set.wall))
end

---@param caller string
---@param self any
---@param what any
---@param extra? any An argument that the method does not take.
---@return gridpuzzle.World
---@return integer set
local function open(caller, self, what, extra)
  local world = world_of(caller, self)
  if extra then Cell.check_extra(caller, extra, "only `count` can ask about floors") end
  local set = world.sets[what] or world.values:set(caller, what)
  if set.wall then refuse_wall(caller, set) end
  if set.layers and set.layers[2] and caller ~= "has" then
    misuse("%s: %s has pieces of several layers; ask about one at a time", caller, quote(what))
  end
  return world, set.id
end

---The first cell, in reading order, that holds one of these pieces.
---@param what string|any[] Characters, or a list of pieces.
---@param extra? any
---@return gridpuzzle.GridCell cell nil if there is none.
function Board:find(what, extra)
  local world, set = open("find", self, what, extra)
  local found = world.handle:find(set) or interrupt(world)
  return found > 0 and world:cell_of(found - 1) or nil --[[@as any]]
end

---Whether any cell holds one of these pieces.
---@param what string|any[]
---@param extra? any
---@return boolean
function Board:has(what, extra)
  local world, set = open("has", self, what, extra)
  return (world.handle:has(set) or interrupt(world)) == 1
end

-- Counts by halves, so that what is learned of each is its count, and not its arrangement.
local COUNT_ON = { name = "count" }

function COUNT_ON.run(board, what, floors, first, last)
  local world = board[WORLD]
  if first == last then return world.cell_lists[floors][first]:is(what) and 1 or 0 end
  local middle = (first + last) // 2
  return runs.call(world, COUNT_ON, nil, false, what, floors, first, middle)
    + runs.call(world, COUNT_ON, nil, false, what, floors, middle + 1, last)
end

---How many cells hold one of these pieces.
---@param what string|any[]
---@param floors? string Only the cells that have one of these count.
---@return integer
function Board:count(what, floors)
  local world, set = open("count", self, what)
  -- A count from `gsub` may follow the pieces.
  if floors == nil or math.type(floors) then return world.handle:count(set) or interrupt(world) end
  local last = #Board.cells(self, floors)
  return last > 0 and runs.call(world, COUNT_ON, nil, false, what, floors, 1, last) or 0
end

---The cell at a row and column. Outside the board it is a wall.
---@param row integer
---@param col integer
---@return gridpuzzle.GridCell
function Board:at(row, col)
  local world = world_of("at", self)
  if math.type(row) ~= "integer" or math.type(col) ~= "integer" then
    options.argument("at", "the row", row, WHOLE)
    options.argument("at", "the column", col, WHOLE)
  end
  local cell = world:at(math.floor(row), math.floor(col))
  runs.count_idle(world)
  return cell
end

---The cells that have one of these floors or walls, or else all but the walls, in reading order.
---@param floors? string
---@return gridpuzzle.GridCell[]
function Board:cells(floors)
  local world = world_of("cells", self)
  local key = floors == nil or floors
  if not world.cell_lists[key] then
    options.argument("cells", "the floors", floors or "", options.typed "string")
    local wanted = options.set_of(text.characters(floors or ""))
    local cells = {}
    for char in pairs(wanted) do
      if not world.spec.picture.cells[char] then
        misuse("cells: %s is neither a floor nor a wall", quote(char))
      end
    end
    for index, char in ipairs(world.floors) do
      if wanted[char] or not floors and world.slots[index] then
        cells[#cells + 1] = world:cell(index)
      end
    end
    world.cell_lists[key] = cells
  end
  local cells = world.cell_lists[key]
  -- A constructor makes the copy at its full size, where `table.move` has to grow it.
  return #cells <= MOST_UNPACKED and { table.unpack(cells) } or table.move(cells, 1, #cells, 1, {})
end

---In `setup`: the cell that a line of the level such as `goal: 4 2` names, if it has that line.
---@param property string
---@return gridpuzzle.GridCell?
function Board:named_cell(property)
  local world = world_of("named_cell", self)
  local level = world.level or misuse "named_cell: only `setup` can read the level"
  options.argument("named_cell", "the key", property, options.typed "string")
  local value = level.properties[property:lower()]
  if not value then return nil end
  local row, col = value:match "^%s*(%d%d?%d?%d?)[%s,]+(%d%d?%d?%d?)%s*$"
  row, col = tonumber(row), tonumber(col)
  if not row or row < 1 or row > world.rows or col < 1 or col > world.cols then
    runs.refuse(
      world,
      ("expected %s: ROW COLUMN, on the board, not %s"):format(property, quote(value))
    )
  end
  return world:at(row --[[@as integer]], col --[[@as integer]])
end

---@param item any
---@param index integer
---@return string
local function label_of(item, index)
  if type(item) == "number" then return "\1" .. item end
  if type(item) == "string" then return ":" .. item:gsub("[%s%c]", "_") end
  if type(item) == "boolean" or Cell.check(item) then return ":" .. tostring(item) end
  return "\1" .. index
end

---@param caller string
---@param world gridpuzzle.World
local function check_choosing(caller, world)
  if world.run and world.run.root ~= constants.MOVE_CALL then
    misuse("%s: only a move can choose", caller)
  end
end

---A list with a hole or a repeat would lose moves, or count them twice.
---@param choices table
---@param outside gridpuzzle.GridCell A list of a corner's neighbours has this one twice.
local function check_list(choices, outside)
  if count_distinct(choices) then return end
  local seen = {}
  local count = 0
  local name
  for key, item in pairs(choices) do
    if math.type(key) == "integer" and key > 0 then
      if seen[item] then misuse("choose: the list has %s twice", quote(item)) end
      count = count + 1
      seen[item] = item ~= outside
    elseif key ~= 0 and key ~= "n" then
      name = key
    end
  end
  for index = 1, count do
    if choices[index] == nil then misuse("choose: the list has a hole at %d", index) end
  end
  if name ~= nil and count == 0 then
    misuse 'choose: this is a set, not a list such as { "L", "R" }'
  end
end

---One item of a list, or one number from 1 to a count. Every one of them makes a move of its own,
---and adds to the move's name. Where there is nothing to choose from, there is no move.
---@generic T
---@param choices T[]
---@return T
---@overload fun(self: gridpuzzle.Board, count: integer): integer
function Board:choose(choices)
  local world = world_of("choose", self)
  local is_list = type(choices) == "table"
  local count ---@type integer?
  if is_list then
    count = #choices
  elseif math.type(choices) then
    count = math.tointeger(choices)
  end
  if not count or count < 0 or count > constants.MAX_BRANCHES then
    local expected = "a list, or a count up to " .. constants.MAX_BRANCHES
    misuse("choose: the choices must be %s, not %s", expected, quote(choices))
  end
  check_choosing("choose", world)
  if count == 0 then
    if is_list then check_list(choices, world.outside) end
    runs.refuse(world)
  end
  local index, is_new = world.handle:choose(count --[[@as integer]])
  if is_list and is_new then
    check_list(choices, world.outside)
    runs.foresee_choice(world, choices, label_of)
  end
  index = (index or interrupt(world)) + 1
  local item = index ---@type any
  if is_list then item = choices[index] end
  world.name = world.name .. label_of(item, index)
  return item
end

---@param world gridpuzzle.World
---@param caller string
---@param set integer
---@return gridpuzzle.GridCell
local function choose_cell(world, caller, set)
  check_choosing(caller, world)
  local cell = world:cell_of((world.handle:choose_cell(set) or interrupt(world)) - 1)
  world.name = ("%s:%d,%d"):format(world.name, cell.row, cell.col)
  return cell
end

---One of the cells that hold one of these pieces, as `choose` picks from a list.
---@param what string|any[]
---@param extra? any
---@return gridpuzzle.GridCell
function Board:choose_cell(what, extra)
  local world, set = open("choose_cell", self, what, extra)
  return choose_cell(world, "choose_cell", set)
end

---One of the blocks, or of those of these characters, as `choose` picks from a list.
---@param what? string
---@return gridpuzzle.Block
function Board:choose_block(what)
  local world = world_of("choose_block", self)
  if what ~= nil then open("choose_block", self, what) end
  local set = require("gridpuzzle.games.grid.block").first_cells(world, what)
  return choose_cell(world, "choose_block", set):block() --[[@as gridpuzzle.Block]]
end

---The chain whose head has this character, if it is on the board.
---@param head string
---@return gridpuzzle.Chain chain nil if it is not.
function Board:chain(head)
  return require("gridpuzzle.games.grid.chain").find(world_of("chain", self), head) --[[@as any]]
end

---Names the move, in place of what its choices so far have made of the name.
---@param name string
function Board:name(name)
  if type(name) ~= "string" or not name:find "^[^%s%c]+$" then
    misuse("name: a move's name must be a string with no spaces, not %s", quote(name))
  end
  world_of("name", self).name = "\0:" .. name
end

---Adds to the cost of the move.
---@param amount number
function Board:add_cost(amount)
  local world = world_of("add_cost", self)
  if not world.spec.cost then
    misuse "add_cost: give the rules a `cost` for each move first, if only 0"
  end
  if not options.amount(amount) or amount == math.huge then
    misuse("add_cost: the amount must be a finite number, 0 or more, not %s", quote(amount))
  end
  if not world.handle:add_cost(amount) then interrupt(world) end
end

---Runs a step, which is learned apart from its caller, and returns its results.
---@param step string
---@param ... any Plain data and cells.
---@return any ...
function Board:run(step, ...)
  local world = world_of("run", self)
  return runs.call(world, runs.step(world, "run", step), nil, false, ...)
end

---Runs a step for each cell that now holds one of these pieces, in reading order, with the cell as
---its first argument. It stops at the first true result, and returns that.
---@param what string|any[]
---@param step string
---@param ... any
---@return any ...
function Board:each(what, step, ...)
  local world, set = open("each", self, what)
  return runs.call(world, runs.step(world, "each", step), set, false, ...)
end

---As `each`, from the last cell to the first.
---@param what string|any[]
---@param step string
---@param ... any
---@return any ...
function Board:each_reversed(what, step, ...)
  local world, set = open("each_reversed", self, what)
  return runs.call(world, runs.step(world, "each_reversed", step), set, true, ...)
end

---Lets these pieces fall, each with all that it is joined to, until all of them rest on something.
---@param what string|any[]
---@param heading? string D unless given.
---@return boolean has_fallen
function Board:fall(what, heading) return groups.fall(world_of("fall", self), what, heading or "D") end

---Runs the function that the running one replaced in `with`.
---@param ... any Its arguments after the board.
---@return any ...
function Board:super(...) return runs.super(world_of("super", self), ...) end

---@param world gridpuzzle.World
---@param name any
local function refuse_name(world, name)
  if name == "rows" or name == "cols" then misuse "the size of the board never changes" end
  local known = table.concat(options.sorted_keys(world.values.variables), ", ")
  local advice = known == "" and "declare it in `variables`" or "variables: " .. known
  misuse("the board has no method or variable %s (%s)", quote(name), advice)
end

local Meta = { __name = "gridpuzzle.Board" }

function Meta.__tostring(board)
  return require("gridpuzzle.games.grid.states").draw_running(board[WORLD])
end

function Meta.__index(board, name)
  local world = board[WORLD]
  local variable = world.values.variables[name]
  if variable then return variable.values[world.handle:get(variable.slot) or interrupt(world)] end
  local method = Board[name]
  if method then return method end
  if name == "rows" or name == "cols" then return world[name] end
  refuse_name(world, name)
end

function Meta.__newindex(board, name, value)
  local world = board[WORLD]
  local values = world.values
  local variable = values.variables[name]
  if not variable then
    if not world.level or type(name) ~= "string" then refuse_name(world, name) end
    variable = values:add_variable(name)
  end
  if not world.handle:set(variable.slot, values:number(variable, value)) then interrupt(world) end
end

---@param world gridpuzzle.World
---@return gridpuzzle.Board
return function(world) return setmetatable({ [WORLD] = world }, Meta) end
