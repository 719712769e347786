-- `gridpuzzle explain`: what the rules did in one move, and why it is or is not a win.
local Trace = require "gridpuzzle.engine.trace"
local exit = require "gridpuzzle.cli.exit"
local explaining = require "gridpuzzle.engine.explain"
local explanation = require "gridpuzzle.cli.explanation"
local input = require "gridpuzzle.cli.input"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"
local quote = require("gridpuzzle.base.text").quote
local steps = require "gridpuzzle.engine.steps"

local explain = {
  summary = "Tell what the rules did in the last of some moves.",
  example = "explain --rules snake levels.txt --moves RRU",
}

local FIELDS = { "name", "number", "move", "status", "kind", "text", "result", "reason", "place" }

---@param parser any
function explain.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  parser:option("--level", "Its name or number; the first unless given."):argname "LEVEL"
  parser:option("--moves", "Such as LDR. With none, only the win is explained."):argname "MOVES"
  parser:mutex(parser:flag("--all", "Fold nothing."), parser:flag("--json", "Print one object."))
end

---@param entries gridpuzzle.PackEntry[]
---@param wanted string
---@return gridpuzzle.PackEntry
local function pick(entries, wanted)
  for _, entry in ipairs(entries) do
    if entry.name == wanted then return entry end
  end
  local refusal = "no level is named %s; give a name, or a number from 1 to %d"
  return exit.unless(entries[tonumber(wanted)], refusal:format(quote(wanted), #entries))
end

---Plays up to the last move, or to the first that is not made or that wins.
---@param puzzle gridpuzzle.Puzzle
---@param given string
---@return any state
---@return integer number
---@return string? move
---@return boolean? has_more
local function play(puzzle, given)
  local game, state = require("gridpuzzle.engine.puzzle").open("explain", puzzle)
  local number = 0
  for word, rest in given:gmatch "(%S+)%s*()" do
    local is_read, moves = explaining.quietly(steps.spelt_out, game, state, word)
    if not is_read then return state, number + 1, word, rest <= #given end
    for index, move in ipairs(moves) do
      number = number + 1
      local has_more = rest <= #given or index < #moves
      local finished, reached = explaining.quietly(function()
        local next_state = game:apply(state, move)
        return next_state ~= nil and not game:won(next_state) and next_state
      end)
      if not (finished and reached and has_more) then return state, number, move, has_more end
      state = reached
    end
  end
  return state, number
end

---Loads the level, and keeps what the rules print meanwhile: each text once.
---@param args table
---@return gridpuzzle.Puzzle
---@return gridpuzzle.PackEntry
---@return gridpuzzle.Entry[] prints
local function load(args)
  local trace, finished, puzzle, entry = Trace.run(function(trace)
    local rules = trace:call(packs.rules, args.rules)
    local picked = pick(packs.read(args.pack, rules), args.level or "1")
    return input.accept(picked.file, trace:call(rules.load, rules, picked.level)), picked
  end)
  if not finished then error(puzzle, 0) end
  local prints = {}
  local seen = {}
  for _, printed in ipairs(trace.entries) do
    if not seen[printed.text] then prints[#prints + 1] = printed end
    seen[printed.text] = true
  end
  return puzzle, entry, prints
end

---@param args table
---@return integer
function explain.run(args)
  local puzzle, entry, prints = load(args)
  local state, number, move, has_more = play(puzzle, args.moves or "")
  local told = puzzle:explain(state, move) --[[@as table]]
  if args.json then
    told.number = number
    told.loading = prints
    packs.print_json(entry, told, FIELDS)
  else
    local which = move and (", move %d: %s"):format(number, move) or ""
    output.styled("bold", entry.name .. which)
    output.line(has_more and " (the later moves are not made)" or "")
    explanation.entries("While the level was loaded:", prints, true)
    explanation.print(told, args.all)
  end
  return (told.status == "error" or told.status == "unknown") and exit.BAD_INPUT or exit.OK
end

return explain
