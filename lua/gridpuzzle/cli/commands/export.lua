-- `gridpuzzle export`: a pack with its solutions, as data for a game.
local exit = require "gridpuzzle.cli.exit"
local gp = require "gridpuzzle"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"

local export = {
  summary = "Write a pack and its solutions as JSON or as a Lua table.",
  example = "export --rules marbles levels.txt -o levels.json",
}

---@param parser any
function export.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  packs.add_output(parser)
  parser
    :option("--format", "The default is lua for a file named *.lua, and otherwise json.")
    :choices { "json", "lua" }
  packs.add_any(parser)
  packs.add_search(parser)
end

---@param args table
---@return integer
function export.run(args)
  local rules, options = packs.rules(args.rules), packs.search_options(args)
  local levels, entries = packs.read_valid(args.pack, rules)
  options.format = args.format or args.output:match "%.(lua)$"
  local text, results = gp.export(rules, levels, options)
  output.save(args.output, exit.unless(text, results))
  output.flush()
  local status = exit.OK
  for index, result in
    ipairs(results --[[@as gridpuzzle.Result[] ]])
  do
    status = packs.worse(status, result)
    local label = entries[index].label
    if result.best then
      output.warn(
        ("%s has a solution that may not be the best: %s"):format(label, packs.outcome(result))
      )
    elseif result.limit then
      output.warn(("%s was not solved within the limit on %s"):format(label, result.limit))
    elseif not result.moves then
      output.warn(("%s has no solution: %s"):format(label, result.reason or packs.outcome(result)))
    end
  end
  return status
end

return export
