-- Runs rule files as a page must: with no system, and with no files but those that it is handed.
local options = require "gridpuzzle.base.options"
local rule_file = require "gridpuzzle.engine.rule_file"

---Gives the path and the text of a file that `from` asks for by "rules", "require" or "dofile".
---@alias gridpuzzle.Fetch fun(way: string, name: string, from?: string): string, string

---Rules that travel: a bundled name, or else the files in the order in which they are asked for.
---@class gridpuzzle.Shipped
---@field name string
---@field files? { name: string, source: string }[]

local sandbox = {}

local BUNDLED = options.set_of(rule_file.BUNDLED)
local STANDARD = "_VERSION assert collectgarbage coroutine debug error getmetatable ipairs load math "
  .. "next pairs pcall rawequal rawget rawlen rawset select setmetatable string table tonumber "
  .. "tostring type utf8 warn xpcall"

---A global that only its maker's program has would be nil in a page, and silently change the rules.
---@param _ table
---@param name any
local function refuse_global(_, name)
  if rawget(_G, name) ~= nil then error(("a page has no global %s"):format(name), 2) end
end

local function ignore() end

---@param name string A bundled name, or what `fetch` takes.
---@param fetch gridpuzzle.Fetch
---@return gridpuzzle.Rules
function sandbox.load(name, fetch)
  local env = { print = ignore, package = { path = "", loaded = {} } }
  local running ---@type string?

  local function compile(way, wanted)
    local path, source = fetch(way, wanted, running)
    return assert(load(source, "@" .. path, "t", env)), path
  end

  local function rules_named(wanted)
    if BUNDLED[wanted] then return rule_file.require(wanted) end
    local outer = running
    local chunk, path = compile("rules", wanted)
    running = path
    local rules = chunk()
    running = outer
    return rules
  end

  local function module_named(wanted)
    if wanted == "gridpuzzle" then
      return setmetatable({ rules = rules_named }, { __index = require(wanted) })
    end
    if wanted:find "^gridpuzzle%." then return require(wanted) end
    return rawget(env, wanted) or compile("require", wanted)(wanted) or true
  end

  function env.require(wanted)
    local loaded = env.package.loaded
    loaded[wanted] = loaded[wanted] or module_named(wanted)
    return loaded[wanted]
  end
  function env.loadfile(path) return (compile("dofile", path)) end
  function env.dofile(path) return env.loadfile(path)() end

  for global in STANDARD:gmatch "%S+" do
    env[global] = _G[global]
  end
  env._G = env
  setmetatable(env, { __index = refuse_global })
  return rules_named(name)
end

---A name without its folders, which belong to its maker's machine.
---@param name string
---@return string
function sandbox.bare(name) return name:match "[^/]*$" end

---@param shipped gridpuzzle.Shipped
---@return gridpuzzle.Rules
function sandbox.unpack(shipped)
  local left = { table.unpack(shipped.files or {}) }
  return sandbox.load(shipped.files and "./" .. shipped.name or shipped.name, function(_, name)
    for index, file in ipairs(left) do
      if file.name == sandbox.bare(name) then
        table.remove(left, index)
        return "./" .. file.name, file.source
      end
    end
    error(("the page does not hold %s"):format(sandbox.bare(name)), 0)
  end)
end

return sandbox
