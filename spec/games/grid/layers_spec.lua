local gp = require "gridpuzzle"
local paints = require("gridpuzzle.engine.rules").paints

-- The player takes coins, and lays a mat wherever it leaves a rug.
local WALK = gp.grid {
  pieces = "@$",
  layers = { "rm", "c" },
  floors = "E",
  legend = { ["+"] = { "$", on = "c" }, ["%"] = { "@", on = "rE" } },
  move = function(board)
    local from = board:find "@"
    local heading = board:choose { "L", "R", "U", "D" }
    if not from:push(heading) then return nil, "it is stuck" end
    from:next(heading):set(".", "c")
    if from:is "r" then from:set "m" end
  end,
  win = function(board) return not board:has "c" end,
}

local function load(text, rules) return (rules or WALK):load((text:gsub("/", "\n"))) end

local function after(puzzle, moves)
  local state = puzzle.start
  for move in moves:gmatch "%S+" do
    state = assert(puzzle:apply(state, move))
  end
  return state
end

local function kinds_on(puzzle, col)
  local kinds = {}
  for _, piece in ipairs(puzzle:position(puzzle.start):pieces()) do
    if piece.col == col then table.insert(kinds, piece.kind) end
  end
  table.sort(kinds)
  return table.concat(kinds)
end

describe("layers", function()
  it("are read from a picture, a legend and under: lines, and drawn again", function()
    local puzzle = assert(load "%+$c./under: 1 3 c/under: 1 3 m/under: 1 3 E/under: 1 4 r")
    assert.same(
      { "@r", "$c", "$cm", "cr" },
      { kinds_on(puzzle, 1), kinds_on(puzzle, 2), kinds_on(puzzle, 3), kinds_on(puzzle, 4) }
    )
    assert.equal("%+$c.", puzzle:draw(puzzle.start))
    assert.equal("m@$$.", puzzle:draw(after(puzzle, "R")))
    local position = puzzle:position(puzzle.start)
    assert.same({ "$", "c" }, { position:at(1, 2), position:at(1, 4) })
    assert.equal("E", position:cell(1, 3))
    assert.is_nil((position:at(2, 1)))
  end)

  for text, message in pairs {
    ["@r/under: 1 2 c"] = '"c" cannot lie under the piece on 1 2',
    ["@+/under: 1 2 c"] = "1 2 is given twice",
    ["@./under: 1 1 r/under: 1 1 m"] = "1 1 is given twice",
    ["@c/under: 1 2 $"] = '"$" is not a cell',
    ["@c/under: 1 2 #"] = "a piece cannot stand on a wall",
  } do
    it("refuse " .. text, function() assert.matches(message, select(2, load(text)), 1, true) end)
  end

  for message, changes in pairs {
    ['layers has "a" twice'] = { layers = { "a", "a" } },
    ["layers must be a list"] = { layers = { low = "a" } },
    ["cannot be interchangeable"] = { interchangeable = "rm" },
    ["must be { PIECE, on = FLOOR }"] = { legend = { x = { "r", on = "c" } } },
    ["several layers"] = { setup = function(board) board:find "c$" end },
    ['named by one of its pieces, not by "E"'] = { setup = function(b) b:at(1, 1):get "E" end },
    ['"c" is not of the layer of "r"'] = { setup = function(b) b:at(1, 1):set("c", "r") end },
    ["only pieces of the top layer"] = { setup = function(board) board:fall "c" end },
  } do
    it("raise: " .. message, function()
      local _, raised = pcall(function() return load("@c", WALK:with(changes)) end)
      assert.matches(message, raised, 1, true)
    end)
  end

  it("refuse a level that has too many cells for them", function()
    local _, message = WALK:load((("."):rep(600) .. "\n"):rep(600))
    assert.matches("at most 349525 cells", message)
  end)

  it("are added to by derived rules, which may take a piece out of one", function()
    local rules = WALK:with { layers = { "k" }, pieces = "c", legend = false }
    local puzzle = assert(load("@k./under: 1 2 r", rules))
    assert.equal("kr", kinds_on(puzzle, 2))
    assert.equal("ck", kinds_on(assert(load("@c./under: 1 2 k", rules)), 2))
  end)

  it("hold 200 coins", function()
    local result = assert(load("@" .. ("c"):rep(200))):solve()
    assert.equal(200, result.length)
  end)

  it("take room in a search only where a piece has been", function()
    local level = "@" .. ("$"):rep(59) .. "/" .. ("$"):rep(60) .. "/" .. ("$"):rep(57) .. "..."
    local function room(layers)
      local rules = gp.grid {
        pieces = "@$",
        layers = layers,
        move = function(board)
          local gap = board:choose_cell "."
          local box = gap:next(board:choose { "L", "U" })
          if box:is "$" then box:move_to(gap) end
        end,
        win = function() return false end,
      }
      local result = load(level, rules):solve { max_memory = 8 << 20, threads = 1 }
      assert.equal("memory", result.limit)
      return result.states
    end
    assert.is_true(room { "a", "b", "c" } > 0.7 * room {})
  end)

  it("are avoided by the top layer, or by a kind", function()
    local puzzle = assert(load "@rc")
    assert.equal("unsolvable", puzzle:avoiding("r"):solve().status)
    assert.equal("unsolvable", puzzle:avoiding({ 1, 2, kind = "m" }):solve().status)
    assert.equal(2, assert(load "%.c"):avoiding({ 1, 1 }):solve().length)
    local hidden = assert(load "@$.c./under: 1 2 r")
    assert.equal("unsolvable", hidden:avoiding("r"):solve().status)
  end)

  it("are told apart by merge, and kept by tidy", function()
    local pack = WALK:parse_pack "@$..\nunder: 1 2 c\n\n@$..\nunder: 1 2 r\n\n..$@\nunder: 1 3 c"
    assert.equal(2, #gp.merge(WALK, pack))
    local tidied = gp.tidy(WALK, WALK:parse_pack "......\n.@$.#.\n......\nunder: 2 3 c")
    assert.equal(".@$...", tidied[1].rows[2])
    assert.equal(1, WALK:solve(tidied[1]).length)
  end)

  it("are shown by explain", function()
    local puzzle = assert(load "@$./under: 1 2 c/under: 1 2 r")
    local told = puzzle:explain(puzzle.start, "R")
    assert.same({ { 1, 2, "r" }, { 1, 2, "c" } }, told.before.under)
    assert.same({ { 1, 2, "r" } }, told.after.under)
    local results = {}
    for _, entry in ipairs(told.trace) do
      if entry.kind == "write" then table.insert(results, entry.result) end
    end
    assert.equal('(1,2) "c" to "."', results[2])
  end)

  it("each have their brushes", function()
    local palette, layers = paints(WALK), {}
    for _, brush in ipairs(palette.brushes) do
      layers[brush.char] = brush.layer
    end
    assert.same({ 0, 1, 1, 2, 3 }, { layers.E, layers.r, layers.m, layers.c, layers["@"] })
    assert.same({ "E", "r", "@" }, palette.legend["%"])
  end)

  it("guide the finder to what win wants of them", function()
    local rules = WALK:with { win = function(board) return board:at(1, 3):is "m" end }
    local puzzle = assert(load("@.r.", rules))
    assert.equal(3, puzzle:solve { any = true }.length)
    local world = puzzle.game.world
    local aims = require "gridpuzzle.games.grid.aims"(world, puzzle.start, function() end)
    assert.equal(world:at(1, 3), world:cell_of(aims[1].target))
  end)
end)
