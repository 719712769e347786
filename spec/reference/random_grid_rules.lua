-- Random rule files for `gp.grid`, and levels for them, from `math.random`.
--
-- Every function of such a file has two cells `a` and `b`, a heading `h`, some data `v` and a depth
-- `n`. Its statements are drawn from templates, in which `$word` stands for one of that word's own.
local canvas = require "spec.reference.canvas"

local random = math.random

local function pick(list) return list[random(#list)] end

local function lines(text)
  local list = {}
  for line in text:gmatch "[^\n]+" do
    list[#list + 1] = line:match "^%s*(.*)"
  end
  return list
end

local WORDS = {
  cell = lines [[
    a
    a
    b
    b
    a:next(h)
    b:next(h)
    a:next($heading)
    b:offset($small, $small)
    board:at($digit, $digit)
    a:last_free(h)
    (board:find($pieces) or b)
    (board:cells("_")[1] or a)
    (board.spot or a)]],
  heading = { "h", "h", '"L"', '"R"', '"U"', '"D"', '"UL"', '"DR"' },
  small = { "-1", "0", "1", "2" },
  lower = { '"k"', '"m"', '"n"' },
  mixed = { '"k"', '"mn"', '"km"', '"qn"', '".k"', '{ 7, "m" }' },
  side = { '"L"', '"R"', '"U"', '"D"' },
  digit = { "1", "2", "3" },
  piece = { '"p"', '"q"', '"q"', '"."', '"."', "7", '"gem"', "true", "false" },
  pieces = { '"p"', '"q"', '"pq"', '"@q"', '{ "q", 7, "gem" }', "7", "{ true, false }" },
  what = { "$pieces", "$pieces", '"."', '"."', '".q"', '"#"', '"#~p"' },
  datum = lines [[
    ($cell):get()
    $test
    board.count_up % 3
    board:count($pieces)
    board:count($pieces, "_")
    #($cell):connected($pieces)
    #a:connected("@pq", { h, "UL" })
    { h, { board.lamp } }
    a.row / 2
    h
    nil]],
  test = lines [[
    ($cell):is($what)
    ($cell):is($what)
    not ($cell):is($what)
    ($cell):get() == ($cell):get()
    ($cell).floor == "_"
    board:has($pieces)
    board:count($pieces) > $digit
    board.lamp
    board.count_up % 2 == 0
    board.memory == h
    v == true
    a == b
    h == $heading]],
  statement = lines [[
    a = $cell
    b = $cell
    v = $datum
    put($cell, $piece)
    carry($cell, $cell)
    carry(b, b:next(h))
    a, b = b, a carry(a, b)
    if $test then $statement end
    if $test then $statement else $statement $statement end
    if $test and $test then return nil, "reason $digit" end
    board.lamp = $test
    board.spot = $cell
    board.memory = $datum
    board.count_up = (board.count_up + 1) % 5
    $theme
    $theme
    $call
    $call
    $call]],
  call = lines [[
    v = board:run("$step", $cell, h, 0)
    v, b = board:run("$step", $cell, $heading, 0, $datum) b = b or a
    v = board:each($pieces, "$step", h, 0)
    v = board:each_reversed($pieces, "$step", $heading, 0)]],
  choice = lines [[
    h = board:choose { "L", "U", "DR" }
    v = board:choose(2)
    v = board:choose { true, false }
    v = board:choose(board:count($pieces) % 3)
    h = board:choose({ { "R" }, { "D" } })[1]
    b = board:choose { board:at(1, 1), board:at(1, 2) }
    if board:count "q" < 3 then v = board:each("q", "offer", h) end
    if board:count "pq" < 3 then v = board:each_reversed("pq", "offer", "U") end
    if board:count "pq" < 4 then b = board:choose_cell "pq" end]],
  ending = lines [[
    return $test
    return $test, $cell
    return $datum
    return $test and $datum
    -- no result
    -- no result]],
  win = lines [[
    a.floor == "_"
    a.floor == "_" and $test
    a.row == board.rows and $test
    board:each("@", "is_home")
    a.col > 2 and not board:has($pieces)]],
}

-- A move takes the player one row at most. The gaps leave the bound admissible but inconsistent.
local HEURISTIC = [[heuristic = function(board, cell, piece)
    if piece == "@" and cell.col ~= $digit then return math.min(board.rows - cell.row, cell.row) end
  end,]]

local SWAPS = 'pieces = "@pqxy", interchangeable = "xy",'

local THEMES = {
  plain = { theme = { "$statement" } },
  -- Each value that is new to a cell or a variable may need wider keys.
  growing = {
    theme = lines [[
      board.count_up = board.count_up + 1
      board.count_up = board.count_up * 3 + a.col
      put($cell, board.count_up % 40)
      put(b, a.row * 10 + a.col)
      if math.type(b:get()) then b:set(b:get() % 50 + 1) end]],
    move = "board.count_up = board.count_up + $digit",
  },
  -- Keys list the pieces, which multiply.
  large = {
    theme = { "put(a:offset($small, $small), $piece)", "put(b:next(h), a.col % 9)" },
    size = { 12, 25 },
    move = 'put(b, "q")',
  },
  -- Keys have a field for each cell, in many words, and some moves have very many steps.
  full = {
    theme = { "$statement", "put(b, a.row * 9 + a.col)" },
    move = 'if a.row == 2 then board:run("descend", 270) end',
    fields = 'pieces = "@pqr",',
    size = { 7, 9 },
    crowd = ("r"):rep(26),
  },
  chains = {
    theme = lines [[
      board:run("crawl", "S", h, $test)
      board:run("crawl", "Z", $heading, false)
      v = #board:chain("S"):cells()
      b = table.remove(board:chain("Z"):cells())]],
    move = 'board:run("crawl", board:choose { "S", "Z" }, h, a.floor == "_")',
    fields = 'chains = "SZ",',
    trails = "SZ",
    lattice = { "", "wrap = true," },
  },
  blocks = {
    theme = lines [[
      board:run("shove", ($cell):block(), h)
      board:run("shove", board:find("A"):block(), $heading)
      v = board:find("B"):block():offset($small, $small):is_there()
      b = board:at(board:find("B"):block().row, board:find("A"):block().col)]],
    move = 'board:run("shove", board:choose_block(h == "L" and "B" or nil), h)',
    fields = 'blocks = { "A", "BC" },',
    trails = "ABC",
  },
  layers = {
    theme = lines [[
      lay($cell, $lower)
      lay($cell, ".", $lower)
      if is_floor(b) then a:move_to(b, $lower) end
      v = ($cell):get($lower)
      if ($cell):is($mixed) then $statement end
      v = board:has($mixed)
      v = board:count "." + board:count($lower) + board:count("mn", "_.")
      b = board:find($lower) or board:find "." or b
      v = board:each("mn", "third", h, 0)]],
    move = 'if a:is "m" then a:set(".", "m") elseif b:is($mixed) then b:set($lower) end',
    fields = 'layers = { "k", "mn" },',
    crowd = "kmmn",
    under = "km",
  },
  -- Chains and blocks are pushed too. Nothing falls, since the edges may join.
  pushes = {
    theme = { "tie($cell, $side)", "v = ($cell):push($side)", 'v = b:push($heading, "pqSA")' },
    move = 'tie(a:next(h), $side) if a:next(h):push(h, "pqSAB") then v = a:push(h) end a = board:find "@"',
    fields = 'bonds = true, chains = "S", blocks = { "A", "B" },',
    trails = "SAB",
    size = { 5, 6 },
    lattice = { "", "wrap = true," },
  },
  bonds = {
    theme = lines [[
      tie($cell, $side)
      v = tie(b, $side)
      a:next(h):split($side)
      v = ($cell):is_joined($side)
      v = ($cell):push($side, $pieces)
      v = board:fall($pieces, $side)]],
    move = 'b = board:choose_cell "pq@" tie(b, $side) b:push(h, "pq") board:fall("pq", $side)',
    fields = "bonds = true,",
    crowd = "ppq",
    lattice = { "", "", "thin_walls = true," },
  },
  costs = {
    theme = { "board:add_cost($digit)", "if $test then board:add_cost(0.5) end" },
    move = "$theme",
    fields = { "cost = 0,", "cost = $digit,", "cost = $digit, " .. HEURISTIC },
    win = "a.row == board.rows and (a.col == 1 or $test)",
  },
  bounds = {
    theme = { "$statement", "put(b, board.count_up + a.col)" },
    fields = HEURISTIC,
    win = "a.row == board.rows and (a.col == 1 or $test)",
  },
  -- The rules name x and y only together.
  swaps = {
    theme = { "$statement", 'v = board:count "xy"' },
    move = 'b = board:choose_cell "xy" if b:next(h):is "." then b:move_to(b:next(h)) end',
    fields = { SWAPS, SWAPS .. " cost = 2," },
    win = 'board:at(2, 2):is "xy" and (a.col == 1 or board:at(2, 3):is "xy")',
    crowd = "xy",
  },
  -- Wide layers of positions, from rules that are soon learned.
  crowds = {
    theme = { "$statement" },
    move = 'b = board:choose_cell "p" if b:next(h):is "." then b:move_to(b:next(h)) end',
    size = { 6, 7 },
    win = "false",
    crowd = "ppp",
  },
}

-- Every position is a case of its own.
THEMES.surveys = setmetatable(
  { move = "for _, cell in ipairs(board:cells()) do cell:get() end " .. THEMES.crowds.move },
  { __index = THEMES.crowds }
)

local FILE = [[
local function is_floor(cell) return cell.floor ~= "#" and cell.floor ~= "~" end
local function is_loose(cell) return is_floor(cell) and not cell:is($fixed) end
local function lay(cell, ...) if is_floor(cell) then cell:set(...) end end
local function tie(cell, side)
  return cell:is "pq.#" and cell:next(side):is "pq.#~" and cell:join(side)
end
local function put(cell, piece) if is_loose(cell) then cell:set(piece) end end
local function carry(from, to) if is_loose(from) and is_loose(to) then from:move_to(to) end end
return {
  pieces = "@pq", floors = "_", walls = "~", $fields $lattice
  variables = { lamp = false, count_up = 0, memory = "L" },
  setup = function(board)
    board.spot = board:find "q"
    $setup
  end,
  steps = {
    is_home = function(_, cell) return cell.floor == "_" end,
    descend = function(board, left)
      board.lamp = left % 2 == 0
      if left > 0 then board:run("descend", left - 1) end
    end,
    offer = function(board, cell, h)
      if board:choose(2) == 1 then carry(cell, cell:next(h)) end
      return cell.floor == "_"
    end,
    crawl = function(board, kind, h, grows)
      local chain = board:chain(kind)
      if not chain.head:next(h):is ".q" or #h > 1 then return end
      if not grows then chain:shrink() end
      chain:grow(h)
    end,
    shove = function(_, block, h)
      if not block then return end
      block:lift()
      local moved = block:next(h):fits() and block:next(h) or block
      moved:put()
    end,
    $steps
  },
  move = function(board)
    local a, h, n, v = board:find "@", board:choose { "L", "R", "U", "D" }, 0, nil
    local b = a
    $naming
    if a:next(h):is ".q" then
      a = a:next(h)
      b:move_to(a)
    end
    $move
    $body
  end,
  win = function(board)
    local a, b, h, v = board:find "@", board:at(1, 1), "R", nil
    return $win
  end,
}, {
  $changes
}]]

local STEP = [[
$name = function(board, a, h, n, v)
      local b = a:next(h)
      $body
      if n < $digit and $test then return board:run("$name", b, h, n + 1) end
      $ending
    end,]]

local FIXED = {
  lattice = {
    "",
    "",
    "wrap = true,",
    "thin_walls = true,",
    "thin_walls = true, wrap = true,",
    [[neighbour = function(board, cell, h)
    if cell.row % 2 == 1 or h ~= "D" then return board:super(cell, h) end
    return cell.col > 1 and board:super(cell, "DL") or nil
  end,]],
  },
  naming = { "", "", "", "board:name(h:lower())" },
  setup = { "", "", 'put(board:at(2, 2), "p")', 'board:each("p", "third", "R", 0)' },
  changes = {
    "",
    [[steps = { third = function(board, a, h, n, v)
    local b = a
    $statement
    return board:super(a, $heading, n, v)
  end },]],
    [[move = function(board)
    board:super()
    local a, b, h, v = board:find "@", board:at(2, 1), "D", nil
    $statement
  end,]],
  },
}

local function expand(template, words, depth)
  return (
    template:gsub("%$(%a+)", function(word)
      local choices = words[word]
      -- The first of each list is simple, which ends the nesting.
      local choice = type(choices) == "string" and choices
        or depth > 5 and choices[1]
        or pick(choices)
      return expand(choice, words, depth + 1)
    end)
  )
end

local function inheriting(words, base) return setmetatable(words, { __index = base }) end

local function body(words, may_choose)
  local statements = {}
  for index = 1, random(3) do
    statements[index] = "$statement"
  end
  if may_choose and random(3) == 1 then
    table.insert(statements, random(#statements), pick { "$choice", "if $test then $choice end" })
  end
  return expand(table.concat(statements, ";\n      "), words, 1)
end

local function source_of(theme)
  local words = inheriting({ theme = theme.theme }, WORDS)
  -- A step calls only those after it. Only `move` runs the first, and just once, so it may choose.
  local third = inheriting({ call = { "a = b" }, name = "third" }, words)
  local second = inheriting({ step = "third", name = "second" }, words)
  local first = inheriting({ step = { "second", "third" }, name = "first" }, words)
  local steps = {}
  for index, step in ipairs { first, second, third } do
    step.body = body(step, step == first)
    steps[index] = expand(STEP, step, 0)
  end
  local file = inheriting({
    fixed = pick { '"@', '"@', '"@p' } .. (theme.trails or "") .. '"',
    fields = theme.fields or "",
    move = theme.move or "",
    win = theme.win,
    steps = table.concat(steps, "\n    "),
    body = body(first, true) .. pick { "", '\n    board:run("first", a, h, 2)' },
  }, first)
  for name, choices in pairs(FIXED) do
    file[name] = theme[name] or choices
  end
  file.changes = expand(pick(FIXED.changes), third, 0)
  return expand(FILE, file, 0)
end

local function level_of(theme, has_thin_walls, floor_seed)
  local rows, cols = table.unpack(theme.size or { 4, 5 })
  local own_seed = random(1 << 30)
  math.randomseed(floor_seed)
  local board = canvas(random(rows - 1, rows), random(cols - 1, cols))
  board:scatter("__"):sprinkle("##~_", 0.12)
  math.randomseed(own_seed)
  for char in (theme.trails or ""):gmatch "." do
    board:trail(char, random(3), char:find "[SZ]")
  end
  board:scatter("@" .. pick { "p", "pq", "ppq", "pqq" } .. (theme.crowd or ""))
  math.randomseed(floor_seed)
  local level = has_thin_walls and board:level_with_thin_walls(0.15) or board:level()
  math.randomseed(own_seed + 1)
  level.under = {}
  local step = has_thin_walls and 2 or 1
  for char in (theme.under or ""):gmatch "." do
    for row, line in ipairs(level.rows) do
      local col = line:find "[@pq]"
      if col and random(2) == 1 then
        table.insert(level.under, { row // step, col // step, char })
      end
    end
  end
  level.properties = { count_up = pick { "0", "1", "4" } }
  return level
end

-- Gives a file's text; a function that loads it, to a definition and changes for `with`; and a
-- maker of levels that all have one floor.
return function(name)
  local theme, floor_seed = THEMES[name], random(1 << 30)
  local source = source_of(theme)
  local has_thin_walls = source:find "thin_walls"
  return source,
    assert(load(source, "=random rules")),
    function() return level_of(theme, has_thin_walls, floor_seed) end
end
