-- A pack with its solutions, as data for a game: JSON, or a table that any version of Lua can load.
local costs = require "gridpuzzle.engine.costs"
local intended = require "gridpuzzle.tools.intended"
local json = require "gridpuzzle.base.json"
local options = require "gridpuzzle.base.options"
local pack = require "gridpuzzle.input.pack"
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"
local text = require "gridpuzzle.base.text"

---@class gridpuzzle.ExportOptions: gridpuzzle.SolverOptions
---@field format? "json"|"lua" JSON unless given.

local OPTIONS = options.with_limits {
  threads = search.THREADS,
  any = options.typed "boolean",
  format = options.one_of("json", "lua"),
}

---Lua 5.1 reads only decimal escapes, and any key may be a keyword in some version.
---@param value any
---@return string
local function lua_of(value)
  if type(value) == "string" then
    return '"' .. text.printable(value:gsub('[\\"]', "\\%0"), "\\%03d"):gsub("\n", "\\n") .. '"'
  elseif type(value) == "number" then
    return json.number(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if value[1] ~= nil then
    for index, item in ipairs(value) do
      parts[index] = lua_of(item)
    end
  else
    for index, key in ipairs(options.sorted_keys(value)) do
      parts[index] = ("[%s]=%s"):format(lua_of(key), lua_of(value[key]))
    end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local FORMATS = {
  json = { encode = json.encode, frame = "[\n%s\n]\n" },
  lua = { encode = lua_of, frame = "return {\n%s\n}\n" },
}

---Empty tables are left out, since JSON would not say whether they are lists.
---@param name string
---@param level gridpuzzle.LoadedLevel
---@param comments? string[]
---@param result gridpuzzle.Result
---@return table
local function entry_of(name, level, comments, result)
  local entry = {
    name = name,
    comments = comments and comments[1] and comments,
    rows = level.rows,
    under = level.under[1] and level.under,
    properties = next(level.properties) and level.properties,
    status = result.status,
    limit = result.limit,
    reason = result.reason,
    at_least = result.at_least,
    shortest = result.shortest,
  }
  if result.best then entry.shortest = false end
  return options.merged(entry, costs.known(result))
end

---@param under gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param given? gridpuzzle.ExportOptions
---@return string?
---@return gridpuzzle.Result[]|string|nil results_or_message
return function(under, levels, given)
  options.argument("export", "the rules", under, rules.check)
  options.argument("export", "the levels", levels, pack.check)
  local settings = options.check("export", given, OPTIONS)
  local lines = {}
  local results = {}
  local format = FORMATS[settings.format or "json"]
  settings.format = nil
  for index, level in ipairs(levels) do
    local puzzle, message = under:load(level)
    if not puzzle then return nil, message end
    local written = type(level) == "table" and level or under:parse_pack(level --[[@as string]])[1]
    results[index] = intended.solve(puzzle, settings)
    lines[index] = format.encode(
      entry_of(pack.name(written, index), puzzle.level, written.comments, results[index])
    )
  end
  return format.frame:format(table.concat(lines, ",\n")), results
end
