-- Turns the answers for a level's characters and kinds into a rulebook for the core.
local ask = require "gridpuzzle.games.pieces.ask"
local core = require "gridpuzzle.core"
local headings = require "gridpuzzle.base.headings"
local limits = require "gridpuzzle.base.limits"
local lists = require "gridpuzzle.base.lists"
local quote = require("gridpuzzle.base.text").quote

---@class gridpuzzle.Field
---@field shift integer
---@field width integer
---@field most integer

---@class gridpuzzle.FlagSet
---@field fields table<string, gridpuzzle.Field>
---@field bits integer

---@class gridpuzzle.Rulebook
---@field handle gridpuzzle.core.Rulebook
---@field kinds string[]
---@field kind_numbers table<string, integer> From 0, as the core counts.
---@field symbols table<string, string> The byte that stands for each character in the core.
---@field chars table<string, string> The reverse.
---@field level_flags gridpuzzle.FlagSet
---@field own_flags table<string, gridpuzzle.FlagSet> By character.
---@field teleports table<string, table<string, true>> Where each character may send a piece.
---@field watchers table<string, metatable> For the flags of positions; see position.lua.
---@field leaves table<integer, gridpuzzle.Leaf> By the core's number for them.

local constants = core.constants
local ANSWER_WIDTH = constants.ANSWER_WIDTH
local WRITE_WIDTH = constants.WRITE_WIDTH

---@class gridpuzzle.Compiler
---@field spec gridpuzzle.Spec
---@field rulebook gridpuzzle.Rulebook
---@field terrains table<string, integer>
---@field answers integer[]
---@field writes integer[]
---@field known table<string, integer> Equal trees share a number, so like kinds show as such.
---@field char? string The one being compiled.
local Compiler = {}
Compiler.__index = Compiler

---@param own boolean
---@param name string
---@return gridpuzzle.Field
function Compiler:field(own, name)
  local set = own and self.rulebook.own_flags[self.char] or self.rulebook.level_flags
  if set.fields[name] then return set.fields[name] end
  local most = not own and self.spec.counters[name] or 1
  local width = 1
  while most >> width > 0 do
    width = width + 1
  end
  set.fields[name] = { shift = set.bits, width = width, most = most }
  set.bits = set.bits + width
  local room = own and limits.own_flags or limits.level_flags
  if set.bits > room then
    local whose = own and "the cell " .. quote(self.char) or "a level"
    local cause = "with the flag %s, %s needs more than %d bits of flags"
    error(cause:format(quote(name), whose, room), 0)
  end
  return set.fields[name]
end

---@param leaf gridpuzzle.Leaf
---@return integer[] row
---@return string identity
function Compiler:leaf(leaf)
  local action = leaf.action
  local argument = 0
  if action == "turn" then
    argument = headings.NUMBERS[leaf.argument]
  elseif action == "teleport" then
    self.rulebook.teleports[self.char][leaf.argument] = true
    if self.terrains[leaf.argument] then
      argument = self.terrains[leaf.argument]
    else
      -- With no such cell the level is refused, so any answer will do.
      action = "block"
    end
  end
  local writes = {}
  for _, write in ipairs(leaf.writes) do
    local field = self:field(write.own, write.name)
    local own = write.own and 1 or 0
    local adds = write.adds and 1 or 0
    lists.append(writes, { own, field.shift, field.width, adds, write.amount, field.most })
  end
  local row =
    { constants[action:upper()], argument, #self.writes // WRITE_WIDTH, #leaf.writes, 0, 0, 0 }
  lists.append(self.writes, writes)
  return row, ("%s %d %s;%s"):format(action, argument, table.concat(writes, " "), leaf.reason or "")
end

---Stores a tree's descendants, children side by side, and returns its own row.
---@param tree gridpuzzle.Tree
---@return integer[] row
---@return string identity
function Compiler:node(tree)
  if not tree.branches then
    return self:leaf(tree --[[@as gridpuzzle.Leaf]])
  end
  local field = self:field(tree.own, tree.name)
  local rows = {}
  local identities = {}
  for index, branch in ipairs(tree.branches) do
    rows[index], identities[index] = self:node(branch)
  end
  local first = #self.answers // ANSWER_WIDTH
  local count = 1 << field.width
  for index = 1, count do
    local branch = math.min(index, #rows)
    self:store(rows[branch], tree.branches[branch])
  end
  local own = tree.own and 1 or 0
  local identity = ("%d %d(%s)"):format(own, field.shift, table.concat(identities, "\0"))
  return { constants.ASK, 0, first, count, own, field.shift, field.width }, identity
end

---@param row integer[]
---@param tree gridpuzzle.Tree
---@return integer
function Compiler:store(row, tree)
  local number = #self.answers // ANSWER_WIDTH
  lists.append(self.answers, row)
  self.rulebook.leaves[number] = tree --[[@as gridpuzzle.Leaf]]
  return number
end

---@param roots integer[]
---@param kind string
---@param char? string
function Compiler:add_roots(roots, kind, char)
  self.char = char
  for _, side in ipairs { "cells", "leave" } do
    for _, heading in ipairs(headings.ALL) do
      local tree = ask(self.spec, side, char, kind, heading)
      if not self.known[tree] then
        local row, identity = self:node(tree)
        self.known[identity] = self.known[identity] or self:store(row, tree)
        self.known[tree] = self.known[identity]
      end
      roots[#roots + 1] = self.known[tree]
    end
  end
end

---@param spec gridpuzzle.Spec
---@param kind string
---@return string
local function traits_of(spec, kind)
  local traits = spec.kinds[kind] or {}
  local moves = traits.moves
  if moves == nil then moves = spec.move ~= "player" or kind == "player" end
  local slides = (traits.motion or spec.motion) == "slide"
  return string.char(
    (moves and constants.MOVES or 0)
      | (slides and constants.SLIDES or 0)
      | (traits.pushable ~= false and constants.PUSHABLE or 0)
  )
end

---@param spec gridpuzzle.Spec
---@param chars string[]
---@param kinds string[]
---@return gridpuzzle.Compiler
---@return string symbols
local function begin(spec, chars, kinds)
  local rulebook = {
    kinds = kinds,
    kind_numbers = {},
    symbols = {},
    chars = {},
    level_flags = { fields = {}, bits = 0 },
    own_flags = {},
    teleports = {},
    watchers = {},
    leaves = {},
  }
  local compiler =
    { spec = spec, rulebook = rulebook, terrains = {}, answers = {}, writes = {}, known = {} }
  local symbols = {}
  local spare_byte = 128
  for index, char in ipairs(chars) do
    local symbol = char
    if #char > 1 then
      symbol = string.char(spare_byte)
      spare_byte = spare_byte + 1
    end
    local cell = spec.pieces[char] and spec.pieces[char].on or char
    symbols[index] = symbol
    rulebook.symbols[char] = symbol
    rulebook.chars[symbol] = cell
    rulebook.own_flags[char] = { fields = {}, bits = 0 }
    rulebook.teleports[char] = {}
    compiler.terrains[char] = index
  end
  for index, kind in ipairs(kinds) do
    rulebook.kind_numbers[kind] = index - 1
  end
  return setmetatable(compiler, Compiler), table.concat(symbols)
end

---A piece's character among `chars` stands for the cell beneath it.
---@param spec gridpuzzle.Spec
---@param chars string[]
---@param kinds string[]
---@return gridpuzzle.Rulebook
return function(spec, chars, kinds)
  local key = table.concat(chars) .. "\n" .. table.concat(kinds, "\n")
  local rulebook = spec.rulebooks[key]
  if rulebook then return rulebook end
  local compiler, symbols = begin(spec, chars, kinds)
  local roots = {}
  local traits = {}
  rulebook = compiler.rulebook
  for index, kind in ipairs(kinds) do
    traits[index] = traits_of(spec, kind)
    compiler:add_roots(roots, kind, nil)
    for _, char in ipairs(chars) do
      compiler:add_roots(roots, kind, rulebook.chars[rulebook.symbols[char]])
    end
  end
  local style = (spec.move == "piece" and constants.CHOSEN or 0)
    | (spec.wraps and constants.WRAPS or 0)
  rulebook.handle = core.rulebook(
    symbols,
    table.concat(traits),
    style,
    spec.push,
    roots,
    compiler.answers,
    compiler.writes
  ) or error("not enough memory", 0)
  spec.rulebooks[key] = rulebook
  spec.latest_rulebook = rulebook
  return rulebook
end
