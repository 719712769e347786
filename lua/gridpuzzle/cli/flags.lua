-- Arguments that several commands share, and the reading of numbers in them.
local flags = {}

---Returns the value, or nil and what is wrong.
---@alias gridpuzzle.Converter fun(word: string): any, string?

local UNITS = { [""] = 1, K = 1 << 10, M = 1 << 20, G = 1 << 30, T = 1 << 40 }

---@param wanted string
---@param word string
---@return nil
---@return string
local function wrong(wanted, word) return nil, ("expected %s, not '%s'"):format(wanted, word) end

---@param low integer
---@param high? integer
---@return gridpuzzle.Converter
function flags.integer(low, high)
  return function(word)
    local value = word:find "^%d+$" and math.tointeger(tonumber(word))
    if value and value >= low and value <= (high or value) then return value end
    return wrong(("a whole number from %d %s"):format(low, high and "to " .. high or "up"), word)
  end
end

---@type gridpuzzle.Converter
function flags.seconds(word)
  local value = word:find "^[%d.]+$" and tonumber(word)
  if value then return value end
  return wrong("seconds, such as 10 or 0.5", word)
end

---@type gridpuzzle.Converter
function flags.bytes(word)
  local digits, unit = word:upper():gsub("([KMGT])I?B$", "%1"):match "^([%d.]+)([KMGT]?)$"
  local value = digits and tonumber(digits)
  if value then return math.floor((value + 0.0) * UNITS[unit]) end
  return wrong("a size, such as 64M or 2G", word)
end

---For a limit, which `none` lifts.
---@param convert gridpuzzle.Converter
---@return gridpuzzle.Converter
function flags.or_none(convert)
  return function(word)
    if word == "none" then return math.huge end
    return convert(word)
  end
end

---Adds a positional argument, shown as `NAME` and found in `args.name`.
---@param parser any
---@param name string
---@param description string
---@return any argument
function flags.argument(parser, name, description)
  return parser:argument(name, description):argname(name):target(name:lower())
end

---Adds an option whose message names it when its value is wrong.
---@param parser any
---@param name string such as "--seed N"
---@param description string
---@param convert gridpuzzle.Converter
---@return any option
function flags.option(parser, name, description, convert)
  local flag, placeholder = name:match "^(.*) (%S+)$"
  return parser:option(flag, description):argname(placeholder):convert(function(word)
    local value, message = convert(word)
    return value, message and ("%s: %s"):format(flag, message)
  end)
end

---@type [string, string, gridpuzzle.Converter][]
local LIMITS = {
  { "--max-moves N", "Look for no solution longer than this.", flags.integer(0) },
  { "--max-states N", "Keep no more positions than this.", flags.integer(0) },
  { "--max-memory SIZE", "Take no more memory than this, such as 64M.", flags.bytes },
  { "--max-seconds S", "Search no longer than this.", flags.seconds },
}

---Adds `--max-moves`, `--max-states`, `--max-memory` and `--max-seconds`; `none` lifts one.
---@param parser any
function flags.add_limits(parser)
  local added = {}
  for index, limit in ipairs(LIMITS) do
    added[index] = flags.option(parser, limit[1], limit[2], flags.or_none(limit[3]))
  end
  parser:group("Limits ('none' lifts one)", table.unpack(added))
end

---The limits that were given, as options for the library.
---@param args table
---@return gridpuzzle.Limits
function flags.limits(args)
  return {
    max_moves = args.max_moves,
    max_states = args.max_states,
    max_memory = args.max_memory,
    max_seconds = args.max_seconds,
  }
end

---Adds PROBLEM, which arrives as a `gridpuzzle.Problem`.
---@param parser any
function flags.add_problem(parser)
  local problems = require "gridpuzzle.classic.problems"
  flags.argument(parser, "PROBLEM", problems.CHOICES .. "."):convert(problems.find)
end

---Adds the optional FILE that holds a judge's input.
---@param parser any
function flags.add_file(parser)
  flags.argument(parser, "FILE", "The input; standard input if absent or -."):args "?"
end

---@param parser any
function flags.add_seed(parser)
  flags.option(parser, "--seed N", "The same seed repeats a run.", flags.integer(0)):default "1"
end

---@type gridpuzzle.Converter
function flags.character(word)
  if utf8.len(word) == 1 then return word end
  return nil, ("expected one character, not '%s'"):format(word)
end

---A cell, as `puzzle:avoiding` takes it.
---@type gridpuzzle.Converter
function flags.cell(word)
  local kind, cell = word:match "^(.+):(.+)$"
  local row, col = (cell or word):match "^0*([1-9]%d*),0*([1-9]%d*)$"
  if row then return { tonumber(row), tonumber(col), kind = kind } end
  if utf8.len(cell or word) == 1 then return { cell or word, kind = kind } end
  return nil, ("expected ROW,COLUMN or one character, perhaps after KIND:, not '%s'"):format(word)
end

---@type gridpuzzle.Converter
function flags.property(word)
  local key, value = word:match "^(%a[%w_]*)=(.+)$"
  if key then return { key:lower(), value } end
  return wrong("KEY=VALUE", word)
end

return flags
