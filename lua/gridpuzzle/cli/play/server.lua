-- What the designer's page may ask for, and what it is told unasked. No request names a file.
local Project = require "gridpuzzle.cli.play.project"
local edit = require "gridpuzzle.cli.play.edit"
local json = require "gridpuzzle.base.json"
local lists = require "gridpuzzle.base.lists"

---A page that is on show.
---@class gridpuzzle.Tab
---@field connection gridpuzzle.Connection
---The levels that are being painted in it, and the names by which it knows them.
---@field drafts { key: string, level: gridpuzzle.Level, name: string }[]

---@class gridpuzzle.Server
---@field package project gridpuzzle.Project
---@field package tabs table<string, gridpuzzle.Tab>
---@field package revision integer Counts the changes on disk.
local Server = {}
Server.__index = Server

---@param tab gridpuzzle.Tab
---@param event table
local function tell(tab, event) tab.connection:write("data: " .. json.encode(event) .. "\n\n") end

---@package
---@return table
function Server:state()
  local project = self.project
  local entries = {}
  for index, entry in ipairs(project.entries) do
    local verdict = project.survey.verdicts[entry.key]
    entries[index] =
      { id = entry.id, level = entry.level, verdict = verdict, before = entry.before }
  end
  return {
    kind = "project",
    revision = self.revision,
    version = #project.teams,
    entries = entries,
    palette = project.palette,
    sources = project.sources,
    error = project.rules_error or project.pack_error,
  }
end

---@package
---@param tab gridpuzzle.Tab
---@param key? string Only of those with this key.
function Server:tell_of_drafts(tab, key)
  for _, draft in ipairs(tab.drafts) do
    local verdict = self.project.survey.verdicts[draft.key]
    if verdict and draft.key == (key or draft.key) then
      tell(tab, { kind = "verdict", name = draft.name, verdict = verdict })
    end
  end
end

---@package
function Server:direct_survey()
  local wanted = {}
  for _, tab in pairs(self.tabs) do
    lists.append(wanted, tab.drafts)
  end
  self.project.survey:want(lists.append(wanted, self.project.entries))
end

---@package
function Server:on_change()
  self.revision = self.revision + 1
  local state = self:state()
  for _, tab in pairs(self.tabs) do
    tell(tab, state)
  end
  self:direct_survey()
end

---@package
---@param key string
function Server:on_verdict(key)
  local event = { kind = "verdict", ids = {}, verdict = self.project.survey.verdicts[key] }
  for _, entry in ipairs(self.project.entries) do
    if entry.key == key then table.insert(event.ids, entry.id) end
  end
  for _, tab in pairs(self.tabs) do
    if event.ids[1] then tell(tab, event) end
    self:tell_of_drafts(tab, key)
  end
end

---The names of a level and of a game both begin with the number of their version.
---@package
---@param asked table
---@return gridpuzzle.Team
function Server:team_for(asked)
  local version = tonumber((asked.game or asked.level):match "^%d+")
  return (assert(self.project.teams[version], "there is no such version"))
end

---Each takes a request's JSON and the tab that sent it, and returns an answer.
---@type table<string, fun(self: gridpuzzle.Server, asked: table, tab?: gridpuzzle.Tab): table>
local POSTS = {}

POSTS["POST /live"] = function(self, asked)
  local team = self:team_for(asked)
  local worker = asked.kind == "solve" and team.searcher or team.mover
  return worker:ask { kind = "live", asked = asked }
end

POSTS["POST /explain"] = function(self, asked)
  return self:team_for(asked).mover:ask { kind = "explain", asked = asked }
end

POSTS["POST /drafts"] = function(self, asked, tab)
  if not tab then return {} end
  for _, draft in ipairs(asked) do
    draft.key = edit.key(draft.level)
  end
  tab.drafts = asked
  self:tell_of_drafts(tab)
  self:direct_survey()
  return {}
end

POSTS["POST /save"] = function(self, asked)
  local edited, message = self.project:save(asked)
  if not edited then return { error = message } end
  return { at = edited.at, is_copy = edited.is_copy, project = self:state() }
end

---@package
---@param name string
---@param connection gridpuzzle.Connection
function Server:open_tab(name, connection)
  if self.tabs[name] then self.tabs[name].connection:close() end
  local tab = { connection = connection, drafts = {} }
  self.tabs[name] = tab
  function connection.on_close()
    self.tabs[name] = nil
    self:direct_survey()
  end
  connection:respond("200 OK", "Content-Type: text/event-stream")
  tell(tab, self:state())
end

---@package
---@return string
function Server:page()
  local assets = require "gridpuzzle.page.embedded"
  for name, text in pairs(require "gridpuzzle.cli.play.embedded") do
    assets[name] = text
  end
  local data = {
    title = self.project.path:match "[^/]*$",
    rules = self.project.rules:match "[^/]*$",
    markup = assets["cli/play/assets/studio.html"],
    connects = true,
  }
  local document = require "gridpuzzle.page.document"
  return document("cli/play/assets/studio.js", data, "cli/play/assets/studio.css")
end

---@param request gridpuzzle.HttpRequest
---@param connection gridpuzzle.Connection
function Server:handle(request, connection)
  local post = POSTS[request.route]
  if post then
    local function run() return post(self, json.decode(request.body), self.tabs[request.query]) end
    local finished, answer = pcall(run)
    local text = json.encode(finished and answer or { error = tostring(answer) })
    local status = finished and "200 OK" or "400 Bad Request"
    connection:respond(status, "Content-Type: application/json", text)
  elseif request.route == "GET /events" then
    self:open_tab(request.query, connection)
  elseif request.route == "GET /" then
    connection:respond("200 OK", "Content-Type: text/html; charset=utf-8", self:page())
  else
    connection:respond("404 Not Found", "Content-Type: text/plain", "404 Not Found\n")
  end
end

---Must be called in a coroutine.
---@param rules string
---@param path string
---@param limits gridpuzzle.SolverOptions
---@return gridpuzzle.Server?
---@return string? message
function Server.open(rules, path, limits)
  local self = setmetatable({ tabs = {}, revision = 0 }, Server)
  local project, message = Project.open(rules, path, limits, {
    on_change = function() self:on_change() end,
    on_verdict = function(key) self:on_verdict(key) end,
  })
  if not project then return nil, message end
  self.project = project
  self:direct_survey()
  return self
end

return Server
