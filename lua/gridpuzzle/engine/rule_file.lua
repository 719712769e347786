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

---@param path string
---@return function?
---@return string? message
local function compile(path)
  local bytes, message = file.read(path)
  if not bytes then return nil, path:find "[./\\]" and message or unknown_name(path) end
  local source, cause = source_of(bytes)
  if not source then return nil, path .. ": " .. cause end
  return load(KEEP_FRAME .. source, "@" .. path, "t")
end

---The rule file that is running, if any. Those that it loads are reported to its `on_open` too.
---@type { path: string, on_open?: fun(path: string) }?
local running = nil

---A relative path is tried from the current folder, and then beside the rule file that names it.
---@param name string
---@return string path
local function locate(name)
  local beside = running and file.beside(running.path, name)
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
  local path = locate(name)
  if outer and not on_open then on_open = outer.on_open end
  if on_open then on_open(path) end
  local chunk, message = compile(path)
  if not chunk then return nil, message end
  local _ <close> = setmetatable({}, { __close = function() running = outer end })
  running = { path = path, on_open = on_open }
  local result = chunk()
  local is_rules, expected = rules.check(result)
  if is_rules then return result end
  return nil, ("%s must return %s, not %s"):format(name, expected, quote(result))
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
