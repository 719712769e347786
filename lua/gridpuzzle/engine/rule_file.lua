-- Finds and runs a rule file. Bundled ones are run just as a user's are.
local file = require "gridpuzzle.base.file"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote
local rules = require "gridpuzzle.engine.rules"

local rule_file = {}

rule_file.BUNDLED = {
  "atomix",
  "blocks",
  "gadgets",
  "lunar_lockout",
  "marbles",
  "peg",
  "ricochet",
  "rush_hour",
  "sliding",
  "snake",
  "snakebird",
  "sokoban",
  "tiles",
  "tilt",
}

-- A file ends in `return gp.pieces {...}`, a tail call that would take its line out of any error.
local KEEP_FRAME = "local _keep_frame <close> = nil; "

---Unlike a level, a program keeps the spaces in its strings, so UTF-8 is left as it is.
---@param bytes string
---@return string?
---@return string? message
local function source_of(bytes)
  if bytes:find("\0", 1, true) then return require "gridpuzzle.input.decode"(bytes) end
  return (bytes:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", ""))
end

---@param name string
---@return string
local function unknown_name(name)
  local advice = "bundled: " .. table.concat(rule_file.BUNDLED, ", ")
  if file.read(name .. ".lua") then advice = "for the file, write " .. quote(name .. ".lua") end
  return ("no rules are named %s (%s)"):format(quote(name), advice)
end

---The text of a Lua file.
---@param path string
---@return string?
---@return string? message
function rule_file.read(path)
  local bytes, message = file.read(path)
  if not bytes then return nil, path:find "[./\\]" and message or unknown_name(path) end
  local source, cause = source_of(bytes)
  if not source then return nil, path .. ": " .. cause end
  return source
end

---The file that each set of rules came from.
---@type table<gridpuzzle.Rules, { path: string, source: string }>
rule_file.origins = setmetatable({}, { __mode = "k" })

---The rule file that is running, if any. Those that it loads are reported to its `on_open` too.
---@type { path: string, on_open?: fun(path: string) }?
local running = nil

---A relative path is tried from the current folder, and then beside the rule file that names it.
---@param name string
---@param from? string The path of that file.
---@return string path
function rule_file.locate(name, from)
  local beside = from and file.beside(from, name)
  if beside and not file.identity(name) and file.identity(beside) then return beside end
  return name
end

---An error in the file itself is raised.
---@param name string A bundled name, or a path.
---@param on_open? fun(path: string) Is called with each file before it is read.
---@return gridpuzzle.Rules?
---@return string? message
function rule_file.load(name, on_open)
  for _, bundled in ipairs(rule_file.BUNDLED) do
    if name == bundled then return (require("gridpuzzle.rules." .. name)) end
  end
  local outer = running
  local path = rule_file.locate(name, outer and outer.path)
  if outer and not on_open then on_open = outer.on_open end
  if on_open then on_open(path) end
  local source, message = rule_file.read(path)
  if not source then return nil, message end
  local chunk, flaw = load(KEEP_FRAME .. source, "@" .. path, "t")
  if not chunk then return nil, flaw end
  local _ <close> = setmetatable({}, { __close = function() running = outer end })
  running = { path = path, on_open = on_open }
  local result = chunk()
  local is_rules, expected = rules.check(result)
  if not is_rules then
    return nil, ("%s must return %s, not %s"):format(name, expected, quote(result))
  end
  rule_file.origins[result] = { path = path, source = source }
  return result
end

---@param name string
---@return gridpuzzle.Rules
function rule_file.require(name)
  options.argument("rules", "the name", name, options.typed "string")
  local loaded, message = rule_file.load(name)
  if not loaded then options.misuse("rules: %s", message) end
  return loaded --[[@as gridpuzzle.Rules]]
end

return rule_file
