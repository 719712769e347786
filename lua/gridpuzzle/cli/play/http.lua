-- A small HTTP server on the loopback address, which lets in only whoever knows its address.
local uv = require "luv"

---@class gridpuzzle.HttpRequest
---@field route string The method, and the path after the token: "GET /events".
---@field query string
---@field body string

---@class gridpuzzle.Connection
---@field on_close? fun()
---@field package socket any
---@field package chunks string[] What has come, and has not been read.
---@field package size integer
---@field package reader? thread The coroutine that waits for more.
local Connection = {}
Connection.__index = Connection

local http = {}

local LOOPBACK = "127.0.0.1"
local MOST_HEAD_BYTES = 32 << 10
local MOST_BODY_BYTES = 8 << 20
local ALWAYS = "Cache-Control: no-store\r\nReferrer-Policy: same-origin\r\n"
  .. "X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n"

function Connection:close()
  if self.socket:is_closing() then return end
  self.socket:close()
  if self.on_close then self.on_close() end
end

---@param text string
function Connection:write(text)
  if not self.socket:is_closing() then self.socket:write(text) end
end

---Without a body, the answer goes on with whatever is written later.
---@param status string
---@param header string
---@param body? string
function Connection:respond(status, header, body)
  local length = body and ("Content-Length: %d\r\n"):format(#body) or ""
  self:write(
    ("HTTP/1.1 %s\r\n%s%s%s\r\n\r\n"):format(status, ALWAYS, length, header) .. (body or "")
  )
end

---Waits until so many bytes have come.
---@param count integer
---@return string all That has come.
function Connection:peek(count)
  while self.size < count do
    self.reader = coroutine.running()
    coroutine.yield()
  end
  self.chunks = { table.concat(self.chunks) }
  return self.chunks[1]
end

---@param count integer
---@return string
function Connection:take(count)
  local all = self:peek(count)
  self.chunks = { all:sub(count + 1) }
  self.size = #all - count
  return all:sub(1, count)
end

---@return string? head Nil if it is too long.
function Connection:read_head()
  local all = self:peek(1)
  while true do
    local _, stop = all:find("\r\n\r\n", 1, true)
    if (stop or #all) > MOST_HEAD_BYTES then return nil end
    if stop then return self:take(stop) end
    all = self:peek(#all + 1)
  end
end

---Runs a coroutine on. An error in it is a fault of the server's own, and ends only that task.
---@param task thread
---@param ... any
function http.resume(task, ...)
  local finished, raised = coroutine.resume(task, ...)
  if not finished then require("gridpuzzle.cli.output").warn(tostring(raised)) end
end

---@return string
local function new_token()
  return (
    assert(uv.random(16, 0)):gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  )
end

---@class gridpuzzle.Site
---@field host string
---@field token string
---@field ticket? string Leads to the token, once.

---The guards. No body is read until they are passed.
---@param connection gridpuzzle.Connection
---@param site gridpuzzle.Site
---@return gridpuzzle.HttpRequest?
---@return string? status Why not.
local function read_request(connection, site)
  local head = connection:read_head()
  if not head then return nil, "431 Request Header Fields Too Large" end
  local method, token, path, query = head:match "^(%u+) /([^/ ]*)([^? ]*)%??(%S*) HTTP/1%.[01]\r\n"
  if not method then return nil, "400 Bad Request" end
  local headers = {}
  for written, value in head:gmatch "\n([^:\n]+):[ \t]*([^\r]*)" do
    local name = written:lower()
    headers[name] = headers[name] and headers[name] .. "," .. value or value
  end
  local is_foreign = headers.origin and headers.origin ~= "http://" .. site.host
  if headers.host ~= site.host or is_foreign then return nil, "403 Forbidden" end
  if token == site.ticket then
    site.ticket = nil
    return nil, ("303 See Other\r\nLocation: /%s/"):format(site.token)
  end
  if token ~= site.token then return nil, "403 Forbidden" end
  local length = tonumber((headers["content-length"] or "0"):match "^%d+$")
  if not length or headers["transfer-encoding"] then return nil, "411 Length Required" end
  if length > MOST_BODY_BYTES then return nil, "413 Content Too Large" end
  return { route = method .. " " .. path, query = query, body = connection:take(length) }
end

---@param socket any
---@param site gridpuzzle.Site
---@param handle fun(request: gridpuzzle.HttpRequest, connection: gridpuzzle.Connection)
local function serve(socket, site, handle)
  local connection = setmetatable({ socket = socket, chunks = {}, size = 0 }, Connection)
  socket:nodelay(true)
  socket:read_start(function(_, chunk)
    if not chunk or connection.size > MOST_BODY_BYTES then return connection:close() end
    table.insert(connection.chunks, chunk)
    connection.size = connection.size + #chunk
    local reader = connection.reader
    connection.reader = nil
    if reader then http.resume(reader) end
  end)
  local request, refusal = read_request(connection, site)
  while request do
    handle(request, connection)
    request, refusal = read_request(connection, site)
  end
  ---@cast refusal -nil
  local headers = "Content-Type: text/plain\r\nConnection: close"
  connection:respond(refusal, headers, refusal:match "^[^\r]*" .. "\n")
  socket:shutdown()
end

---`handle` runs in a coroutine, and so may wait.
---@param port integer
---@param handle fun(request: gridpuzzle.HttpRequest, connection: gridpuzzle.Connection)
---@return string? address
---@return string ticket_or_message An address that works once, for a command line that others see.
function http.listen(port, handle)
  local listener = assert(uv.new_tcp())
  local site = { token = new_token(), ticket = new_token() }
  local done, cause = listener:bind(LOOPBACK, port)
  if done then
    done, cause = listener:listen(64, function()
      local socket = assert(uv.new_tcp())
      if not listener:accept(socket) then return socket:close() end
      http.resume(coroutine.create(serve), socket, site, handle)
    end)
  end
  if not done then
    return nil, ("cannot listen on port %d: %s"):format(port, tostring(cause):match "[^:]*: (.*)")
  end
  site.host = ("%s:%d"):format(LOOPBACK, listener:getsockname().port)
  local format = "http://%s/%s/"
  return format:format(site.host, site.token), format:format(site.host, site.ticket)
end

return http
