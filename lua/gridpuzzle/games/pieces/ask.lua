-- Asks a cell rule one question, once for each combination of the flags that it reads.
local debugging = require "gridpuzzle.base.debugging"
local callback = require "gridpuzzle.engine.callback"
local effect = require "gridpuzzle.games.pieces.effect"
local limits = require "gridpuzzle.base.limits"
local quote = require("gridpuzzle.base.text").quote
local watch = require "gridpuzzle.engine.watch"

---@class gridpuzzle.Fork
---@field own boolean
---@field name string
---@field place? string Where the rule reads the flag.
---@field branches gridpuzzle.Tree[] For each value of the flag, from 0.

---@alias gridpuzzle.Tree gridpuzzle.Leaf|gridpuzzle.Fork

---@class gridpuzzle.CellQuestion
---@field spec gridpuzzle.Spec
---@field rule function
---@field char? string
---@field title string The rule's name in messages.
---@field piece gridpuzzle.Piece
---@field leaves integer

local function refuse_write()
  error("a rule cannot assign to its arguments; return { set = ... } or { mark = ... }", 2)
end

---@param spec gridpuzzle.Spec
---@param read fun(self: table, name: any): any
---@return table
local function read_only(spec, read)
  return setmetatable({ [read] = spec.has_decoy }, {
    __index = read,
    __newindex = refuse_write,
    __pairs = function() error("a rule must read its arguments by name", 3) end,
    __len = function() error("a rule must read its arguments by name", 2) end,
    __metatable = false,
  })
end

---The message with a traceback that ends where the library's own frames begin.
---@param problem any
---@return string
local function with_traceback(problem)
  return (debugging.traceback(tostring(problem), 2):gsub("\n%s*%[C%]: in %a+ 'xpcall'.*", ""))
end

---Calls the rule with these values. Any other flag reads as unset, and is added to `reads`.
---@param question gridpuzzle.CellQuestion
---@param values table<string, integer>
---@param reads { own: boolean, name: string, id: string, place: string? }[]
---@return gridpuzzle.Leaf
local function call(question, values, reads)
  local counters = question.spec.counters
  local seen = {}
  local function flags_of(own)
    return read_only(question.spec, function(_, name)
      if type(name) ~= "string" then error("a flag's name is a string, not " .. quote(name), 2) end
      if own and not question.char then error("the edge has no flags of its own", 2) end
      local id = (own and "cell." or "flags.") .. name
      if not values[id] and not seen[id] then
        reads[#reads + 1] = { own = own, name = name, id = id, place = debugging.called_from() }
        seen[id] = true
      end
      if not own and counters[name] then return values[id] or 0 end
      return values[id] == 1
    end)
  end
  local piece = read_only(question.spec, function(_, name)
    if question.spec.piece_reads then question.spec.piece_reads[name or false] = true end
    return question.piece[name] or error("a piece has a kind and a heading, no " .. quote(name), 2)
  end)
  local _ <close> = watch.call(question.title)
  local ran, returned =
    xpcall(question.rule, with_traceback, piece, flags_of(false), flags_of(true))
  if not ran then
    callback.pass_on(returned)
    return { action = "fail", reason = returned, writes = {} }
  end
  local leaf, nonsense = effect.read(returned, question.char, counters)
  local reason = nonsense and callback.returned(question.rule, question.title, nonsense)
  return leaf or { action = "fail", reason = reason, writes = {} }
end

---@param question gridpuzzle.CellQuestion
---@param values table<string, integer>
---@return gridpuzzle.Tree
local function explore(question, values)
  local reads = {}
  local tree = call(question, values, reads) ---@type gridpuzzle.Tree
  question.leaves = question.leaves + 1
  if question.leaves > limits.rule_cases or #reads > limits.level_flags then
    local advice = "%s has more than %d cases; use a counter in place of many flags"
    error(callback.at(question.rule, advice:format(question.title, limits.rule_cases)), 0)
  end
  for last = #reads, 1, -1 do
    local read = reads[last]
    local most = not read.own and question.spec.counters[read.name] or 1
    local branches = { tree }
    for value = 1, most do
      local forced = setmetatable({ [read.id] = value }, { __index = values })
      for earlier = 1, last - 1 do
        forced[reads[earlier].id] = 0
      end
      branches[value + 1] = explore(question, forced)
    end
    tree = { own = read.own, name = read.name, place = read.place, branches = branches }
  end
  return tree
end

local PASS = { action = "pass", writes = {} }

---@param spec gridpuzzle.Spec
---@param side "cells"|"leave"
---@param char string? None for the edge.
---@param kind string
---@param heading gridpuzzle.Heading
---@return gridpuzzle.Tree
return function(spec, side, char, kind, heading)
  local rule
  if char then
    rule = spec[side][char]
  elseif side == "cells" then
    rule = spec.edge
  end
  if not rule then return PASS end
  local is_function = type(rule) == "function"
  local key = side .. ":" .. (char or "edge") .. (is_function and heading .. kind or "")
  if spec.trees[key] then return spec.trees[key] end
  local title = effect.title(side, char)
  local piece = { kind = kind, heading = heading }
  local question =
    { spec = spec, rule = rule, char = char, title = title, piece = piece, leaves = 0 }
  spec.trees[key] = is_function and explore(question, {})
    or assert(effect.read(rule, char, spec.counters))
  return spec.trees[key]
end
