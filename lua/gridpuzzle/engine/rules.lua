-- Rules for any kind of game: deriving them, and loading levels under them.
local Puzzle = require "gridpuzzle.engine.puzzle"
local audit = require "gridpuzzle.engine.audit"
local looks = require "gridpuzzle.engine.scene.looks"
local options = require "gridpuzzle.base.options"
local pack = require "gridpuzzle.input.pack"
local readers = require "gridpuzzle.readers"
local slips = require "gridpuzzle.input.slips"

---A kind of game, such as `gp.grid` or `gp.define`.
---@class gridpuzzle.GameKind
---@field name string
---@field merged table<string, boolean> The fields whose entries `with` merges.
---`base` is what it made of the rules that these are derived from.
---@field prepare fun(caller: string, definition: table, base?: table): table It then gains `audit`.
---@field load fun(prepared: table, level: gridpuzzle.LoadedLevel): gridpuzzle.Game?, string?
---@field cells? fun(prepared: table): table<string, any> Its floors and walls, by character.
---What a random level may hold, if the rules tell what their characters are.
---@field palette fun(prepared: table, own: table, order: gridpuzzle.Order): gridpuzzle.Palette?
---The painter's palette. It needs no level, since a picture that is being painted may not load.
---@field paints fun(prepared: table): gridpuzzle.Paints

---What the pictures of some rules are made of.
---@class gridpuzzle.Paints
---@field brushes gridpuzzle.Brush[]
---@field legend table<string, string[]> Characters that stand for those of brushes, lowest first.
---@field empty string The character of bare floor.
---@field thin_walls? boolean

---@class gridpuzzle.Brush
---@field char string
---@field layer integer 0 for a floor or a wall. A cell holds one character of each layer.
---@field look table
---@field is_wall? boolean Nothing stands on it.
---@field is_single? boolean A level has only one.

---What `with` takes: any fields of the rules' definition, and `false` to remove one.
---@class (partial) gridpuzzle.Changes: gridpuzzle.PieceRules, gridpuzzle.DefinedRules
---@class (partial) gridpuzzle.Changes: gridpuzzle.GridRules
---@field move? string|fun(board: gridpuzzle.Board): any, string?
---@field win? gridpuzzle.Win|fun(board: gridpuzzle.Board|gridpuzzle.Position|any, level: any): any
---@field steps? table<string, gridpuzzle.GridStep|false>
---@field draw? function|false
---@field pieces? string|table<string, string|{ [1]: string, on: string }|false>|false
---@field kinds? table<string, gridpuzzle.Kind|false>|false
---@field cells? table<string, gridpuzzle.CellRule|false>|false
---@field leave? table<string, gridpuzzle.CellRule|false>|false
---@field counters? table<string, integer|false>|false
---@field count? table<string, integer|false>|false
---@field drawn? table<string, gridpuzzle.CellDrawing|false>|false
---@field looks? table<string, gridpuzzle.Look|false>|false
---@field readers? gridpuzzle.ReaderName[]|false
---@field check? function|false
---@field cost? function|number|false
---@field heuristic? function|false
---@field unsolvable? function|false
---@field interchangeable? string|false
---@field random_level? gridpuzzle.LevelRecipe|gridpuzzle.RandomLevel|false

---@class gridpuzzle.Rules
---@field package kind gridpuzzle.GameKind
---@field package definition table
---@field package prepared table
---@field package readers gridpuzzle.ReaderName[]
local Rules = { __name = "gridpuzzle.Rules" }
Rules.__index = Rules

local rules = {}

local IS_RULES = options.instance(Rules)
local TABLE = options.typed "table"

-- No change to these fields can make a lost position winnable.
local HARMLESS = options.set_of {
  "check",
  "cost",
  "count",
  "draw",
  "drawn",
  "goal",
  "heuristic",
  "interchangeable",
  "looks",
  "random_level",
  "readers",
  "unsolvable",
}

---A copy that later changes to the caller's tables cannot reach.
---@param value any
---@param copies table<table, table> Those made so far, since tables may be in a cycle.
---@return any
local function detached(value, copies)
  if type(value) ~= "table" then return value end
  if not copies[value] then
    copies[value] = {}
    for key, entry in pairs(value) do
      copies[value][key] = detached(entry, copies)
    end
  end
  return copies[value]
end

---@param kind gridpuzzle.GameKind
---@param definition table
---@param changes table
local function apply_changes(kind, definition, changes)
  for field, value in pairs(changes) do
    if kind.merged[field] and type(value) == "table" then
      definition[field] = definition[field] or {}
      for key, entry in pairs(value) do
        definition[field][key] = entry or nil
      end
    else
      definition[field] = value or nil
    end
  end
end

---A proof for the old rules may be false for the new.
---@param definition table
---@param changes table
local function drop_shortcuts(definition, changes)
  for field in pairs(changes) do
    if not HARMLESS[field] then definition.unsolvable = nil end
    if not HARMLESS[field] then looks.outdate(definition, changes) end
    if not HARMLESS[field] or field == "cost" then definition.heuristic = nil end
    if not HARMLESS[field] or field == "heuristic" then definition.interchangeable = nil end
  end
end

---@param kind gridpuzzle.GameKind
---@param caller string
---@param parent? gridpuzzle.Rules
---@param changes any
---@return gridpuzzle.Rules
local function derive(kind, caller, parent, changes)
  options.argument(caller, "the definition", changes, TABLE)
  local definition = {}
  if parent then apply_changes(kind, definition, parent.definition) end
  drop_shortcuts(definition, changes)
  apply_changes(kind, definition, detached(changes, {}))
  local derived = { kind = kind, definition = definition }
  -- Every kind of rules has this field, so no kind gets to see it.
  local own = {}
  for field, value in pairs(definition) do
    if field ~= "readers" then own[field] = value end
  end
  derived.readers = readers.check(caller, definition.readers)
  derived.prepared = kind.prepare(caller, own, parent and parent.prepared)
  derived.prepared.audit = audit.new(definition)
  return setmetatable(derived, Rules)
end

---@param kind gridpuzzle.GameKind
---@param definition table
---@return gridpuzzle.Rules
function rules.new(kind, definition) return derive(kind, kind.name, nil, definition) end

rules.check = options.expect(
  "rules, from gp.rules, gp.grid, gp.pieces or gp.define",
  function(value) return getmetatable(value) == Rules end
)

---What their kind made of the rules' definition, for the code of that kind alone.
---@param of gridpuzzle.Rules
---@return table
function rules.prepared(of) return of.prepared end

---The mistakes that have been found in the rules so far.
---@param of gridpuzzle.Rules
---@return string[]?
function rules.warnings(of) return of.prepared.audit:warnings() end

---What a random level may hold, and the rules' own function that makes one, if they have one.
---@param of gridpuzzle.Rules
---@param order gridpuzzle.Order
---@return gridpuzzle.Palette?
---@return gridpuzzle.RandomLevel?
function rules.palette(of, order)
  local own = of.prepared.random_level
  if type(own) == "function" then return of.kind.palette(of.prepared, {}, order), own end
  return of.kind.palette(of.prepared, own or {}, order)
end

---@param of gridpuzzle.Rules
---@return gridpuzzle.Paints
function rules.paints(of)
  local paints = of.kind.paints(of.prepared)
  -- A picture has no position to ask `shut` about.
  for _, brush in ipairs(paints.brushes) do
    brush.look.shut = nil
  end
  return paints
end

---New rules that differ from these. Entries of tables such as `cells` are merged, other fields are
---replaced, and `false` removes either.
---@param changes gridpuzzle.Changes
---@return gridpuzzle.Rules
function Rules:with(changes)
  options.argument("with", "self", self, IS_RULES)
  return derive(self.kind, "with", self, changes)
end

---@param of gridpuzzle.Rules
---@param loaded gridpuzzle.LoadedLevel
---@param watched gridpuzzle.LoadedLevel The same level, as the rules get it.
---@return gridpuzzle.Puzzle?
---@return string? message
local function puzzle_of(of, loaded, watched)
  local game, cause = of.kind.load(of.prepared, watched)
  if not game then return nil, cause end
  game.audit = of.prepared.audit
  -- The win may read lines of its own. An error in it is left for the search to raise.
  if watched ~= loaded then pcall(game.won, game, game.start) end
  return (Puzzle.new(game, loaded))
end

---@param of gridpuzzle.Rules
---@return gridpuzzle.ReaderRules
local function for_readers(of)
  local function loads(given)
    local loaded = pack.load_level("load", given)
    return loaded and puzzle_of(of, loaded, loaded)
  end
  return { loads = loads, cells = of.kind.cells and of.kind.cells(of.prepared) or {} }
end

---@param of gridpuzzle.Rules
---@return gridpuzzle.Formats
local function formats_of(of) return readers.formats(of.readers, for_readers(of)) end

---As `gp.parse_pack`, but the text may also be in a format that these rules have a reader for.
---@param text string
---@return gridpuzzle.Level[]? levels
---@return string? message
function Rules:parse_pack(text)
  options.argument("parse_pack", "self", self, IS_RULES)
  return pack.parse(text, formats_of(self))
end

---As `parse_pack`, from a file.
---@param path string
---@return gridpuzzle.Level[]? levels
---@return string? message
function Rules:read_pack(path)
  options.argument("read_pack", "self", self, IS_RULES)
  return pack.read(path, formats_of(self))
end

---One level under these rules, given as text or as an entry of a pack.
---@param input? string|gridpuzzle.Level
---@return gridpuzzle.Puzzle?
---@return string? message
function Rules:load(input)
  options.argument("load", "self", self, IS_RULES)
  if input == nil then input = { rows = {} } end
  local written, message = pack.load_level("load", input, formats_of(self))
  if not written then return nil, message end
  return slips.load(written, function(given, watch)
    local function load(loaded) return puzzle_of(self, loaded, watch(loaded)) end
    return readers.load(self.readers, for_readers(self), given, load)
  end)
end

---Loads a level and solves it.
---@param input? string|gridpuzzle.Level
---@param given? gridpuzzle.SearchOptions
---@return gridpuzzle.Result?
---@return string? message
function Rules:solve(input, given)
  options.argument("solve", "self", self, IS_RULES)
  local puzzle, message = self:load(input)
  if not puzzle then return nil, message end
  return puzzle:solve(given)
end

return rules
