-- Finds and runs a rule file. Bundled ones are run just as a user's are.
local file = require "gridpuzzle.text.file"
local options = require "gridpuzzle.options"
local quote = require "gridpuzzle.text.quote"
local rules = require "gridpuzzle.engine.rules"

local rule_file = {}

rule_file.BUNDLED = {
  "atomix",
  "gadgets",
  "lunar_lockout",
  "marbles",
  "ricochet",
  "rush_hour",
  "sliding",
  "sokoban",
  "tilt",
}

---Unlike a level, a program keeps the spaces in its strings, so UTF-8 is left as it is.
---@param bytes string
---@return string?
---@return string? message
local function source_of(bytes)
  if bytes:find("\0", 1, true) then return require "gridpuzzle.text.decode"(bytes) end
  return (bytes:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", ""))
end

---@param path string
---@return function?
---@return string? message
local function compile(path)
  local bytes, message = file.read(path)
  if not bytes then
    local bundled = table.concat(rule_file.BUNDLED, ", ")
    local is_name = not path:find "[./\\]"
    return nil,
      is_name and ("no rules are named %s (bundled: %s)"):format(quote(path), bundled) or message
  end
  local source, cause = source_of(bytes)
  if not source then return nil, path .. ": " .. cause end
  return load(source, "@" .. path, "t")
end

---An error in the file itself is raised.
---@param name string A bundled name, or a path.
---@return gridpuzzle.Rules?
---@return string? message
function rule_file.load(name)
  for _, bundled in ipairs(rule_file.BUNDLED) do
    if name == bundled then return (require("gridpuzzle.rules." .. name)) end
  end
  local chunk, message = compile(name)
  if not chunk then return nil, message end
  local result = chunk()
  local expected = rules.check(result)
  if not expected then return result end
  return nil, ("%s must return %s, not %s"):format(name, expected, options.show(result))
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
