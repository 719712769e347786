-- What the commands that take rules and level packs share.
local debugging = require "gridpuzzle.base.debugging"
local count = require("gridpuzzle.base.text").count
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local input = require "gridpuzzle.cli.input"
local give_default = require("gridpuzzle.input.level").give_default
local limits = require "gridpuzzle.base.limits"
local output = require "gridpuzzle.cli.output"
local pack = require "gridpuzzle.input.pack"
local quote = require("gridpuzzle.base.text").quote
local rule_file = require "gridpuzzle.engine.rule_file"

---@class gridpuzzle.PackEntry
---@field name string
---@field label string Its name, after that of its file if there are several.
---@field level gridpuzzle.Level
---@field file string

local packs = {}

---@param parser any
---@param flag? string
---@param purpose? string
function packs.add_rules(parser, flag, purpose)
  local bundled = table.concat(rule_file.BUNDLED, ", ")
  parser
    :option(flag or "--rules", purpose or ("A rule file, or one of: %s."):format(bundled))
    :argname("RULES")
    :count(1)
end

---@param parser any
function packs.add_packs(parser)
  flags.argument(parser, "PACK", "Level packs; - is standard input."):args "+"
  local purpose = 'A line for each level that has none with that key, such as "goal=gap first".'
  flags.option(parser, "--property KEY=VALUE", purpose, flags.property):count "*"
end

---@param parser any
function packs.add_output(parser)
  parser:option("-o --output", "Write to this file; - is standard output.", "-"):argname "FILE"
end

---Adds the limits and `--threads`.
---@param parser any
function packs.add_search(parser)
  flags.option(parser, "--threads N", "Use this many threads.", flags.integer(1, limits.threads))
  flags.add_limits(parser)
end

---@param parser any
function packs.add_any(parser) parser:flag("--any", "Take the first solution that is found.") end

---@param args table
---@return table options
function packs.search_options(args)
  local options = flags.limits(args) --[[@as table]]
  options.threads = args.threads
  options.any = args.any
  return options
end

local rules_in_use = {}

---@param name string
---@return gridpuzzle.Rules
function packs.rules(name)
  rules_in_use[#rules_in_use + 1] = exit.unless(rule_file.load(name, output.protect))
  return rules_in_use[#rules_in_use]
end

-- Those of `--property`.
local properties = {}

---Reads every pack before any work begins.
---@param paths string[]
---@param rules gridpuzzle.Rules Those whose readers are used.
---@param may_replace? boolean Whether the output may be one of these packs.
---@return gridpuzzle.PackEntry[]
function packs.read(paths, rules, may_replace)
  local entries = {}
  for _, path in ipairs(paths) do
    local levels = input.accept(path, rules:parse_pack(input.read(path, may_replace)))
    for _, property in ipairs(properties) do
      give_default(levels, property[1], property[2])
    end
    for _, level in ipairs(levels) do
      local name = pack.name(level, #entries + 1)
      local file = input.name(path)
      local label = paths[2] and ("%s: %s"):format(file, name) or name
      entries[#entries + 1] = { name = name, label = label, level = level, file = file }
    end
  end
  return entries
end

local at_work_on ---@type gridpuzzle.PackEntry?

---As `ipairs`, and lets an error in the rules name the level at which it came.
---@param entries gridpuzzle.PackEntry[]
---@return fun(): integer?, gridpuzzle.PackEntry
function packs.each(entries)
  local index = 0
  return function()
    index = index + 1
    at_work_on = entries[index]
    return at_work_on and index, at_work_on
  end
end

---As `read`, for a command that writes all the levels out again: a bad one stops it.
---@param paths string[]
---@param rules gridpuzzle.Rules
---@param may_replace? boolean
---@return gridpuzzle.Level[]
---@return gridpuzzle.PackEntry[]
function packs.read_valid(paths, rules, may_replace)
  local levels = {}
  local entries = packs.read(paths, rules, may_replace)
  for index, entry in packs.each(entries) do
    input.accept(entry.file, rules:load(entry.level))
    levels[index] = entry.level
  end
  return levels, entries
end

---@param path string
---@param levels gridpuzzle.Level[]
function packs.write(path, levels)
  output.save(path, exit.unless(pack.format(levels)))
  output.flush()
end

---Reports a bad level, and returns the result that stands for it.
---@param entry gridpuzzle.PackEntry
---@param message? string
---@return table
function packs.invalid(entry, message)
  output.flush()
  output.warn(("%s: %s"):format(entry.file, message))
  return { status = "invalid", message = message, states = 0 }
end

---The exit status after one more result. Bad input outweighs a limit.
---@param status integer
---@param result { status: string, limit: string? }
---@return integer
function packs.worse(status, result)
  if result.status == "invalid" or status == exit.BAD_INPUT then return exit.BAD_INPUT end
  return result.limit and exit.LIMIT or status
end

---What is known of a level that a limit has stopped, such as "41 to 57 moves".
---@param result table
---@return string
local function bounds(result)
  local best = result.best
  if not best then return ("limit (%s)"):format(result.limit) end
  if best.cost then return ("cost %.14g to %.14g"):format(result.at_least, best.cost) end
  return ("%d to %d moves"):format(result.at_least, best.length)
end

---A result in a word or two.
---@param result table
---@return string
function packs.outcome(result)
  if result.status == "limit" then return bounds(result) end
  if result.status ~= "solved" then return result.status end
  local cost = result.cost and (", cost %.14g"):format(result.cost) or ""
  local doubt = result.shortest == false and " or less" or ""
  return count(result.length, "move") .. cost .. doubt
end

---Counts in words, the largest first: "3 shorter, 1 longer".
---@param counts table<string, integer>
---@return string
function packs.tally(counts)
  local parts = require("gridpuzzle.base.options").sorted_keys(counts)
  table.sort(
    parts,
    function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end
  )
  for index, name in ipairs(parts) do
    parts[index] = counts[name] .. " " .. name
  end
  return table.concat(parts, ", ")
end

---The order of JSON fields: those of a search, then a command's own.
---@param own string[]
---@return string[]
function packs.fields(own)
  local fields = {
    "name",
    "file",
    "status",
    "limit",
    "message",
    "length",
    "cost",
    "moves",
    "shortest",
    "at_least",
    "best",
    "states",
  }
  return table.move(own, 1, #own, #fields + 1, fields)
end

---@param entry gridpuzzle.PackEntry
---@param result table
---@param fields string[]
function packs.print_json(entry, result, fields)
  result.name = entry.name
  result.file = entry.label ~= entry.name and entry.file or nil
  output.line(require("gridpuzzle.base.json").encode(result, fields))
  output.flush()
end

---Adds the frames of the user's own files to an error that passed through any.
---@param raised any
---@return any
local function with_own_frames(raised)
  if type(raised) ~= "string" or raised:find "stack traceback:" then return raised end
  local frames = debugging.users_frames(packs.traced)
  return frames[1] and raised .. "\nstack traceback:\n\t" .. table.concat(frames, "\n\t") or raised
end

---Prints each warning once, even if two rule sets share it.
local function print_warnings()
  local is_printed = {}
  for _, rules in ipairs(rules_in_use) do
    for _, warning in ipairs(require("gridpuzzle.engine.rules").warnings(rules) or {}) do
      output.flush()
      if not is_printed[warning] then output.warn("warning: " .. warning) end
      is_printed[warning] = true
    end
  end
end

---Runs a command's body, so that an error in the user's rules comes with its traceback, and
---then prints the warnings about those rules.
---@param run fun(args: table): integer?
---@param args table
---@return integer?
function packs.traced(run, args)
  properties = args.property or {}
  local finished, outcome = xpcall(run, with_own_frames, args)
  print_warnings()
  if finished then return outcome end
  local entry = at_work_on
  at_work_on = nil
  if entry and type(outcome) == "string" and exit.interpret(outcome) == exit.BAD_INPUT then
    error(("%s\nin %s of %s"):format(outcome, quote(entry.name), entry.file), 0)
  end
  error(outcome, 0)
end

return packs
