-- `gridpuzzle generate`: a pack of levels to order.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local gp = require "gridpuzzle"
local limits = require "gridpuzzle.base.limits"
local lists = require "gridpuzzle.base.lists"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"
local progress = require "gridpuzzle.cli.progress"
local quote = require("gridpuzzle.base.text").quote
local recipe = require "gridpuzzle.engine.recipe"

local generate = {
  summary = "Make a pack of levels to order.",
  example = "generate --rules marbles --size 8x8 --length 12 --unique --count 20 --seed 1",
}

local MOST = 1000000

---Reads two whole numbers.
---@param pattern string
---@param wanted string
---@param fits fun(a: integer, b: integer): boolean
---@return gridpuzzle.Converter
local function pair(pattern, wanted, fits)
  return function(word)
    local a, b = word:match(pattern)
    if b == "" then b = a end
    a = a and flags.integer(0, MOST)(a)
    b = b and flags.integer(0, MOST)(b)
    if a and b and fits(a, b) then return { a, b } end
    return nil, ("expected %s, not '%s'"):format(wanted, word)
  end
end

local size = pair(
  "^(%d+)[xX](%d+)$",
  "ROWSxCOLUMNS, such as 8x10",
  function(rows, cols)
    return math.min(rows, cols) >= 1 and math.max(rows, cols) <= limits.picture_side
  end
)
local range = pair(
  "^(%d+)%-?(%d*)$",
  "a number or a range, such as 10-15",
  function(low, high) return low <= high end
)
local shard = pair("^(%d+)/(%d+)$", "K/N, such as 2/8", function(k, n) return k >= 1 and k <= n end)

---@type gridpuzzle.Converter
local function placing(word)
  local char, amount = word:match("^(" .. utf8.charpattern .. ")=(.+)$")
  if char and utf8.len(char) then
    amount = flags.integer(0, MOST)(amount) or range(amount) or amount
    if recipe.range(amount, 0) then return { char, amount } end
  end
  return nil, ("expected CHARACTER=AMOUNT, such as B=2, ~=1-3 or #=20%%, not '%s'"):format(word)
end

---@param parser any
function generate.configure(parser)
  packs.add_rules(parser)
  flags.option(parser, "--size RxC", "The picture's rows and columns, any border included.", size)
  flags
    .option(parser, "--place C=N", "How many of a character: B=2, ~=1-3 or #=20%.", placing)
    :count "*"
  flags
    .option(parser, "--property KEY=VALUE", "A line for each level, such as molecule=12.", flags.property)
    :count "*"
  flags.option(parser, "--length N", "The shortest solution's length, or a range: 10-15.", range)
  parser:flag("--unique", "Only levels with one shortest solution.")
  flags
    .option(
      parser,
      "--needs CELL",
      "A cell that no solution may avoid, written as for analyze --avoid.",
      flags.cell
    )
    :count "*"
  parser
    :option("--differs-from", "Only levels whose length these other rules change.")
    :argname "RULES"
  parser
    :option("--accept", "A Lua file that returns a function(puzzle, result) that tests each level.")
    :argname "FILE"
  parser:flag("--tidy", "Remove the walls that do nothing.")
  parser:mutex(
    parser:flag("--ramp", "Spread the lengths evenly over their range, rising."),
    parser:flag("--hardest", "Spend the whole budget, and keep the longest levels.")
  )
  flags.option(parser, "--count N", "How many levels.", flags.integer(1, MOST)):default "1"
  flags.add_seed(parser)
  flags.option(parser, "--shard K/N", "Make the K-th of N shares; merge joins them.", shard)
  packs.add_output(parser)
  flags.option(parser, "--max-tries N", "Try no more layouts than this.", flags.integer(0))
  flags.option(parser, "--max-seconds S", "Stop after this many seconds.", flags.seconds)
  flags.option(
    parser,
    "--max-states N",
    "Pass over a layout with more positions.",
    flags.integer(0)
  )
end

---@param pairs_given table[]
---@return table?
local function map_of(pairs_given)
  local map = {}
  for _, given in ipairs(pairs_given) do
    map[given[1]] = given[2]
  end
  return next(map) and map
end

---A `random_level` function sees a plain character as it does when called from Lua.
---@param cells table[]
---@return (string|table)[]
local function needs_of(cells)
  return lists.map(cells, function(cell) return (cell.kind or cell[2]) and cell or cell[1] end)
end

---@param path string
---@return function
local function read_accept(path)
  output.protect(path)
  local accept = exit.unless(loadfile(path, "t"))()
  if type(accept) == "function" then return accept end
  return exit.refuse("%s must return a function, not %s", path, quote(accept)) --[[@as function]]
end

---@param args table
---@return integer
function generate.run(args)
  local rules = packs.rules(args.rules)
  local length = args.length or {}
  if args.ramp and not args.length then
    exit.refuse "--ramp needs a range, such as --length 4-32"
  end
  local line <close> = progress.start()
  local made = exit.unless(gp.generate(rules, {
    size = args.size,
    place = map_of(args.place),
    properties = map_of(args.property),
    min_length = length[1],
    max_length = length[2],
    unique = args.unique,
    needs = needs_of(args.needs),
    differs_from = args.differs_from and packs.rules(args.differs_from),
    accept = args.accept and read_accept(args.accept),
    tidy = args.tidy,
    ramp = args.ramp,
    hardest = args.hardest,
    count = args.count,
    seed = args.seed,
    shard = args.shard,
    max_tries = args.max_tries,
    max_seconds = args.max_seconds,
    max_states = args.max_states,
    progress = function(found, tries) line:show("%d found in %d layouts", found, tries) end,
  }))
  line:clear()
  if made.levels[1] or not made.limit then packs.write(args.output, made.levels) end
  if not made.limit then return exit.OK end
  local report = "found only %d in %d layouts (%s); --max-tries or --max-seconds sets the budget"
  output.warn(report:format(#made.levels, made.tries, packs.tally(made.failures)))
  return exit.LIMIT
end

return generate
