-- `gridpuzzle merge`: several packs as one, without duplicates.
local exit = require "gridpuzzle.cli.exit"
local gp = require "gridpuzzle"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"

local merge = {
  summary = "Join packs, dropping copies, rotations and mirror images.",
  example = "merge --rules marbles shard1.txt shard2.txt -o levels.txt",
}

---@param parser any
function merge.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  packs.add_output(parser)
  packs.add_search(parser)
end

---@param args table
function merge.run(args)
  local rules = packs.rules(args.rules)
  local levels = packs.read_valid(args.pack, rules, true)
  local kept, dropped = gp.merge(rules, levels, packs.search_options(args))
  packs.write(args.output, exit.unless(kept, dropped))
  for _, level in
    ipairs(dropped --[[@as gridpuzzle.Dropped[] ]])
  do
    output.warn(("dropped %s, a twin of %s"):format(level.name, level.twin))
  end
end

return merge
