-- Checks what `gp.pieces` is given, and fills in the defaults.
local effect = require "gridpuzzle.games.pieces.effect"
local is_character = require("gridpuzzle.base.text").is_character
local limits = require "gridpuzzle.base.limits"
local looks = require "gridpuzzle.engine.scene.looks"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local read_win = require "gridpuzzle.games.pieces.win"
local recipe = require "gridpuzzle.engine.recipe"

---@class gridpuzzle.Piece
---@field kind string
---@field heading gridpuzzle.Heading

---@alias gridpuzzle.Flags table<string, boolean|integer>
---@alias gridpuzzle.CellRule
---| gridpuzzle.Effect
---| fun(piece: gridpuzzle.Piece, flags: gridpuzzle.Flags, cell: gridpuzzle.Flags): any
---@alias gridpuzzle.CellDrawing fun(flags: gridpuzzle.Flags, cell: gridpuzzle.Flags): any

---@class gridpuzzle.Kind
---@field motion? "slide"|"step" In place of the rules' own.
---@field moves? boolean False if it moves only when pushed.
---@field pushable? boolean

---Every function must be pure: it is asked each question once, and the answer is kept.
---@class gridpuzzle.PieceRules
---@field move "tilt"|"piece"|"player" All together, one of choice, or those of kind "player".
---@field motion? "slide"|"step" "slide" unless given.
---@field push? boolean|integer Whether a piece pushes those it meets, or how many in a row.
---@field edge? "wall"|"open"|"wrap"|gridpuzzle.CellRule "wall" unless given.
---@field thin_walls? boolean The picture has a wall or a space between each two cells.
---@field floor? string The cell under a piece; "." unless given.
---@field pieces? table<string, string|{ [1]: string, on: string }> Kinds, by character.
---@field other_pieces? boolean Any other character is a piece, of a kind so named.
---@field kinds? table<string, gridpuzzle.Kind>
---@field cells? table<string, gridpuzzle.CellRule> What each does to a piece that enters.
---@field leave? table<string, gridpuzzle.CellRule> What each does to a piece that leaves.
---@field counters? table<string, integer> The highest value of each.
---@field count? table<string, integer> How many of a kind, or of a cell, a level must have.
---What is wrong with a level, and the row and column.
---@field check? fun(level: gridpuzzle.LoadedLevel): string?, integer?, integer?
---@field win gridpuzzle.Win|fun(position: gridpuzzle.Position, level: gridpuzzle.LoadedLevel): any
---Why there is no win from a position, if that is plain.
---@field unsolvable? fun(position: gridpuzzle.Position, level: gridpuzzle.LoadedLevel): any
---A character to draw in place of a cell's own.
---@field drawn? table<string, gridpuzzle.CellDrawing>
---@field random_level? gridpuzzle.LevelRecipe|gridpuzzle.RandomLevel
---@field looks? table<string, gridpuzzle.Look> By character or kind.
---@field goal? string What a page tells the player to do; by default, `win` in words.

---@class gridpuzzle.Spec: gridpuzzle.PieceRules, gridpuzzle.Legend
---@field floor string
---@field push integer
---@field wraps boolean
---@field pieces table<string, { kind: string, on: string }>
---@field kinds table<string, gridpuzzle.Kind>
---@field cells table<string, gridpuzzle.CellRule>
---@field leave table<string, gridpuzzle.CellRule>
---@field counters table<string, integer>
---@field count table<string, integer>
---@field drawn table<string, function>
---@field looks table<string, gridpuzzle.Look>
---@field win table
---@field audit gridpuzzle.Audit
---@field base? gridpuzzle.Spec The rules that these are derived from.
---@field constants? gridpuzzle.Snapshot What the cell rules could reach when they were checked.
---@field callbacks? table<string, function> Those that a search calls.
---@field is_checked? boolean Whether the cell rules have been searched for mistakes.
---@field piece_reads? table<string, true> If given, it gains the fields of a piece that are read.
---@field has_decoy? true If given, `next` finds an entry in the arguments of a cell's rule.
---@field flags_set? table<string, table<string, true>> By a cell's character, or "" for the level.
---@field trees table<string, gridpuzzle.Tree> The answers so far, by question.
---@field rulebooks table<string, gridpuzzle.Rulebook> Weak, so that rules do not grow for ever.
---@field latest_rulebook? gridpuzzle.Rulebook Keeps the likeliest of them alive.

local definition = {}

definition.MAPS = { "pieces", "kinds", "cells", "leave", "counters", "count", "drawn", "looks" }

local read_map = options.read_map
local requiring = options.requiring
local typed = options.typed
local STRING = typed "string"
local BOOLEAN = typed "boolean"
local TABLE = typed "table"
local FUNCTION = typed "function"
local EDGES = { wall = "block", wrap = "block", open = "remove" }
local MOTION = options.one_of("slide", "step")

local character = options.character

local SCHEMA = {
  move = options.one_of("tilt", "piece", "player"),
  motion = MOTION,
  push = function(value)
    if value == true then return true end
    return options.integer(0, limits.pieces)(value)
  end,
  edge = options.expect(
    '"wall", "open", "wrap", or an effect in a table, or a function',
    function(value) return EDGES[value] or TABLE(value) or FUNCTION(value) end
  ),
  thin_walls = BOOLEAN,
  floor = character,
  other_pieces = BOOLEAN,
  check = FUNCTION,
  unsolvable = FUNCTION,
  goal = STRING,
  random_level = typed("table", "function"),
  win = typed("table", "function"),
}
for _, name in ipairs(definition.MAPS) do
  SCHEMA[name] = TABLE
end

local KIND = { motion = MOTION, moves = BOOLEAN, pushable = BOOLEAN }

---@param spec gridpuzzle.Spec
---@return gridpuzzle.Check is_kind
---@return gridpuzzle.Check is_cell
local function name_checks(spec)
  local kinds = {}
  for _, piece in pairs(spec.pieces) do
    kinds[piece.kind] = true
  end
  local function among(what, known, open)
    return options.expect(
      ("%s (%s)"):format(what, table.concat(options.sorted_keys(known), " ")),
      function(value) return known[value] or open and is_character(value) end
    )
  end
  return among("a kind of piece", kinds, spec.other_pieces), among("a cell", spec.cells)
end

---@param caller string
---@param spec gridpuzzle.Spec
local function read_cell_rules(caller, spec)
  local function read_rule(rule, name, char)
    if type(rule) == "function" then return rule end
    local _, nonsense = effect.read(rule, char, spec.counters)
    if nonsense then options.misuse("%s: %s is %s", caller, name, nonsense) end
    return rule
  end
  spec.wraps = spec.edge == "wrap"
  spec.edge = read_rule(EDGES[spec.edge or "wall"] or spec.edge, "edge")
  spec.cells = read_map(caller, "cells", spec.cells, character, read_rule)
  spec.cells[spec.floor] = spec.cells[spec.floor] or "pass"
  spec.leave = read_map(caller, "leave", spec.leave, character, read_rule)
  for char in pairs(spec.leave) do
    spec.cells[char] = spec.cells[char] or "pass"
  end
end

---@param caller string
---@param spec gridpuzzle.Spec
local function read_pieces(caller, spec)
  spec.pieces = read_map(caller, "pieces", spec.pieces, character, function(piece, name, char)
    options.argument(caller, name, piece, typed("string", "table"))
    if spec.cells[char] then
      options.misuse("%s: %s is both a piece and a cell", caller, quote(char))
    end
    local kind = piece
    local on = spec.floor
    if type(piece) == "table" then
      kind = piece[1]
      on = piece.on
    end
    options.argument(caller, name .. "[1]", kind, STRING)
    if not spec.cells[on] then
      options.misuse("%s: %s.on must be a cell, not %s", caller, name, quote(on))
    end
    return { kind = kind, on = on }
  end)
  if not next(spec.pieces) and not spec.other_pieces then
    options.misuse("%s: there are no pieces", caller)
  end
  local is_kind, is_cell = name_checks(spec)
  if spec.move == "player" and not is_kind "player" then
    options.misuse('%s: move = "player" needs a piece of kind "player"', caller)
  end
  spec.kinds = read_map(
    caller,
    "kinds",
    spec.kinds,
    is_kind,
    function(kind, name) return options.check(caller .. ": " .. name, kind, KIND) end
  )
  local function is_countable(key)
    if is_cell(key) then return true end
    return is_kind(key)
  end
  local amount = requiring(caller, options.count)
  spec.count = read_map(caller, "count", spec.count, is_countable, amount)
  spec.drawn = read_map(caller, "drawn", spec.drawn, is_cell, requiring(caller, FUNCTION))
end

---Drops all that the cell rules have answered.
---@param spec table
function definition.forget(spec)
  spec.trees = {}
  spec.rulebooks = setmetatable({}, { __mode = "v" })
  spec.is_checked = false
end

---@param caller string
---@param given table
---@param base? gridpuzzle.Spec
---@return gridpuzzle.Spec
function definition.prepare(caller, given, base)
  local spec = options.check(caller, given, SCHEMA)
  options.argument(caller, "move", spec.move, SCHEMA.move)
  spec.most_pieces = limits.pieces
  spec.floor = spec.floor or "."
  spec.motion = spec.motion or "slide"
  spec.push = spec.push == true and limits.pieces or math.tointeger(spec.push or 0)
  spec.counters = read_map(
    caller,
    "counters",
    spec.counters,
    STRING,
    function(most, name)
      return math.tointeger(requiring(caller, options.integer(1, limits.counter))(most, name))
    end
  )
  read_cell_rules(caller, spec)
  read_pieces(caller, spec)
  spec.win = read_win(caller, spec, name_checks(spec))
  spec.looks = looks.check(caller, spec.looks)
  if type(spec.random_level) == "table" then
    spec.random_level = options.check(caller .. ": random_level", spec.random_level, recipe.SCHEMA)
  end
  local callbacks = { win = spec.win.when, unsolvable = spec.unsolvable }
  spec.callbacks = next(callbacks) and callbacks
  spec.base = base
  definition.forget(spec)
  return spec
end

return definition
