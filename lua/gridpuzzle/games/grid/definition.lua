-- Checks what `gp.grid` is given, and joins it to the rules that it is derived from.
local constants = require("gridpuzzle.core").constants
local headings = require "gridpuzzle.base.headings"
local looks = require "gridpuzzle.engine.scene.looks"
local options = require "gridpuzzle.base.options"
local recipe = require "gridpuzzle.engine.recipe"
local text = require "gridpuzzle.base.text"

local merged = options.merged
local quote = text.quote
local typed = options.typed

---@alias gridpuzzle.GridHeuristic
---| fun(board: gridpuzzle.Board, cell: gridpuzzle.GridCell, piece: any, level: table): number

---Returning nil and a reason refuses the whole move.
---@alias gridpuzzle.GridStep fun(board: gridpuzzle.Board, ...: any): ...: any

---Every function must be pure: what it does after the same answers is learned once.
---@class gridpuzzle.GridRules
---@field move fun(board: gridpuzzle.Board): any, string? Makes every move, through its choices.
---@field win fun(board: gridpuzzle.Board): any
---@field pieces? string The characters that can change.
---@field floors? string Those that cannot, and that pieces stand on.
---@field walls? string Those that never hold a piece, besides "#".
---@field chains? string The heads of snakes, whose bodies are arrows.
---@field blocks? string[] Characters whose cells form one rigid shape; those of a string are alike.
---@field layers? string[] Pieces that lie under the others, a string for each layer, lowest first.
---@field bonds? boolean Pieces can be joined to their neighbours and to walls.
---@field interchangeable? string Pieces or chains that the rules treat in just the same way.
---@field empty? string A cell with no piece and no special floor; "." unless given.
---Characters that stand for a piece on a floor or on lower pieces, or for another character.
---@field legend? table<string, { [1]: string, on: string }|string>
---@field count? table<string, integer> How many of a character a level must have.
---@field variables? table<string, any> Their starting values, unless a level's properties say.
---@field steps? table<string, gridpuzzle.GridStep>
---Prepares the start; or returns nil, what is wrong with the level, and the cell at fault.
---@field setup? fun(board: gridpuzzle.Board, level: gridpuzzle.LoadedLevel): any, string?, any
---@field wrap? boolean The board's edges join.
---@field thin_walls? boolean The picture has a wall or a space between each two cells.
---@field neighbour? fun(board: gridpuzzle.Board, cell: gridpuzzle.GridCell, heading: string): any
---@field cost? number Of each move, to which `board:add_cost` adds.
---What a piece on a cell adds to a lower bound of the cost left.
---@field heuristic? gridpuzzle.GridHeuristic
---A character to draw for a cell, in place of its own; and one for the floor under its piece.
---@field draw? fun(board: gridpuzzle.Board, cell: gridpuzzle.GridCell): string?, string?
---Why there is no win from a position, where that is plain without a search.
---@field unsolvable? fun(board: gridpuzzle.Board): string|false|nil
---@field random_level? gridpuzzle.LevelRecipe|gridpuzzle.RandomLevel
---@field looks? table<string, gridpuzzle.Look>
---What a page tells the player to do.
---@field goal? string|(fun(level: gridpuzzle.LoadedLevel): string)

---A function of the rules, with the one that it replaced.
---@class gridpuzzle.Rule
---@field name string
---@field run function
---@field older? gridpuzzle.Rule
---@field reads? table<gridpuzzle.Rule, true> The steps whose results it is known to look at.
---@field for_cells? gridpuzzle.Rule The same, as `each` calls it.

---@alias gridpuzzle.Role "piece"|"floor"|"wall"|"chain"|"block"

---@class gridpuzzle.GridSpec: gridpuzzle.GridRules
---@field empty string
---@field roles table<string, gridpuzzle.Role>
---@field alike table<string, string> For a block's character, the first of its string.
---@field layer_of table<any, integer> For a piece of `layers`, which, from 1. The top one is 0.
---@field lower_layers integer
---@field members table<any, integer> The place of each character in `interchangeable`.
---@field rules table<string, gridpuzzle.Rule> The fields that are functions.
---@field steps table<string, gridpuzzle.Rule>
---@field variables table<string, any>
---@field count table<string, integer>
---@field looks table<string, gridpuzzle.Look>
---@field audit gridpuzzle.Audit
---@field loaders function[] Its `setup`, and those that it replaced.
---@field picture gridpuzzle.Legend
---@field worlds table<string, gridpuzzle.World> By floor; weak, so that rules do not grow for ever.
---@field latest_world? gridpuzzle.World Keeps the likeliest of them alive.

local STRING = typed "string"
local TABLE = typed "table"
local FUNCTION = typed "function"
local DATA = typed("boolean", "number", "string", "table")
local CHARACTERS = options.expect(
  "a string of characters",
  function(value) return STRING(value) and utf8.len(value) end
)
local ROLES = { pieces = "piece", floors = "floor", walls = "wall", chains = "chain" }
local FUNCTIONS = { "move", "win", "setup", "neighbour", "heuristic", "draw", "unsolvable" }

local SCHEMA = {
  empty = options.character,
  interchangeable = CHARACTERS,
  bonds = typed "boolean",
  wrap = typed "boolean",
  thin_walls = typed "boolean",
  cost = options.expect(
    "a finite number, 0 or more",
    function(value) return options.amount(value) and value < math.huge end
  ),
  random_level = typed("table", "function"),
  goal = typed("string", "function"),
  blocks = TABLE,
  layers = TABLE,
  legend = TABLE,
  count = TABLE,
  variables = TABLE,
  steps = TABLE,
  looks = TABLE,
}
for name in pairs(ROLES) do
  SCHEMA[name] = CHARACTERS
end
for _, name in ipairs(FUNCTIONS) do
  SCHEMA[name] = FUNCTION
end

---@param name string
---@param run function
---@param older? gridpuzzle.Rule
---@return gridpuzzle.Rule
local function rule_of(name, run, older)
  if older and older.run == run then return older end
  return { name = name, run = run, older = older }
end

---The layers of derived rules lie on those of their base.
---@param caller string
---@param spec table
---@param declare fun(characters: string, role: gridpuzzle.Role)
local function read_layers(caller, spec, declare)
  local inherited = spec.lower_layers
  for index, characters in pairs(spec.layers or {}) do
    if math.type(index) ~= "integer" or index < 1 or index > #spec.layers then
      options.misuse('%s: layers must be a list of strings, such as { "*" }', caller)
    end
    options.argument(caller, ("layers[%d]"):format(index), characters, CHARACTERS)
    declare(characters, "piece")
    for _, char in ipairs(text.characters(characters)) do
      if (spec.layer_of[char] or 0) > inherited then
        options.misuse("%s: layers has %s twice", caller, quote(char))
      end
      spec.layer_of[char] = inherited + index
    end
    spec.lower_layers = spec.lower_layers + 1
  end
end

---Derived rules add to the characters of their base, and may give one a new role.
---@param caller string
---@param spec table
---@param base table
local function read_roles(caller, spec, base)
  local given = {}
  local alike = {}
  local function declare(characters, role)
    for _, char in ipairs(text.characters(characters)) do
      if (given[char] or role) ~= role or char == spec.empty then
        local other = char == spec.empty and "the empty cell" or "a " .. given[char]
        options.misuse("%s: %s is both a %s and %s", caller, quote(char), role, other)
      end
      given[char] = role
    end
  end
  for field, role in pairs(ROLES) do
    if spec[field] and spec[field] ~= base[field] then declare(spec[field], role) end
  end
  if spec.blocks and spec.blocks ~= base.blocks then
    for index, group in pairs(spec.blocks) do
      options.argument(caller, ("blocks[%s]"):format(quote(index)), group, CHARACTERS)
      declare(group, "block")
      for _, char in ipairs(text.characters(group)) do
        alike[char] = group:match(utf8.charpattern)
      end
    end
  end
  spec.layer_of = merged(base.layer_of)
  spec.lower_layers = base.lower_layers or 0
  for char in pairs(given) do
    spec.layer_of[char] = nil
  end
  if spec.layers ~= base.layers then read_layers(caller, spec, declare) end
  spec.roles = merged({ ["#"] = "wall" }, base.roles, given)
  spec.alike = merged(base.alike, alike)
  spec.roles[spec.empty] = "floor"
end

---@param caller string
---@param spec table
---@return table<string, integer>
local function members_of(caller, spec)
  local kinds = text.characters(spec.interchangeable or "")
  local members = {}
  for index, char in ipairs(kinds) do
    local role = spec.roles[char]
    local fits = (role == "piece" or role == "chain") and role == spec.roles[kinds[1]]
    if spec.layer_of[char] then
      options.misuse(
        "%s: %s lies in a lower layer, and cannot be interchangeable",
        caller,
        quote(char)
      )
    end
    if not fits or members[char] or index > constants.MAX_INTERCHANGEABLE then
      local expected =
        "%s: interchangeable must list up to %d different pieces, or chains, and not %s"
      options.misuse(expected, caller, constants.MAX_INTERCHANGEABLE, quote(char))
    end
    members[char] = index
  end
  return members
end

---What an entry such as `{ "$", on = "o" }` stands for, if it is right.
---@param legend gridpuzzle.Legend
---@param pair any
---@return gridpuzzle.Stack?
local function stack_of(legend, pair)
  if not (TABLE(pair) and legend.pieces[pair[1]] and CHARACTERS(pair.on)) then return nil end
  local beneath = {}
  for _, char in ipairs(text.characters(pair.on)) do
    local layer = legend.cells[char] == "floor" and 0 or legend.layers[char]
    if not layer or beneath[layer] or layer >= (legend.layers[pair[1]] or math.huge) then
      return nil
    end
    beneath[layer] = char
  end
  if not next(beneath) then return nil end
  local floor = beneath[0] or legend.floor
  beneath[0] = nil
  return { kind = pair[1], on = floor, lower = beneath }
end

---@param caller string
---@param spec table
---@return gridpuzzle.Legend
local function legend_of(caller, spec)
  local legend = { cells = {}, pieces = {}, floor = spec.empty, thin_walls = spec.thin_walls }
  legend.aliases = {}
  legend.layers = spec.layer_of
  for char, role in pairs(spec.roles) do
    if role == "floor" or role == "wall" then
      legend.cells[char] = role
    else
      legend.pieces[char] = { kind = char, on = spec.empty }
    end
    if role == "chain" then
      for _, arrow in pairs(headings.ARROWS) do
        if spec.roles[arrow] then
          options.misuse("%s: %s is the body of a chain, and cannot be more", caller, quote(arrow))
        end
        legend.pieces[arrow] = { kind = arrow, on = spec.empty }
      end
    end
  end
  local pairs_of = options.read_map(
    caller,
    "legend",
    spec.legend,
    options.character,
    function(pair, name, char)
      if spec.roles[pair] then
        legend.aliases[char] = pair
        return nil
      end
      local stack = stack_of(legend, pair)
      if not stack then
        options.misuse(
          "%s: %s must be { PIECE, on = FLOOR }, with characters of these rules, or one such character",
          caller,
          name
        )
      end
      return stack
    end
  )
  legend.pieces = merged(legend.pieces, pairs_of)
  return legend
end

---@param caller string
---@param given table
---@param base? gridpuzzle.GridSpec
---@return gridpuzzle.GridSpec
return function(caller, given, base)
  local spec = options.check(caller, given, SCHEMA) ---@type any
  local old = base or { rules = {}, steps = {} }
  options.argument(caller, "move", spec.move, FUNCTION)
  options.argument(caller, "win", spec.win, FUNCTION)
  spec.empty = spec.empty or "."
  spec.rules = {}
  read_roles(caller, spec, old)
  spec.members = members_of(caller, spec)
  spec.picture = legend_of(caller, spec)
  for _, name in ipairs(FUNCTIONS) do
    spec.rules[name] = spec[name] and rule_of(name, spec[name], old.rules[name])
  end
  spec.loaders = { spec.setup, table.unpack(spec.setup and old.loaders or {}) }
  spec.steps = options.read_map(caller, "steps", spec.steps, STRING, function(run, field, name)
    options.argument(caller, field, run, FUNCTION)
    return rule_of("the step " .. quote(name), run, old.steps[name])
  end)
  local is_known = options.expect(
    "a character of these rules",
    function(char) return spec.roles[char] end
  )
  spec.count = options.read_map(
    caller,
    "count",
    spec.count,
    is_known,
    options.requiring(caller, options.count)
  )
  -- `false` is a flag's usual start, so here it removes nothing.
  spec.variables = merged(
    old.variables,
    options.read_map(caller, "variables", spec.variables, STRING, options.requiring(caller, DATA))
  )
  spec.looks = looks.check(caller, spec.looks)
  if type(spec.random_level) == "table" then
    spec.random_level = options.check(caller .. ": random_level", spec.random_level, recipe.SCHEMA)
  end
  spec.worlds = setmetatable({}, { __mode = "v" })
  return spec
end
