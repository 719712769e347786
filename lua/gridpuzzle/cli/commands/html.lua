-- `gridpuzzle html`: one page on which a pack can be played.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"
local page = require "gridpuzzle.page"
local progress = require "gridpuzzle.cli.progress"

local html = {
  summary = "Write one web page on which a pack's levels can be played.",
  example = "html --rules gadgets levels.txt -o levels.html",
}

---@param parser any
function html.configure(parser)
  packs.add_rules(parser)
  packs.add_packs(parser)
  packs.add_output(parser)
  parser:option("--title", "The page's title; by default, the first pack's name."):argname "TEXT"
  parser:flag("--playtest", "Leave out hints, solutions and pars, and offer a play log.")
  flags.option(
    parser,
    "--max-playable N",
    ("A level with more positions gets its replay alone. (default: %d)"):format(page.MAX_PLAYABLE),
    flags.or_none(flags.integer(0))
  )
  packs.add_search(parser)
end

---A file's name as a heading: "ice_caves.txt" gives "Ice caves". One with a space is words already.
---@param path string
---@return string?
local function title_of(path)
  if path == "-" or path:find "^/dev/" then return nil end
  local name = path:match("[^/]*$"):gsub("(.)%.%w+$", "%1")
  if name:find " " then return name end
  return (name:gsub("_+", " "):gsub("(%a)%-(%w)", "%1 %2"):gsub("^%l", string.upper))
end

---@param args table
---@param rules gridpuzzle.Rules
---@param entry gridpuzzle.PackEntry
---@return table? data
---@return gridpuzzle.PageReport
local function prepare(args, rules, entry)
  local line <close> = progress.start()
  local settings = packs.search_options(args)
  settings.max_playable, settings.playtest = args.max_playable, args.playtest
  settings.progress = function(states) line:show("%s: %d positions", entry.name, states) end
  return page.level(rules, entry.level, entry.name, settings)
end

---@param entry gridpuzzle.PackEntry
---@param data table?
---@param report gridpuzzle.PageReport
local function tell_shortfalls(entry, data, report)
  local function warn(format, ...) output.warn(entry.label .. ": " .. format:format(...)) end
  if report.status == "invalid" then packs.invalid(entry, report.message) end
  if report.status == "unsolvable" then warn "it cannot be won" end
  if report.limit then
    warn("no solution within the limit on %s: raise --max-%s", report.limit, report.limit)
  end
  if report.too_large then
    local rest = data and data.solution and "it gets its replay alone" or "it is only drawn"
    warn("too large to play within --max-%s, so %s", report.too_large, rest)
  end
end

---@param args table
---@return integer
local function run(args)
  local rules, levels, status = packs.rules(args.rules), {}, exit.OK
  for _, entry in ipairs(packs.read(args.pack, rules)) do
    local data, report = prepare(args, rules, entry)
    levels[#levels + 1], status = data, packs.worse(status, report)
    tell_shortfalls(entry, data, report)
  end
  if not levels[1] then exit.refuse "no level is valid, so no page was written" end
  local title = args.title or title_of(args.pack[1])
  output.save(args.output, page.join(levels, { title = title, playtest = args.playtest }))
  return status
end

---@param args table
function html.run(args) return packs.traced(run, args) end

return html
