-- `gridpuzzle analyze`: the counts of each level, a way past a cell, and its graph.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local gp = require "gridpuzzle"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"
local progress = require "gridpuzzle.cli.progress"

local analyze = {
  summary = "Count the positions, dead ends and shortest solutions of each level.",
  example = "analyze --rules gadgets --avoid '~' levels.txt",
}

local FIELDS = packs.fields {
  "complete",
  "reachable",
  "dead_ends",
  "shortest_solutions",
  "first_trap",
  "trap_moves",
  "avoiding",
}

---@type gridpuzzle.Converter
local function cell_or_character(word)
  local row, col = word:match "^(%d+),(%d+)$"
  if row then return { tonumber(row), tonumber(col) } end
  if utf8.len(word) == 1 then return word end
  return nil, ("expected ROW,COLUMN or one character, not '%s'"):format(word)
end

---@param parser any
function analyze.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  parser:option("--after", "Begin after these moves, such as LDR."):argname "MOVES"
  flags
    .option(
      parser,
      "--avoid CELL",
      "Also solve without entering ROW,COLUMN, or any cell of a character.",
      cell_or_character
    )
    :count "*"
  parser
    :option("--dot", "Write the graph of positions for Graphviz; - is standard output.")
    :argname "FILE"
  parser:flag("--json", "Print an object a line.")
  packs.add_search(parser)
end

---@param args table
---@param puzzle gridpuzzle.Puzzle
---@return gridpuzzle.AnalyzeOptions?
---@return string? message
local function options_for(args, puzzle)
  local options = packs.search_options(args) --[[@as gridpuzzle.AnalyzeOptions]]
  for step in puzzle:replay(args.after or {}) do
    local result = step.result --[[@as gridpuzzle.Replayed?]]
    if result and result.at then
      return nil, ("move %d of --after is illegal: %s"):format(result.at, result.reason)
    end
    options.from = step.state
  end
  local rows, cols = require("gridpuzzle.engine.puzzle").open("analyze", puzzle):size()
  for _, cell in ipairs(args.avoid) do
    if
      type(cell) == "table" and (cell[1] < 1 or cell[1] > rows or cell[2] < 1 or cell[2] > cols)
    then
      return nil, ("--avoid %s,%s is off the board"):format(cell[1], cell[2])
    end
  end
  return options
end

---@param args table
---@param rules gridpuzzle.Rules
---@param entry gridpuzzle.PackEntry
---@param graphs string[]
---@return table
local function examine(args, rules, entry, graphs)
  local puzzle, message = rules:load(entry.level)
  if not puzzle then return packs.invalid(entry, message) end
  local options, cause = options_for(args, puzzle)
  if not options then return packs.invalid(entry, entry.name .. ": " .. cause) end
  local avoiding = args.avoid[1] and puzzle:avoiding(table.unpack(args.avoid)):solve(options)
  if args.dot then graphs[#graphs + 1] = gp.dot(puzzle, options) end
  local line <close> = progress.start()
  options.progress = function(states) line:show("%s: %d positions", entry.name, states) end
  local analysis = gp.analyze(puzzle, options) --[[@as table]]
  analysis.avoiding = avoiding
  return analysis
end

---@param name string
---@param analysis table
---@return string[]
local function cells_of(name, analysis)
  if analysis.status == "invalid" then return { name, analysis.status } end
  local function count(number)
    return (math.type(number) == "float" and "~%.3g" or "%d"):format(number)
      .. (analysis.complete and "" or "+")
  end
  local avoiding = analysis.avoiding
  return {
    name,
    packs.outcome(analysis),
    count(analysis.shortest_solutions),
    count(analysis.reachable),
    count(analysis.dead_ends),
    tostring(analysis.first_trap or "-"),
    analysis.moves and analysis.moves[1] or "-",
    avoiding and packs.outcome(avoiding) .. " " .. table.concat(avoiding.moves or {}, " "),
  }
end

---@param args table
---@return integer
local function run(args)
  local rules = packs.rules(args.rules)
  local entries, status, graphs = packs.read(args.pack, rules), exit.OK, {}
  local heading =
    { "level", "result", "solutions", "positions", "dead ends", "first trap", "best move" }
  heading[#heading + 1] = args.avoid[1] and "avoiding"
  local row = not args.json
    and args.dot ~= "-"
    and require("gridpuzzle.cli.columns").start(entries, heading, { 15 })
  for _, entry in ipairs(entries) do
    local analysis = examine(args, rules, entry, graphs)
    status = packs.worse(packs.worse(status, analysis), analysis.avoiding or analysis)
    if row then
      row(cells_of(entry.label, analysis))
    elseif args.json then
      packs.print_json(entry, analysis, FIELDS)
    end
  end
  if row and status == exit.LIMIT then
    output.line "A count with + was cut short by a limit, and is at least that."
  end
  if args.dot then output.save(args.dot, table.concat(graphs)) end
  return status
end

---@param args table
function analyze.run(args) return packs.traced(run, args) end

return analyze
