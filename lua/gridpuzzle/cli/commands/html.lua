-- `gridpuzzle html`: one page on which a pack can be played.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local lists = require "gridpuzzle.base.lists"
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
  parser:flag("--map", "Hold every position, instead of the engine and the rules' source.")
  flags.option(
    parser,
    "--max-playable N",
    ("A mapped level with more positions gets its replay alone. (default: %d)"):format(
      page.MAX_PLAYABLE
    ),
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

---@param made gridpuzzle.Page
---@param entry gridpuzzle.PackEntry
---@return gridpuzzle.PageReport
---@return table? data
local function add(made, entry)
  local line <close> = progress.start()
  made.settings.progress = function(states) line:show("%s: %d positions", entry.name, states) end
  return made:add(entry.level, entry.name)
end

---@param entry gridpuzzle.PackEntry
---@param report gridpuzzle.PageReport
---@param data table?
local function tell_shortfalls(entry, report, data)
  local function warn(format, ...) output.warn(entry.label .. ": " .. format:format(...)) end
  if report.status == "invalid" then packs.invalid(entry, report.message) end
  if report.status == "unsolvable" then warn "it cannot be won" end
  if report.limit then
    local lack = report.best and "shortest solution" or "solution"
    warn("no %s within the limit on %s: raise --max-%s", lack, report.limit, report.limit)
  end
  if report.too_large then
    local rest = data and data.solution and "it gets its replay alone" or "it is only drawn"
    warn("too large to play within --max-%s, so %s", report.too_large, rest)
  end
end

---@param shipped? gridpuzzle.Shipped
local function tell_of_source(shipped)
  if not shipped or not shipped.files then return end
  local names = lists.map(shipped.files, function(file) return file.name end)
  output.warn(
    ("the page holds the source of %s; --map leaves it out"):format(table.concat(names, ", "))
  )
end

---@param args table
---@return integer
function html.run(args)
  local rules = packs.rules(args.rules)
  local settings = packs.search_options(args)
  settings.title = args.title or title_of(args.pack[1])
  settings.playtest = args.playtest
  settings.map = args.map
  settings.max_playable = args.max_playable
  local made = page.new(rules, settings)
  local status = exit.OK
  local obstacle
  for _, entry in packs.each(packs.read(args.pack, rules)) do
    local report, data = add(made, entry)
    status = packs.worse(status, report)
    tell_shortfalls(entry, report, data)
    if report.too_large then obstacle = obstacle or report.mapped end
  end
  if not made.levels[1] then exit.refuse "no level is valid, so no page was written" end
  output.save(args.output, made:html())
  if obstacle then output.warn(obstacle) end
  tell_of_source(made.shipped)
  return status
end

return html
