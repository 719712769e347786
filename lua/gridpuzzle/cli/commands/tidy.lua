-- `gridpuzzle tidy`: a pack without the walls that do nothing.
local count = require("gridpuzzle.base.text").count
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local gp = require "gridpuzzle"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"

local tidy = {
  summary = "Remove the walls that do nothing.",
  example = "tidy --rules marbles levels.txt -o levels.txt",
}

---@param parser any
function tidy.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  packs.add_output(parser)
  flags.option(
    parser,
    "--wall C",
    "The character to remove, in place of the walls.",
    flags.character
  )
  flags.option(parser, "--floor C", "The character to put in its place.", flags.character)
  packs.add_search(parser)
end

---@param args table
---@return integer
function tidy.run(args)
  local rules, options = packs.rules(args.rules), packs.search_options(args)
  local levels, entries = packs.read_valid(args.pack, rules, true)
  options.wall, options.floor = args.wall, args.floor
  local tidied, reports = gp.tidy(rules, levels, options)
  packs.write(args.output, exit.unless(tidied, reports))
  local status, removed, walls = exit.OK, 0, 0
  for index, report in
    ipairs(reports --[[@as gridpuzzle.TidyReport[] ]])
  do
    status, removed, walls =
      packs.worse(status, report), removed + report.removed, walls + report.walls
    if report.limit then
      output.warn(
        ("%s may not be tidy: the limit on %s stopped its tests"):format(
          entries[index].label,
          report.limit
        )
      )
    elseif not report.moves then
      output.warn(("%s is unsolvable, and was left as it is"):format(entries[index].label))
    end
  end
  output.warn(("removed %d of %s"):format(removed, count(walls, "inner wall")))
  return status
end

return tidy
