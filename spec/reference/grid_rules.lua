-- Makes a model for `spec.reference.search` of any `gp.grid` rules, by running their functions on a
-- plain board for every branch of every move.
local board = require "spec.reference.board"
local grid = require "spec.reference.grid"

local World = {}
World.__index = World

local function conclude(world, caller, first, ...)
  world.running = caller
  if not first and type((...)) == "string" then error({ reason = ... }, 0) end
  return first, ...
end

-- A rule has a function to `run`, and the `older` rule that it replaced.
function World:call(rule, ...)
  local caller = self.running
  self.running = rule
  return conclude(self, caller, rule.run(self.board, ...))
end

-- Which of so many branches this run takes.
function World:branch(count)
  if count == 0 then error({}, 0) end
  self.counts[#self.counts + 1] = count
  self.path[#self.counts] = self.path[#self.counts] or 1
  return self.path[#self.counts]
end

function World:enter(state)
  self.state = { pieces = grid.copy(state.pieces), variables = grid.copy(state.variables) }
  self.state.lower = grid.copy(state.lower)
  self.name, self.cost, self.counts, self.written = nil, self.move_cost or 1, {}, {}
end

-- Data as text. It reads the engine's cells and read-only tables as well as the plain ones.
local function written(data)
  if type(data) ~= "table" then return ("%q"):format(data) end
  if data.floor then return tostring(data) end
  local words = {}
  for name, item in pairs(data) do
    words[#words + 1] = name .. "=" .. written(item)
  end
  table.sort(words)
  return "{" .. table.concat(words, " ") .. "}"
end

local function key(state)
  local words = {}
  for cell, piece in pairs(state.pieces) do
    piece.text = piece.text or written(piece)
    words[#words + 1] = tostring(cell) .. piece.text
  end
  table.sort(words)
  return table.concat(words) .. written(state.lower) .. written(state.variables)
end

-- Every branch of the move, in order: its `name`, and a `reason` or else its `state` and `cost`,
-- and the cells to which a piece was `written`.
function World:outcomes(from)
  local outcomes, from_key = {}, key(from)
  self.path = {}
  repeat
    self:enter(from)
    local is_legal, outcome = pcall(self.call, self, self.rules.move)
    if not is_legal and type(outcome) ~= "table" then error(outcome, 0) end
    if is_legal then
      outcome = key(self.state) == from_key and { reason = "nothing moves" }
        or { state = self.state, cost = self.cost, written = self.written }
    end
    outcome.name = self.name or "move"
    if outcome.state or outcome.reason then outcomes[#outcomes + 1] = outcome end
    local last = #self.counts
    while last > 0 and self.path[last] == self.counts[last] do
      self.path[last], last = nil, last - 1
    end
    self.path[last] = last > 0 and self.path[last] + 1 or nil
  until last == 0
  return outcomes
end

local function beside(of, cell, heading)
  local rows, cols = 0, 0
  for letter in heading:gmatch "." do
    rows, cols = grid.beside(rows, cols, letter)
  end
  local gaps = of.world.gaps
  if gaps and #heading == 1 and gaps[2 * cell.row + rows][2 * cell.col + cols] == "#" then
    return of.world.outside
  end
  return cell:offset(rows, cols)
end

local function derive(world, definition)
  for name, value in pairs(definition) do
    if type(value) == "function" then
      world.rules[name] = { run = value, older = world.rules[name] }
    end
  end
  for name, run in pairs(definition.steps or {}) do
    world.steps[name] = { run = run, older = world.steps[name] }
  end
  for _, role in ipairs { "pieces", "chains", "walls" } do
    for char in (definition[role] or ""):gmatch "." do
      world.roles[char] = role
    end
  end
  for _, layer in ipairs(definition.layers or {}) do
    for char in layer:gmatch "." do
      world.roles[char] = "layers"
      world.layers[char] = layer
    end
  end
  for _, alike in ipairs(definition.blocks or {}) do
    for char in alike:gmatch "." do
      world.roles[char], world.alike[char] = "blocks", alike:sub(1, 1)
    end
  end
  for name, value in pairs(definition.variables or {}) do
    world.state.variables[name] = value
  end
  world.wrap = world.wrap or definition.wrap
  world.thin_walls = world.thin_walls or definition.thin_walls
  world.move_cost = definition.cost or world.move_cost
end

local function lay_floor(world, level)
  local rows = level.rows
  if world.thin_walls then
    world.gaps, rows = grid.read({ rows = rows }, function() end), {}
    for row = 2, #level.rows, 2 do
      rows[row // 2] = level.rows[row]:gsub(".(.?)", "%1")
    end
  end
  local function is_piece(char)
    return (char:find "[<>^v]" or (world.roles[char] or "walls") ~= "walls") and char
  end
  local floors, pieces = grid.read({ rows = rows }, is_piece)
  for _, under in ipairs(level.under or {}) do
    local row, col, char = table.unpack(under)
    if is_piece(char) then
      table.insert(pieces, { kind = char, row = row, col = col })
    else
      floors[row][col] = char
    end
  end
  for row, line in ipairs(floors) do
    world.cells[row] = {}
    for col, floor in ipairs(line) do
      local is_wall = world.roles[floor] == "walls"
      world.cells[row][col] =
        board.cell { world = world, row = row, col = col, floor = floor, is_wall = is_wall }
    end
  end
  world.outside = board.cell { world = world, row = 0, col = 0, floor = "#", is_wall = true }
  world.board = board.new(world)
  return grid.read({ rows = rows }, function() end), pieces
end

local function place_pieces(world, picture, pieces)
  local function place(at, piece) world.state.pieces[world.cells[at.row][at.col]] = piece end
  for _, group in ipairs(grid.groups(pieces)) do
    local kind, shape = group[1].kind, {}
    for index, at in ipairs(group) do
      shape[index] = { row = at.row - group[1].row, col = at.col - group[1].col }
      if world.alike[kind] then
        place(at, { kind = world.alike[kind], shape = shape, index = index })
      end
      if world.roles[kind] == "pieces" then place(at, { kind = kind }) end
      if world.layers[kind] then world.cells[at.row][at.col]:set(kind) end
    end
    for rank, at in ipairs(world.roles[kind] == "chains" and grid.chain(picture, kind) or {}) do
      local arrow = ("<>^v"):find(picture[at.row][at.col], 1, true)
      place(at, { kind = kind, rank = rank, heading = grid.HEADINGS[arrow] })
    end
  end
end

-- What `puzzle:position` should show of a state.
local function contents(state)
  local pieces = {}
  for cell, piece in pairs(state.pieces) do
    pieces[tostring(cell) .. written(piece.kind)] = true
  end
  for place, kind in pairs(state.lower) do
    pieces[place:match "[^/]*" .. written(kind)] = true
  end
  return written { pieces = pieces, variables = state.variables }
end

local function contents_of_position(position)
  local pieces = {}
  for _, piece in ipairs(position:pieces()) do
    pieces[piece.row .. "," .. piece.col .. written(piece.kind)] = true
  end
  return written { pieces = pieces, variables = position.variables }
end

-- Takes a definition and then the changes of each `with`. Gives nil and why if `setup` refuses.
return function(definitions, level)
  local world = setmetatable({
    rules = { neighbour = { run = beside }, setup = { run = function() end } },
    steps = {},
    roles = { ["#"] = "walls" },
    alike = {},
    cells = {},
    layers = {},
    state = { pieces = {}, lower = {}, variables = {} },
    written = {},
    cost = 0,
  }, World)
  for _, definition in ipairs(definitions) do
    derive(world, definition)
  end
  place_pieces(world, lay_floor(world, level))
  for name, value in pairs(level.properties or {}) do
    world.state.variables[name] = tonumber(value)
  end
  local is_set_up, refusal = pcall(world.call, world, world.rules.setup)
  if not is_set_up then return nil, assert(refusal.reason, refusal) end

  local model = { start = world.state, key = key }
  model.contents, model.contents_of_position = contents, contents_of_position
  function model.outcomes(state)
    state.outcomes = state.outcomes or world:outcomes(state)
    return state.outcomes
  end
  function model.successors(state)
    local list = {}
    for _, outcome in ipairs(model.outcomes(state)) do
      if outcome.state then list[#list + 1] = { outcome.name, outcome.state, outcome.cost } end
    end
    return list
  end
  function model.won(state)
    world:enter(state)
    return not not world:call(world.rules.win)
  end
  return model
end
