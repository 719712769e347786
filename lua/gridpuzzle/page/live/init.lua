-- The live game: answers a page's requests about one position at a time, from the rules alone. It
-- knows neither sockets nor browsers. assets/live.js makes the requests.
local Adviser = require "gridpuzzle.page.live.adviser"
local Session = require "gridpuzzle.page.live.session"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"

---The puzzle that an id stands for, always the same, and any outlook that is known of its start; or
---nil and a message.
---@alias gridpuzzle.FindLevel fun(id: any): gridpuzzle.Puzzle?, (gridpuzzle.Outlook|string)?

---The last few things that were used, by their keys.
---@class gridpuzzle.Recent
---@field most integer
---@field [integer] { key: any, value: table } The latest is first.
local Recent = {}
Recent.__index = Recent

---@param key any
---@return any
function Recent:get(key)
  for index, entry in ipairs(self) do
    if entry.key == key then
      table.insert(self, 1, table.remove(self, index))
      return entry.value
    end
  end
end

---@param key any
---@param value table It is closed when it is dropped, if it can be.
function Recent:add(key, value)
  table.insert(self, 1, { key = key, value = value })
  if #self > self.most then
    local dropped = table.remove(self).value
    if dropped.close then dropped:close() end
  end
end

---@class gridpuzzle.Live
---@field package find gridpuzzle.FindLevel
---@field package limits gridpuzzle.SolverOptions
---@field package sessions gridpuzzle.Recent
---@field package advisers gridpuzzle.Recent
local Live = {}
Live.__index = Live

local SESSIONS_KEPT = 16
-- Each may hold a search. With one alone, two windows would begin each other's again for ever.
local ADVISERS_KEPT = 2

local NAME = options.typed("string", "number")
local MOVES = options.expect("a list of names", function(moves)
  if type(moves) ~= "table" then return false end
  for _, move in ipairs(moves) do
    if type(move) ~= "string" then return false end
  end
  return true
end)

---@param self gridpuzzle.Live
---@param id any
---@return gridpuzzle.Puzzle
---@return gridpuzzle.Outlook? known
local function puzzle_of(self, id)
  options.argument("live", "level", id, NAME)
  local puzzle, known_or_message = self.find(id)
  if not puzzle then error(known_or_message, 0) end
  return puzzle, known_or_message --[[@as gridpuzzle.Outlook?]]
end

---The page names its sessions, so that no process can take another's for its own.
---@package
---@param request table
---@return table
function Live:open(request)
  options.argument("live", "game", request.game, NAME)
  local puzzle = puzzle_of(self, request.level)
  local session = Session.new((puzzles.open("live", puzzle)))
  self.sessions:add(request.game, session)
  local opened = session:open(not request.brief)
  opened.game = request.game
  return opened
end

---@package
---@param request table
---@return table
function Live:play(request)
  options.argument("live", "moves", request.moves, MOVES)
  local session = self.sessions:get(request.game)
  if not session then return { gone = true } end
  return session:play(request.from, request.moves)
end

---@package
---@param request table
---@return table
function Live:solve(request)
  options.argument("live", "moves", request.moves, MOVES)
  local adviser = self.advisers:get(request.asker)
  if not adviser then
    adviser = Adviser.new(self.limits)
    self.advisers:add(request.asker, adviser)
  end
  if adviser.level ~= request.level then
    adviser:turn_to(request.level, puzzle_of(self, request.level))
  end
  return adviser:ponder(request.moves)
end

local KIND = options.one_of("open", "play", "solve")

---@param self gridpuzzle.Live
---@param request any
---@return table
local function answer(self, request)
  options.argument("live", "the request", request, options.typed "table")
  options.argument("live", "kind", request.kind, KIND)
  return self[request.kind](self, request)
end

---Raises nothing: a bad request, or an error in a rule, gives `{ error = message }`.
---@param request any
---@return table
function Live:answer(request)
  local is_answered, outcome = pcall(answer, self, request)
  return is_answered and outcome or { error = tostring(outcome) }
end

local live = {}

---@param find gridpuzzle.FindLevel
---@param limits gridpuzzle.SolverOptions They hold for each search.
---@return gridpuzzle.Live
function live.new(find, limits)
  return setmetatable({
    find = find,
    limits = limits,
    sessions = setmetatable({ most = SESSIONS_KEPT }, Recent),
    advisers = setmetatable({ most = ADVISERS_KEPT }, Recent),
  }, Live)
end

return live
