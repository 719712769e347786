local command = require "spec.support.command"
local gp = require "gridpuzzle"
local json = require "gridpuzzle.base.json"

local function flattened(entries, list)
  list = list or {}
  for _, entry in ipairs(entries) do
    list[#list + 1] = entry
    flattened(entry.entries or {}, list)
  end
  return list
end

local function of_kind(kind, entries)
  local found = {}
  for _, entry in ipairs(flattened(entries)) do
    if entry.kind == kind then found[#found + 1] = entry end
  end
  return found
end

local function lines(entries)
  local list = {}
  for index, entry in ipairs(entries) do
    list[index] = entry.text .. (entry.result and " -> " .. entry.result or "")
  end
  return list
end

local function explained(rules, picture, move)
  local puzzle = assert(rules:load(picture))
  return puzzle:explain(puzzle.start, move), puzzle
end

local WALKER = gp.grid {
  pieces = "@$",
  variables = { fuel = 2 },
  steps = {
    look = function(_, cell) return cell:is "$" end,
    enter = function(_, cell)
      if cell:is "$" then return nil, "a box" end
    end,
    walk = function(board, from, heading)
      board.fuel = board.fuel - 1
      from:set "."
      if from:next(heading):is "#" then return nil, "a wall" end
      board:run("enter", from:next(heading))
      from:next(heading):set "@"
    end,
  },
  move = function(board)
    board:run("look", board:at(1, 1))
    board:run("walk", board:find "@", board:choose { "L", "R", "U" })
  end,
  win = function(board) return board:has "$" and board:at(1, 1):is "@" end,
}

describe("explain under gp.grid", function()
  it("tells the steps, questions and writes, with their cells and lines", function()
    local told = explained(WALKER, ".@$", "L")
    assert.same({ "made", "@.$" }, { told.status, told.after.picture })
    assert.same({ { name = "fuel", value = "2" } }, told.before.variables)
    assert.same({ { name = "fuel", value = "1" } }, told.after.variables)
    assert.same({
      'board:run("look", (1,1)) -> false',
      'board:find("@") -> (1,2)',
      'board:choose({"L", "R", "U"}) -> "L"',
      'board:run("walk", (1,2), "L")',
    }, lines(told.trace))
    assert.same({ true }, { told.trace[1].folded, told.trace[4].folded })
    local writes = of_kind("write", told.trace)
    assert.same({
      "board.fuel = 1 -> was 2",
      '(1,2):set(".") -> (1,2) "@" to "."',
      '(1,1):set("@") -> (1,1) "." to "@"',
    }, lines(writes))
    assert.same({ { 1, 1 } }, writes[3].cells)
    assert.equal('from:next(heading):set "@"', writes[3].source)
    assert.matches("explain_spec.lua:%d+$", writes[3].place)
    -- A tail call has left the stack by the time of its question.
    assert.matches("^look = ", told.trace[1].entries[1].source)
    assert.same(told, json.decode(json.encode(told)))
  end)

  it("tells what win asked", function()
    local told = explained(WALKER, ".@$")
    assert.is_false(told.win.won)
    assert.same(
      { 'board:has("$") -> true', '(1,1):is("@") -> false', "return false" },
      lines(told.win.trace)
    )
    assert.is_true(explained(WALKER, ".@$", "L").win.won)
  end)

  it("names the line that refused, and shows the board as it stood", function()
    local through_super = WALKER:with {
      steps = { enter = function(board, cell) board:super(cell) end },
    }
    for _, rules in ipairs { WALKER, through_super } do
      local told = explained(rules, ".@$", "R")
      assert.same({ "refused", "a box", "..$" }, { told.status, told.reason, told.after.picture })
      assert.equal('if cell:is "$" then return nil, "a box" end', told.source)
      assert.same({ { name = "fuel", value = "1" } }, told.after.variables)
    end
  end)

  it("blames no line where nothing moves", function()
    local told = explained(WALKER:with { move = function(board) board:find "@" end }, "@", "move")
    assert.same({ "refused", "nothing moves" }, { told.status, told.reason, told.place })
  end)

  it("lists the moves that are offered", function()
    local told = explained(WALKER, ".@$", "D")
    assert.same({ "unknown", { "L", "R", "U" } }, { told.status, told.offered })
  end)

  it("explains a move that is refused before its last choice", function()
    local rules = WALKER:with {
      move = function(board)
        if board:choose_cell("@$"):is "$" then return nil, "too heavy" end
        board:super()
      end,
    }
    local told = explained(rules, ".@$", "1,3:L")
    assert.same(
      { "too heavy", 'if board:choose_cell("@$"):is "$" then return nil, "too heavy" end' },
      { told.reason, told.source }
    )
  end)

  it("goes as far as an error, in this move or else in another", function()
    local rules = WALKER:with { steps = { enter = function(_, cell) cell:set "?" end } }
    for move, first in pairs { R = "step", U = "note" } do
      local told = explained(rules, ".@$", move)
      assert.same({ "error", first }, { told.status, told.trace[1].kind })
      assert.matches("none of these rules' pieces", told.reason)
      assert.matches('cell:set "?"', told.source, 1, true)
      assert.equal(move == "R" and '"R"' or '"L"', of_kind("choice", told.trace)[1].result)
      assert.equal("..$", told.after.picture)
    end
    local told = explained(WALKER:with { win = function(board) return board.fule end }, ".@", "L")
    assert.same({ "error", "@." }, { told.status, told.after.picture })
    assert.equal(1, #of_kind("error", told.win.trace))
  end)

  it("ends the trace of an endless rule", function()
    local rules =
      WALKER:with { steps = { look = function(board, cell) board:run("look", cell) end } }
    local told = explained(rules, ".@$", "L")
    assert.matches("seems never to end", told.reason)
    assert.same(told, json.decode(json.encode(told)))
  end)

  it("gives the verdict of a move that is too long to trace", function()
    local rules = WALKER:with {
      move = function(board)
        for _ = 1, 600000 do
          board = board
        end
        board:super()
      end,
    }
    local told = explained(rules, ".@$", "R")
    assert.same({ "refused", "a box" }, { told.status, told.reason, told.place })
    assert.matches("too long to trace", told.trace[1].text)
  end)

  it("shows a print once, and leaves the rules as they were", function()
    local rules = WALKER:with {
      move = function(board)
        board:super()
        print("now", board)
      end,
    }
    local before = print
    local told, puzzle = explained(rules, ".@$", "L")
    assert.same({ "now\t@.$" }, lines(of_kind("print", told.trace)))
    assert.equal(before, print)
    assert.is_nil(debug.gethook())
    assert.same(told, puzzle:explain(puzzle.start, "L"))
  end)

  it("lets a rule act on tostring(board)", function()
    local rules = WALKER:with {
      draw = function(_, cell) return cell:is "$" and "B" end,
      win = function(board) return tostring(board) == "@..B" end,
    }
    assert.same({ "L", "L" }, rules:solve("..@$").moves)
  end)

  it("works without debug", function()
    local script = [[
      debug = nil
      local puzzle = require("gridpuzzle").rules("snake"):load "@*"
      local told = puzzle:explain(puzzle.start, "L")
      io.write(told.status, " ", #told.trace, " ", tostring(told.place))]]
    local paths = ("package.path, package.cpath = %q, %q "):format(package.path, package.cpath)
    assert.same({ 0, "refused 1 nil", "" }, { command.shell("lua5.4 -", paths .. script) })
  end)
end)

describe("explain under gp.pieces", function()
  it("tells the paths, and the cell's rule that ended the move", function()
    local told = explained(gp.rules "marbles", "R..#\nB..O", "R")
    assert.same({
      'red on (1,1) -> goes to "." on (1,3)',
      'blue on (2,1) -> goes to "." on (2,3)',
      'cells["O"] for blue going R -> "lose"',
      "blue fell",
    }, lines(told.trace))
    assert.same({ "..R#\n..BO", "O = function(piece)" }, { told.after.picture, told.source })
  end)

  it("tells which parts of win hold", function()
    local told = explained(gp.rules "sokoban", "@$ .*", "R")
    assert.same({ 'on.box = "." -> false, at (1,3)' }, lines(told.win.trace))
    local rules = gp.pieces {
      move = "player",
      motion = "step",
      pieces = { ["@"] = "player" },
      cells = { k = { set = "key", mark = "seen" } },
      win = {
        flags = "key",
        marked = { k = "seen" },
        cover = { k = "player" },
        when = function(position) return position:at(1, 1) end,
      },
    }
    assert.same({
      'cover["k"] = "player" -> false, at (1,2)',
      'marked["k"] = "seen" -> false, at (1,2)',
      "flags.key = true -> false",
    }, lines(explained(rules, "@k").win.trace))
    told = explained(rules, "@k", "R")
    assert.equal("position:at(1, 1) -> nil", lines(told.win.trace)[4])
    assert.same(
      { { name = "(1,2).seen", value = "true" }, { name = "key", value = "true" } },
      told.after.variables
    )
  end)
end)

describe("explain under gp.define", function()
  it("tells the prints, and the line that refused", function()
    local rules = gp.define {
      start = function() return { count = 0 } end,
      moves = function() return { "up", "down" } end,
      apply = function(state, move)
        print(move)
        if move == "down" then return nil, "too low" end
        return { count = state.count + 1 }
      end,
      won = function(state) return state.count == 1 end,
      draw = function() return "." end,
    }
    local told = explained(rules, ".", "down")
    assert.equal('if move == "down" then return nil, "too low" end', told.source)
    assert.same({ "down" }, lines(of_kind("print", told.trace)))
    told = explained(rules, ".", "up")
    assert.same({ { name = "count", value = "1" } }, told.after.variables)
    assert.same({ "return true" }, lines(told.win.trace))
  end)
end)

describe("explain on the examples", function()
  for _, name in ipairs(require("gridpuzzle.engine.rule_file").BUNDLED) do
    it("agrees with apply under " .. name, function()
      local rules = gp.rules(name)
      local puzzle = assert(rules:load(rules:read_pack("examples/levels/" .. name .. ".txt")[1]))
      local state = puzzle.start
      for _ = 1, 3 do
        local offered = puzzle:explain(state, "?").offered
        for index = 1, math.min(#offered, 8) do
          local told = puzzle:explain(state, offered[index])
          local reached, reason = puzzle:apply(state, offered[index])
          assert.same({ reached and "made" or "refused", reason }, { told.status, told.reason })
          assert.is_true(not reached or #of_kind("write", told.trace) > 0)
        end
        local move = puzzle:moves(state)[1]
        state = move and puzzle:apply(state, move) or state
      end
    end)
  end
end)
