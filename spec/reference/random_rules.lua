-- Random definitions for `gp.pieces`, each with a level. They are written as Lua source, so that a
-- failure can be shown as a rule file.
local canvas = require "spec.reference.canvas"
local grid = require "spec.reference.grid"
local interpret = require "spec.reference.pieces"
local random_cells = require "spec.reference.random_cells"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

local random = math.random

local function pick(list) return list[random(#list)] end

local function pick_chars(chars, count)
  local picked = ""
  for _ = 1, count do
    local at = random(#chars)
    picked = picked .. chars:sub(at, at)
  end
  return picked
end

local KINDS = { P = "player", Q = "queen", S = "stone" }
local CHARS = { player = "P", queen = "Q", stone = "S" }

-- The terrain, with pieces apart from it so that they may start on any cell, though seldom a wall.
local function lay_out(plan)
  local board, loose = canvas(table.unpack(plan.size)), ""
  for char in plan.cells:gmatch "." do
    local set = random_cells.SETS[char]
    if set and not grid.find(board, char) then board:scatter(set) end
    loose = loose .. (set and "" or char)
  end
  board:scatter(plan.place or ""):sprinkle("#", plan.walls or 0.12)
  if loose ~= "" then board:sprinkle(loose, plan.share or 0.05 + random() * 0.25) end
  local pieces = {}
  for char in plan.pieces:gmatch "." do
    local avoids = random(5) == 1 and "[.#]" or "#"
    for _ = 1, 1000 do
      local row, col = random(#board), random(#board[1])
      local is_open = not board[row][col]:find(avoids) or random(20) == 1
      if is_open and not grid.occupant(pieces, row, col) then
        pieces[#pieces + 1] = { kind = char, row = row, col = col }
        break
      end
    end
  end
  return board, pieces
end

local function level_of(board, pieces, thin_walls_seed)
  local drawn, under = canvas(#board, #board[1]), {}
  for row, line in ipairs(board) do
    drawn[row] = grid.copy(line)
  end
  for index, piece in ipairs(pieces) do
    under[index] = { piece.row, piece.col, board[piece.row][piece.col] }
    drawn[piece.row][piece.col] = piece.kind
  end
  if thin_walls_seed then math.randomseed(thin_walls_seed) end
  local level = thin_walls_seed and drawn:level_with_thin_walls(0.15) or drawn:level()
  level.under = under
  return level
end

-- No level has this cell. It is an error to read a flag that no rule at all sets.
local SETTER = '["§"] = { set = "key", add = { gems = 1 } }'

local function source_of(plan, board)
  local enter, leave = { 't = "pass"', 'u = "pass"', SETTER }, {}
  local known = { ["."] = true }
  for char in ("#" .. plan.cells .. table.concat(board:level().rows)):gmatch "." do
    local cell = not known[char] and random_cells.of(char) or {}
    known[char] = true
    enter[#enter + 1] = cell.enter and ("[%q] = %s"):format(char, cell.enter)
    leave[#leave + 1] = cell.leave and ("[%q] = %s"):format(char, cell.leave)
  end
  local lines = {
    'pieces = { P = "player", Q = "queen", S = "stone", ["¶"] = "ghost" }',
    "counters = { gems = 2 }",
  }
  for _, field in ipairs { "move", "motion", "push", "edge", "thin_walls", "kinds" } do
    lines[#lines + 1] = plan[field] and ("%s = %s"):format(field, plan[field]) or nil
  end
  lines[#lines + 1] = "cells = {\n    " .. table.concat(enter, ",\n    ") .. " }"
  lines[#lines + 1] = "leave = {\n    " .. table.concat(leave, ",\n    ") .. " }"
  return "{\n  " .. table.concat(lines, ",\n  ") .. ",\n  win = { %s },\n}"
end

-- Each makes a clause of `win` that a state meets, if it can, and may paint targets on the floor.
local GOALS = {}

local function paint(board, piece, target)
  if board[piece.row][piece.col] == "." then board[piece.row][piece.col] = target end
  return board[piece.row][piece.col]
end

local function of_kind(state, kind)
  local pieces = {}
  for _, piece in ipairs(state.pieces) do
    if piece.kind == kind and not piece.row then return nil end
    pieces[#pieces + 1] = piece.kind == kind and piece or nil
  end
  return pieces
end

function GOALS.gone(state, kind)
  return not grid.any_left(state.pieces, kind) and ("gone = %q"):format(kind)
end

function GOALS.on(state, kind, board)
  local chars = ""
  for _, piece in ipairs(of_kind(state, kind) or {}) do
    chars = chars .. paint(board, piece, "t")
  end
  return chars ~= "" and ("on = { %s = %q }"):format(kind, chars)
end

function GOALS.picked(state, kind)
  local tests = {}
  for index, piece in ipairs(of_kind(state, kind) or {}) do
    tests[index] = ("row == %d and col == %d"):format(piece.row, piece.col)
  end
  return tests[1]
    and ("on = { %s = function(row, col) return %s end }"):format(kind, table.concat(tests, " or "))
end

function GOALS.cover(state, kind, board)
  local painted = false
  for _, piece in ipairs(of_kind(state, kind) or {}) do
    if not painted or random(3) > 1 then painted = paint(board, piece, "u") == "u" or painted end
  end
  return painted and ("cover = { u = %q }"):format(kind)
end

function GOALS.shape(state, _, board)
  local shape, count = canvas(#board, #board[1]), 0
  for _, piece in ipairs(state.pieces) do
    if piece.row and count < 4 and random(5) > 1 then
      shape[piece.row][piece.col], count = CHARS[piece.kind], count + 1
    end
  end
  return count > 1 and ('shape = { "%s" }'):format(table.concat(shape:level().rows, '", "'))
end

function GOALS.flags(state)
  local key, gems = state.flags.key, state.flags.gems
  return (key or gems) and ("flags = { key = %s, gems = %d }"):format(key ~= nil, gems or 0)
end

function GOALS.marked(state, _, board)
  for _, flag in ipairs(sorted_keys(state.flags)) do
    local name, row, col = flag:match "(%a+)@(%d+),(%d+)"
    if name then
      return ("marked = { [%q] = %q }"):format(board[tonumber(row)][tonumber(col)], name)
    end
  end
end

function GOALS.when(state, kind)
  local piece = (of_kind(state, kind) or {})[1]
  local clause =
    "when = function(position) return position:at(%d, %d) == %q and position.flags.gems == %d end"
  return piece and clause:format(piece.row, piece.col, kind, state.flags.gems or 0)
end

local function wander(model, steps)
  local state, seen = model.start, { [model.key(model.start)] = true }
  for _ = 1, steps do
    local fresh = {}
    for _, successor in ipairs(model.successors(state)) do
      fresh[#fresh + 1] = not seen[model.key(successor[2])] and successor[2] or nil
    end
    if not fresh[1] then break end
    state = pick(fresh)
    seen[model.key(state)] = true
  end
  return state
end

-- The same position with one piece put anywhere, where most likely no moves can bring it.
local function displaced(state, board)
  local pieces, row, col = grid.copy(state.pieces), random(#board), random(#board[1])
  if not grid.occupant(pieces, row, col) then grid.put(pieces, random(#pieces), row, col) end
  return { pieces = pieces, flags = state.flags }
end

local function goal_for(plan, state, board)
  local clauses, wanted = {}, pick { 1, 1, 2 }
  for _ = 1, 20 do
    local name, kind = pick(plan.goals), plan.target or pick(state.pieces).kind
    local field = name == "picked" and "on" or name
    if #clauses < wanted and not clauses[field] then
      clauses[field] = GOALS[name](state, kind, board) or nil
      clauses[#clauses + 1] = clauses[field]
    end
  end
  return clauses[1] and table.concat(clauses, ", ") or 'gone = "player"'
end

local function evaluate(source) return assert(load("return " .. source))() end

-- The goal is taken from the end of a walk, or few levels could be won.
local function make(plan)
  local board, pieces = lay_out(plan)
  local source, thin_walls_seed = source_of(plan, board), plan.thin_walls and random(1 << 30)
  local function with_goal(goal)
    return (source:gsub("%%s", function() return goal end))
  end
  local level = level_of(board, pieces, thin_walls_seed)
  local state = wander(interpret(evaluate(with_goal ""), level), plan.walk or 15)
  source = with_goal(goal_for(plan, random(4) == 1 and displaced(state, board) or state, board))
  return evaluate(source), level_of(board, pieces, thin_walls_seed), source
end

local EVERY_GOAL = sorted_keys(GOALS)
local PLACE_GOALS = { "on", "picked", "cover", "shape", "gone" }

local function sometimes(value) return random(4) == 1 and value or nil end

local function any_edge() return pick(random_cells.EDGES) end

local function random_kinds()
  local kinds = {}
  for index, char in ipairs { "P", "Q", "S" } do
    local traits = {}
    traits[#traits + 1] = sometimes(pick { 'motion = "step"', 'motion = "slide"' })
    traits[#traits + 1] = char ~= "P" and sometimes(pick { "moves = false", "moves = true" }) or nil
    traits[#traits + 1] = sometimes "pushable = false"
    kinds[index] = ("%s = { %s }"):format(KINDS[char], table.concat(traits, ", "))
  end
  return "{ " .. table.concat(kinds, ", ") .. " }"
end

local PLANS = {}

function PLANS.anything()
  return {
    move = pick { '"tilt"', '"piece"', '"player"' },
    motion = pick { '"slide"', '"step"' },
    push = pick { 0, 1, 2, true },
    edge = any_edge(),
    thin_walls = sometimes(true),
    kinds = random(2) == 1 and random_kinds(),
    size = pick { { 3, 4 }, { 4, 3 }, { 3, 3 }, { 2, 6 }, { 1, 9 }, { 4, 4 } },
    pieces = "P" .. pick_chars("PQS", random(0, 2)),
    cells = pick_chars(random_cells.ALL, random(0, 4)),
    goals = EVERY_GOAL,
  }
end

function PLANS.tilts()
  return {
    move = '"tilt"',
    edge = sometimes(any_edge()),
    thin_walls = sometimes(true),
    size = { random(3, 6), random(3, 6) },
    pieces = "P" .. pick_chars("PQS", random(0, 4)),
    cells = pick_chars(random_cells.ALL, random(0, 4)),
    goals = EVERY_GOAL,
  }
end

function PLANS.two_marbles()
  return {
    move = '"tilt"',
    edge = sometimes(any_edge()),
    thin_walls = sometimes(true),
    size = { random(3, 9), random(3, 9) },
    pieces = pick { "PQ", "PQ", "PQ", "PP" },
    cells = pick_chars(sometimes(random_cells.ALL) or "~~*o::=>^l", random(0, 2)),
    place = pick { "O", "O", "o", "OO", "" },
    walls = 0.2,
    share = 0.1,
    goals = { "gone", "gone", "gone", "picked", pick(EVERY_GOAL) },
    walk = 30,
  }
end

function PLANS.targets()
  local pieces = "P" .. pick_chars("PQS", random(0, 2))
  return {
    move = '"piece"',
    motion = sometimes '"step"',
    edge = sometimes(any_edge()),
    thin_walls = random(2) == 1,
    kinds = sometimes(random_kinds()),
    size = #pieces == 3 and { 3, 3 } or { random(3, 5), random(4, 5) },
    pieces = pieces,
    cells = pick_chars(random_cells.ALL, random(0, 2)),
    goals = PLACE_GOALS,
  }
end

-- Here one move can take a piece many moves further from its target, and yet be the best.
function PLANS.one_ways()
  return {
    move = '"piece"',
    motion = sometimes '"step"',
    size = { 3, random(4, 5) },
    pieces = pick { "PQ", "PP" },
    cells = ">^^l" .. pick { "", "/", "<", "w" },
    share = 0.4,
    goals = PLACE_GOALS,
  }
end

function PLANS.boxes()
  return {
    move = sometimes '"piece"' or '"player"',
    motion = sometimes '"slide"' or '"step"',
    push = pick { 1, 1, 2, true },
    edge = sometimes(any_edge()),
    thin_walls = sometimes(true),
    kinds = ("{ stone = { moves = false, %s } }"):format(sometimes 'motion = "slide"' or ""),
    size = { random(3, 4), 4 },
    pieces = pick { "PS", "PS", "PSS", "PSS", "PQS", "PPS" },
    cells = pick_chars(random_cells.ALL, random(0, 2)),
    goals = PLACE_GOALS,
    target = "stone",
    walk = 30,
  }
end

-- Positions that need several words: many pieces, many cells with flags of their own, or both.
function PLANS.crowds()
  local has_flags = random(3) == 1
  return {
    move = pick { '"tilt"', '"tilt"', '"tilt"', '"piece"', '"player"' },
    push = sometimes(true),
    edge = sometimes(any_edge()),
    size = has_flags and { 9, 10 } or { random(6, 9), 8 },
    pieces = "P" .. pick_chars("PQS", has_flags and random(0, 11) or pick { 10, 12, 16, 18, 33 }),
    cells = pick_chars(random_cells.ALL, random(0, 2)),
    place = has_flags and pick_chars("xmmmg", 66),
    share = 0.08,
    goals = EVERY_GOAL,
    walk = 4,
  }
end

-- By theme, functions that return a definition, a level, and the definition's source.
local random_rules = {}
for theme, plan in pairs(PLANS) do
  random_rules[theme] = function() return make(plan()) end
end
return random_rules
