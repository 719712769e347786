-- Packs rules and levels for a page that runs them, and checks that they will play there as here.
local Session = require "gridpuzzle.page.live.session"
local callback = require "gridpuzzle.engine.callback"
local json = require "gridpuzzle.base.json"
local map = require "gridpuzzle.engine.map"
local puzzles = require "gridpuzzle.engine.puzzle"
local rule_file = require "gridpuzzle.engine.rule_file"
local sandbox = require "gridpuzzle.page.live.sandbox"

---@class gridpuzzle.Shipment
---@field engine table As `make engine` wrote it.
---@field rules gridpuzzle.Shipped
---@field unpacked gridpuzzle.Rules The rules as the page will have them.
---@field levels integer How many it has packed.
local Shipment = {}
Shipment.__index = Shipment

-- Only the first few are checked beyond their starts, or a large pack would be slow.
local LEVELS_SURVEYED = 3
local POSITIONS_AUDITED = 1000

---@generic T
---@param value T
---@return T
local function as_received(value) return json.decode(json.encode(value)) end

---@param way string
---@param name string
---@param from? string
---@return string
local function path_of(way, name, from)
  if way == "rules" then return rule_file.locate(name, from) end
  if way == "dofile" then return name end
  return package.searchpath(name, package.path) or error(("%s is no Lua file"):format(name), 0)
end

---Runs a rule file once more, to see which files it loads.
---@param origin { path: string, source: string }
---@return gridpuzzle.Shipped
local function gather(origin)
  local files = {}
  local folders = {}
  sandbox.load(origin.path, function(way, name, from)
    local path = origin.path
    local source = origin.source
    if files[1] then
      path = path_of(way, name, from)
      source = assert(rule_file.read(path))
    end
    table.insert(files, { name = sandbox.bare(name), source = source })
    folders[#folders + 1] = path:match "^/.+/"
    return path, source
  end)
  -- A file may name another by its whole path. The page finds it by its name alone.
  table.sort(folders, function(a, b) return #a > #b end)
  for _, file in ipairs(files) do
    for _, folder in ipairs(folders) do
      file.source = file.source:gsub("%f[%w/.~_-]" .. folder:gsub("%p", "%%%0"), "./")
    end
  end
  return { name = files[1].name, files = files }
end

---@param under gridpuzzle.Rules
---@return gridpuzzle.Shipped
local function ship(under)
  for _, name in ipairs(rule_file.BUNDLED) do
    if package.loaded["gridpuzzle.rules." .. name] == under then return { name = name } end
  end
  local origin = rule_file.origins[under]
  if not origin then error("they have no file; put them in one, and load it with gp.rules", 0) end
  return gather(origin)
end

---What some work returns; or else nil, and why the page cannot run the rules.
---@param work function
---@param ... any
---@return any
---@return string? obstacle
local function attempt(work, ...)
  local is_done, outcome = pcall(work, ...)
  if is_done then return outcome end
  callback.pass_on(outcome)
  return nil, "the page cannot run these rules: " .. tostring(outcome)
end

---@param under gridpuzzle.Rules
---@return gridpuzzle.Shipment?
---@return string? obstacle
function Shipment.new(under)
  local has_engine, engine = pcall(require, "gridpuzzle.page.engine")
  if not has_engine then
    return nil, "the engine is not built; `make engine` lets every level be played"
  end
  return attempt(function()
    local shipped = ship(under)
    local unpacked = sandbox.unpack(as_received(shipped))
    return setmetatable(
      { engine = engine, rules = shipped, unpacked = unpacked, levels = 0 },
      Shipment
    )
  end)
end

---@param self gridpuzzle.Shipment
---@param level gridpuzzle.Level
---@param expected table How it opens under the maker's own rules.
---@param surveys boolean
---@return true
local function check_opening(self, level, expected, surveys)
  local game = puzzles.open("html", assert(self.unpacked:load(as_received(level))))
  if json.encode(Session.new(game):open(surveys)) == json.encode(expected) then return true end
  error("they play otherwise when they are loaded again", 0)
end

---A level's data for the page. It has no comments, and its `solution:` only through its outlook.
---@param written gridpuzzle.Level
---@param game gridpuzzle.Game
---@return table?
---@return string? obstacle
function Shipment:level(written, game)
  local level = { name = written.name, rows = written.rows, under = {}, properties = {} }
  for index, entry in ipairs(written.under or {}) do
    level.under[index] = { table.unpack(entry) }
  end
  for name, value in pairs(written.properties or {}) do
    if name ~= "solution" then level.properties[name] = value end
  end
  local surveys = self.levels < LEVELS_SURVEYED
  -- Impure rules are refused here, as no search may follow. It must come before any move is made.
  if surveys and self.rules.files then
    map.audited(game, game.start, { max_states = POSITIONS_AUDITED }):__close()
  end
  local opening = Session.new(game):open(surveys)
  if self.rules.files then
    local _, obstacle = attempt(check_opening, self, level, opening, surveys)
    if obstacle then return nil, obstacle end
  end
  self.levels = self.levels + 1
  -- The page marks a line of help as new unless an earlier level has it.
  local looks = {}
  for _, look in ipairs(opening.scenery.looks or {}) do
    looks[#looks + 1] = look.help and { help = look.help }
  end
  return { level = level, looks = looks }
end

return Shipment
