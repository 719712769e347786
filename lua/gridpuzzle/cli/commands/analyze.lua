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
  "difficulty",
  "solutions",
  "intended",
  "intended_length",
  "intended_cost",
  "intended_fault",
  "avoiding",
}

---@param parser any
function analyze.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  local after = parser:option("--after", "Begin after these moves, such as LDR."):argname "MOVES"
  flags
    .option(
      parser,
      "--avoid CELL",
      "Also solve without entering ROW,COLUMN, or any cell of a character; red:~ binds only red.",
      flags.cell
    )
    :count "*"
  parser
    :option("--dot", "Write the graph of positions for Graphviz; - is standard output.")
    :argname "FILE"
  flags.option(
    parser,
    "--solutions N",
    "List up to this many shortest solutions.",
    flags.integer(0)
  )
  parser:mutex(
    after,
    parser:flag("--fail-on-unintended", "Exit with 1 if a level's solution: is beaten or broken.")
  )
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
  return options
end

---A cell that lies outside this level may be meant for a larger one in the pack.
---@param cells table[] A character among them is marked `is_met` if this level has it.
---@param puzzle gridpuzzle.Puzzle
---@return gridpuzzle.Puzzle
local function avoiding(cells, puzzle)
  local game = require("gridpuzzle.engine.puzzle").open("analyze", puzzle)
  local inside = {}
  local rows, cols = game:size()
  for _, cell in ipairs(cells) do
    local is_known, expected = game:check_kind(cell.kind)
    if cell.kind and not is_known then
      exit.refuse("--avoid: the kind must be %s, not '%s'", expected, cell.kind)
    end
    if not cell[2] and game:find_all(cell[1])[1] then cell.is_met = true end
    if not cell[2] or cell[1] <= rows and cell[2] <= cols then inside[#inside + 1] = cell end
  end
  return puzzle:avoiding(table.unpack(inside))
end

---A misspelt character would read as a mechanic that no level needs.
---@param cells table[]
local function warn_of_unmet(cells)
  for _, cell in ipairs(cells) do
    if not cell[2] and not cell.is_met then
      output.warn(("warning: no level has a cell '%s' to avoid"):format(cell[1]))
    end
  end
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
  local around = args.avoid[1] and avoiding(args.avoid, puzzle):solve(options)
  if args.dot then
    local graph, limit = gp.dot(puzzle, options)
    graphs[#graphs + 1] = graph
    if limit then
      output.warn(("the limit on %s cut short the graph of %s"):format(limit, entry.label))
    end
  end
  local line <close> = progress.start()
  options.solutions = args.solutions
  options.progress = function(states) line:show("%s: %d positions", entry.name, states) end
  local analysis = gp.analyze(puzzle, options) --[[@as table]]
  analysis.avoiding = around
  return analysis
end

---@param name string
---@param analysis table
---@return string[]
local function cells_of(name, analysis)
  if analysis.status == "invalid" then return { name, analysis.status } end
  local function at_least(number)
    if number == math.huge then return ">1e+308" end
    return (math.type(number) == "float" and "~%.3g" or "%d"):format(number)
      .. (analysis.complete and "" or "+")
  end
  local around = analysis.avoiding
  local none = analysis.complete and "-" or "?"
  return {
    name,
    packs.outcome(analysis),
    at_least(analysis.shortest_solutions),
    at_least(analysis.reachable),
    at_least(analysis.dead_ends),
    tostring(analysis.first_trap or none),
    analysis.moves and analysis.moves[1] or "-",
    analysis.difficulty and ("%.1f"):format(analysis.difficulty) or none,
    around and packs.outcome(around) .. " " .. table.concat(around.moves or {}, " "),
  }
end

---Prints what does not fit in a level's row, below it.
---@param analysis table
local function print_notes(analysis)
  local function note(line) output.line("  " .. line) end
  if analysis.reason then note(analysis.reason) end
  if analysis.intended == "broken" then
    note("the intended solution is broken: " .. analysis.intended_fault)
  elseif analysis.intended == "longer" then
    local beaten = "the intended solution of %s is beaten by %s"
    local intended =
      { status = "solved", length = analysis.intended_length, cost = analysis.intended_cost }
    note(
      beaten:format(packs.outcome(intended), table.concat((analysis.best or analysis).moves, " "))
    )
  end
  for index, moves in ipairs(analysis.solutions or {}) do
    note(("solution %d: %s"):format(index, table.concat(moves, " ")))
  end
end

---@param args table
---@return integer
function analyze.run(args)
  local rules = packs.rules(args.rules)
  local entries = packs.read(args.pack, rules)
  local status = exit.OK
  local graphs = {}
  local heading = {
    "level",
    "result",
    "solutions",
    "positions",
    "dead ends",
    "first trap",
    "best move",
    "difficulty",
  }
  heading[#heading + 1] = args.avoid[1] and "avoiding"
  local row = not args.json
    and args.dot ~= "-"
    and require("gridpuzzle.cli.columns").start(entries, heading, { 15 })
  local is_unintended = false
  for _, entry in packs.each(entries) do
    local analysis = examine(args, rules, entry, graphs)
    status = packs.worse(packs.worse(status, analysis), analysis.avoiding or analysis)
    is_unintended = is_unintended or (analysis.intended or "shortest") ~= "shortest"
    if row then
      row(cells_of(entry.label, analysis))
      print_notes(analysis)
    elseif args.json then
      packs.print_json(entry, analysis, FIELDS)
    end
  end
  warn_of_unmet(args.avoid)
  if row and status == exit.LIMIT then
    output.line "A count with + was cut short by a limit, and is at least that."
  end
  if args.dot then output.save(args.dot, table.concat(graphs)) end
  local fails = args.fail_on_unintended and is_unintended and status ~= exit.BAD_INPUT
  return fails and exit.FAULT or status
end

return analyze
