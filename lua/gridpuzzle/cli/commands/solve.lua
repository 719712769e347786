-- `gridpuzzle solve`: a shortest solution for each level of a pack.
local exit = require "gridpuzzle.cli.exit"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"
local progress = require "gridpuzzle.cli.progress"

local solve = {
  summary = "Solve the levels of a pack under some rules.",
  example = "solve --rules tilt levels.txt",
}

---@param parser any
function solve.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  parser:mutex(
    parser:flag("--json", "Print an object a line."),
    parser:flag("--show", "Draw each solution, move by move.")
  )
  packs.add_any(parser)
  packs.add_search(parser)
end

---@param puzzle gridpuzzle.Puzzle
---@param name string
---@param options gridpuzzle.SearchOptions
---@return table
local function search_in_view(puzzle, name, options)
  local line <close> = progress.start()
  local search <close> = puzzle:search(options)
  while not search:run(0.1) do
    line:show("%s: %d positions", name, search.states)
  end
  return search.result
end

---Draws each position. The start has all its variables, and the others have those that changed.
---@param puzzle gridpuzzle.Puzzle
---@param moves string[]
local function show(puzzle, moves)
  local game = require("gridpuzzle.engine.puzzle").open("solve", puzzle)
  local before = {}
  local function draw(title, state)
    local variables = require("gridpuzzle.engine.explain").variables(game, state)
    output.line(title .. "\n" .. puzzle:draw(state))
    require("gridpuzzle.cli.explanation").variables(variables, before, "")
    output.line()
    before = variables
  end
  draw("", puzzle.start)
  for step in puzzle:replay(moves) do
    if step.move then draw(("%d. %s"):format(step.depth, step.move), step.state) end
  end
end

---@param args table
---@return integer
function solve.run(args)
  local rules = packs.rules(args.rules)
  local entries = packs.read(args.pack, rules)
  local status = exit.OK
  local row = not args.json
    and require("gridpuzzle.cli.columns").start(entries, { "level", "result", "solution" }, { 15 })
  for _, entry in packs.each(entries) do
    local puzzle, message = rules:load(entry.level)
    local result = puzzle and search_in_view(puzzle, entry.name, packs.search_options(args))
      or packs.invalid(entry, message)
    status = packs.worse(status, result)
    local moves = (result.best or result).moves or {}
    if row then
      row {
        entry.label,
        packs.outcome(result),
        result.reason or table.concat(moves, " "),
      }
      if puzzle and args.show then show(puzzle, moves) end
    else
      packs.print_json(entry, result, packs.fields {})
    end
  end
  return status
end

return solve
