local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local json = require "gridpuzzle.base.json"
local uv = require "luv"

local RULES = 'return require("gridpuzzle").rules "snake"'
local PACK = "; One\n@.*\n"

local function wait_for(is_done)
  local is_late = false
  local timer = uv.new_timer()
  timer:start(60000, 0, function() is_late = true end)
  while not is_done() and not is_late do
    uv.run "once"
  end
  timer:close()
  return assert(is_done(), "the server did not answer")
end

local Server = {}
Server.__index = Server

-- Starts the command in a folder of its own, which goes with it.
local function start(files, words, env)
  local self = setmetatable({ folder = command.scratch(), out = "", sockets = {} }, Server)
  for name, text in pairs(files) do
    self.folder.write(name, text)
  end
  local line = "%s exec %s play --rules rules.lua levels.txt %s 2>errors"
  line = line:format(env or "", command.quote(command.path), words or "--no-open")
  local out = uv.new_pipe()
  local how = { args = { "-c", line }, cwd = self.folder.path, stdio = { nil, out } }
  self.process = uv.spawn("sh", how, function(status) self.status = status end)
  self.sockets[1] = out
  out:read_start(function(_, text) self.out = self.out .. (text or "") end)
  wait_for(function() return self.out:find "\n" or self.status end)
  self.host, self.port, self.token = self.out:match "^http://(127%.0%.0%.1:(%d+))/(%x+)/\n"
  return self
end

function Server:stop()
  if not self.status then self.process:kill "sigint" end
  return wait_for(function() return self.status end)
end

function Server:__close()
  self:stop()
  self.process:close()
  for _, socket in ipairs(self.sockets) do
    if not socket:is_closing() then socket:close() end
  end
  uv.run "nowait"
  self.folder.remove()
end

function Server:read(name) return file.read(self.folder.path .. "/" .. name) end

-- Sends bytes, and returns a table whose `text` is all that has come back so far.
function Server:send(bytes)
  local reply = { text = "", socket = uv.new_tcp() }
  table.insert(self.sockets, reply.socket)
  reply.socket:connect("127.0.0.1", tonumber(self.port), function()
    reply.socket:write(bytes)
    reply.socket:read_start(function(_, text) reply.text = reply.text .. (text or "") end)
  end)
  return reply
end

function Server:head(route, headers)
  local method, path = route:match "(%S+) (.*)"
  headers = headers or "Host: " .. self.host
  return ("%s /%s%s HTTP/1.1\r\n%s\r\n\r\n"):format(method, self.token, path, headers)
end

function Server:status_of(bytes)
  local reply = self:send(bytes)
  return wait_for(function() return tonumber(reply.text:match "^HTTP/1%.1 (%d+) ") end)
end

function Server:post(path, request)
  local body = json.encode(request)
  local headers = ("Host: %s\r\nContent-Length: %d"):format(self.host, #body)
  local reply = self:send(self:head("POST /" .. path, headers) .. body)
  return json.decode(wait_for(function()
    local length, answer = reply.text:match "Length: (%d+).-\r\n\r\n(.*)"
    return length and #answer == tonumber(length) and answer
  end))
end

-- Returns a function that waits for the next event that `fits`.
function Server:listen()
  local reply = self:send(self:head "GET /events?tab")
  return function(fits)
    while true do
      local data = wait_for(function() return reply.text:match "data: ([^\n]*)\n\n" end)
      reply.text = reply.text:match "data: [^\n]*\n\n(.*)"
      if fits(json.decode(data)) then return json.decode(data) end
    end
  end,
    reply.socket
end

local function open(server, version)
  local level = version .. ":" .. json.encode { rows = { "@.*" } }
  return server:post("live", { kind = "open", game = version .. ":game", level = level })
end

local function has_error(event) return event.error end

local function version(number)
  return function(event) return event.version == number and not event.error end
end

describe("gridpuzzle play", function()
  it("lets in only a request with its token, its host and its origin", function()
    local server <close> = start { ["rules.lua"] = RULES, ["levels.txt"] = PACK }
    local host = "Host: " .. server.host
    local function status(...) return server:status_of(server:head(...)) end
    assert.equal(32, #server.token)
    assert.equal(200, status "GET /")
    assert.equal(200, status("GET /", host .. "\r\nOrigin: http://" .. server.host))
    assert.equal(403, status("GET /", host .. "\r\nOrigin: http://elsewhere.invalid"))
    assert.equal(403, status("GET /", host .. "\r\nOrigin: null"))
    assert.equal(403, status("GET /", "Host: elsewhere.invalid:" .. server.port))
    assert.equal(403, status("GET /", "Host: elsewhere.invalid\r\n" .. host))
    assert.equal(403, status("GET /", "Accept: */*"))
    for _, path in ipairs { "/", "//", "/events", "/" .. server.token:sub(2) .. "/" } do
      assert.equal(403, server:status_of(("GET %s HTTP/1.1\r\n%s\r\n\r\n"):format(path, host)))
    end
    for _, route in ipairs { "GET /rules.lua", "GET /../levels.txt", "GET /save", "PUT /" } do
      assert.equal(404, status(route))
    end
    assert.equal(413, status("POST /save", host .. "\r\nContent-Length: 99999999999999999999"))
    assert.equal(411, status("POST /save", host .. "\r\nTransfer-Encoding: chunked"))
    assert.equal(431, status("GET /", host .. "\r\nCookie: " .. ("x"):rep(40000)))
    assert.equal(400, server:status_of "\22\3\1 nonsense\r\n\r\n")
    assert.equal(400, status "POST /live")
    assert.truthy(server:post("save", { action = "replace", at = 1, old = 7 }).error)
    assert.equal(PACK, server:read "levels.txt")
    assert.equal(200, status "GET /")
  end)

  it("gives the browser an address that works once, since others can see its arguments", function()
    local files = { ["rules.lua"] = RULES, ["levels.txt"] = PACK }
    local browser <close> = command.scratch()
    local script = browser.write("browser", '#!/bin/sh\necho "$1" >opened\ntouch levels.txt\n')
    assert(uv.fs_chmod(script, tonumber("700", 8)))
    local server <close> = start(files, "", "BROWSER=" .. command.quote(script))
    local ticks = uv.new_timer()
    ticks:start(10, 10, function() end)
    local ticket = wait_for(function() return (server:read "opened" or ""):match "/(%x+)/\n" end)
    ticks:close()
    assert.not_equal(server.token, ticket)
    local request = ("GET /%s/ HTTP/1.1\r\nHost: %s\r\n\r\n"):format(ticket, server.host)
    local reply = server:send(request)
    assert.equal(server.token, wait_for(function() return reply.text:match "Location: /(%x+)/" end))
    assert.equal(403, server:status_of(request))
  end)

  it("begins a pack that does not exist, outlasts a closed tab, and ends at Ctrl-C", function()
    local server <close> = start { ["rules.lua"] = RULES }
    local levels = assert(gp.parse_pack(server:read "levels.txt"))
    assert.equal(1, #levels)
    assert.equal("solved", gp.rules("snake"):solve(levels[1]).status)
    local next_event, socket = server:listen()
    next_event(version(1))
    socket:close()
    server.folder.write("levels.txt", PACK)
    server:listen()(
      function(event) return event.entries and event.entries[1].level.name == "One" end
    )
    assert.equal(130, server:stop())
    assert.equal("", server:read "errors")
  end)

  it("refuses bad rules, a bad pack and a port that is taken, and writes nothing", function()
    local function refuses(pattern, files, words)
      local server <close> = start(files, words)
      assert.equal(2, server:stop())
      assert.matches(pattern, server:read "errors")
      assert.equal(files["levels.txt"], (server:read "levels.txt"))
    end
    refuses("cannot read rules.lua", {})
    refuses("rules.lua:1:", { ["rules.lua"] = "return return" })
    refuses("levels.txt: there is no level", { ["rules.lua"] = RULES, ["levels.txt"] = "; a\n" })
    local files = { ["rules.lua"] = RULES, ["levels.txt"] = PACK }
    local first <close> = start(files)
    refuses("cannot listen on port %d+: address already in use", files, "--port " .. first.port)
  end)

  it("follows every file that the rules load, and keeps the version that worked", function()
    local server <close> = start {
      ["rules.lua"] = 'require "one" dofile "two.lua" return require("gridpuzzle").rules "base.lua"',
      ["one.lua"] = "",
      ["two.lua"] = "",
      ["base.lua"] = RULES,
      ["levels.txt"] = PACK,
    }
    local next_event = server:listen()
    for index, name in ipairs { "one.lua", "two.lua", "base.lua" } do
      local text = server:read(name)
      server.folder.write(name, "\nerror 'not yet'")
      assert.matches(name .. ":2: not yet", next_event(has_error).error)
      assert.truthy(open(server, index).positions)
      server.folder.write(name, text .. " ")
      next_event(version(index + 1))
    end
    -- The process of the first version has ended, and the files that it read have changed.
    server.folder.write("base.lua", "return 1")
    next_event(has_error)
    assert.truthy(open(server, 1).positions)
  end)

  it("outlasts rules that end their process", function()
    local server <close> = start { ["rules.lua"] = RULES, ["levels.txt"] = PACK }
    local next_event = server:listen()
    server.folder.write("rules.lua", "os.exit(7)")
    assert.matches("ended with exit status 7", next_event(has_error).error)
    assert.truthy(open(server, 1).positions)
  end)

  it("stops an endless rule at its line #slow", function()
    local server <close> = start { ["rules.lua"] = RULES, ["levels.txt"] = PACK }
    local next_event = server:listen()
    server.folder.write("rules.lua", "\nwhile true do end")
    assert.matches("^rules.lua:2: the rule file seems never to end", next_event(has_error).error)
    server.folder.write(
      "rules.lua",
      RULES .. ":with { move = function(board)\n\nwhile board:has '*' do end end }"
    )
    next_event(version(2))
    assert.matches("^rules.lua:3: .*seems never to end", open(server, 2).error)
    assert.truthy(open(server, 1).positions)
  end)
end)
