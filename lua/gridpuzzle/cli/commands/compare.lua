-- `gridpuzzle compare`: one pack under two sets of rules.
local compare_level = require("gridpuzzle.tools.compare").level
local count = require("gridpuzzle.base.text").count
local exit = require "gridpuzzle.cli.exit"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"
local progress = require "gridpuzzle.cli.progress"

local compare = {
  summary = "Show what a change of rules does to each level.",
  example = "compare --rules tilt --with my_tilt.lua levels.txt",
}

local FIELDS =
  packs.fields { "shortest_solutions", "before", "after", "changes", "breaks_at", "reason" }

---@param parser any
function compare.configure(parser)
  packs.add_rules(parser)
  packs.add_rules(parser, "--with", "The changed rules.")
  packs.add_packs(parser)
  parser:flag("--fail-on-change", "Exit with 1 if any level changed.")
  parser:flag("--json", "Print an object a line.")
  packs.add_any(parser)
  packs.add_search(parser)
end

---@param comparison gridpuzzle.Comparison
---@return string[]
local function cells_of(comparison)
  local changes = {}
  for index, change in ipairs(comparison.changes) do
    local breaks = change == "broken"
      and ("old solution breaks at move %d: %s"):format(comparison.breaks_at, comparison.reason)
    changes[index] = breaks
      or change == "not unique" and "no longer unique"
      or change == "unique" and "now unique"
      or change
  end
  local before, after = comparison.before, comparison.after
  if
    before.moves
    and after.moves
    and not (before.shortest_solutions and after.shortest_solutions)
  then
    changes[#changes + 1] = "(solutions not counted)"
  end
  return {
    comparison.name,
    packs.outcome(before),
    packs.outcome(after),
    table.concat(changes, "; "),
  }
end

---@param changed integer
---@param total integer
---@param tally table<string, integer>
---@return string
local function summary(changed, total, tally)
  local text = ("%d of %s changed"):format(changed, count(total, "level"))
  return changed > 0 and text .. ": " .. packs.tally(tally) or text
end

---@param args table
---@return integer
function compare.run(args)
  local before, after = packs.rules(args.rules), packs.rules(args.with)
  local entries = packs.read(args.pack, before)
  local row = not args.json
    and require("gridpuzzle.cli.columns").start(
      entries,
      { "level", "before", "after", "change" },
      { 15, 15 }
    )
  local status, changed, tally = exit.OK, 0, {}
  local line <close> = progress.start()
  for index, entry in packs.each(entries) do
    line:show("%s (%d of %d)", entry.name, index, #entries)
    local comparison =
      compare_level(before, after, entry.level, entry.label, packs.search_options(args))
    line:clear()
    local message = comparison.before.message or comparison.after.message
    if message then packs.invalid(entry, message) end
    status = packs.worse(packs.worse(status, comparison.before), comparison.after)
    changed = changed + (comparison.changes[1] and 1 or 0)
    for _, change in ipairs(comparison.changes) do
      tally[change] = (tally[change] or 0) + 1
    end
    if row then
      row(cells_of(comparison))
    else
      rawset(comparison.before, "name", entry.name)
      rawset(comparison.after, "name", entry.name)
      packs.print_json(entry, comparison, FIELDS)
    end
  end
  if row then output.line(summary(changed, #entries, tally)) end
  return args.fail_on_change and changed > 0 and status ~= exit.BAD_INPUT and exit.FAULT or status
end

return compare
