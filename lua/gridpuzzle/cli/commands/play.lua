-- `gridpuzzle play`: a page that follows a rule file and a pack as they are edited.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local output = require "gridpuzzle.cli.output"
local packs = require "gridpuzzle.cli.packs"

local play = {
  summary = "Play and paint levels in a browser, which follows each save of the rules.",
  example = "play --rules my_rules.lua levels.txt",
}

---@param parser any
function play.configure(parser)
  packs.add_rules(parser)
  flags.argument(parser, "PACK", "A level pack; it is begun if it does not exist.")
  local port = flags.integer(0, 65535)
  flags.option(parser, "--port N", "Listen on this port; 0 takes any free one.", port):default "0"
  parser:flag("--no-open", "Print the page's address, and open no browser.")
  flags.add_limits(parser)
end

---@param address string
local function open_browser(address)
  local uv = require "luv"
  local usual = uv.os_uname().sysname == "Darwin" and "open" or "xdg-open"
  local function give_up() output.warn "no browser could be opened; open the address yourself" end
  local how = { args = { address }, detached = true }
  local started = uv.spawn(os.getenv "BROWSER" or usual, how, function(status)
    if status ~= 0 then give_up() end
  end)
  if not started then give_up() end
end

---@param args table
local function start(args)
  local Server = require "gridpuzzle.cli.play.server"
  -- The editor and the browser need the other cores.
  local limits = flags.limits(args) --[[@as gridpuzzle.SolverOptions]]
  limits.threads = 1
  local server = exit.unless(Server.open(args.rules, args.pack, limits))
  local function handle(request, connection) server:handle(request, connection) end
  local address, ticket = require("gridpuzzle.cli.play.http").listen(args.port, handle)
  output.line(exit.unless(address, ticket))
  output.flush()
  if require("gridpuzzle.cli.terminal").is "stderr" then
    output.warn(("following %s and %s; Ctrl-C ends this"):format(args.rules, args.pack))
  end
  if not args.no_open then open_browser(ticket) end
end

---@param args table
---@return integer
function play.run(args)
  local uv = require "luv"
  local kind = require("gridpuzzle.core").file_status(args.pack)
  if args.pack == "-" or kind == "other" then exit.refuse "play needs a pack that is a file" end
  for _, signal in ipairs { "sigint", "sigterm", "sighup" } do
    assert(uv.new_signal()):start(signal, function() uv.stop() end)
  end
  -- Writing to a tab that has gone must not end the server.
  assert(uv.new_signal()):start("sigpipe", function() end)
  local failure
  coroutine.wrap(function()
    failure = select(2, pcall(start, args))
    if failure then uv.stop() end
  end)()
  uv.run()
  require("gridpuzzle.cli.play.worker").stop_all()
  if failure then error(failure, 0) end
  return exit.INTERRUPTED
end

return play
