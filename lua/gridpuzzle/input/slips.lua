-- Finds the misspelt `key: value` lines of a level. Rules do not declare the lines that they read,
-- so it watches which keys they look for in vain.
local level = require "gridpuzzle.input.level"
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---Gives the level that rules are to read in the stead of this one.
---@alias gridpuzzle.Watch fun(loaded: gridpuzzle.LoadedLevel): gridpuzzle.LoadedLevel
---@alias gridpuzzle.WatchedLoad
---| fun(written: gridpuzzle.LoadedLevel, watch: gridpuzzle.Watch): any, string?

local slips = {}

local NOTES = options.set_of {
  "author",
  "comment",
  "date",
  "hint",
  "level",
  "name",
  "note",
  "par",
  "source",
  "title",
  "year",
}
-- These are read under any rules.
local ALWAYS_READ = { "solution", "under" }
local LONG_WORD = 7

---@param word string
---@return string
local function letters_of(word)
  return table.concat(options.sorted_keys(options.set_of { word:byte(1, 64) }), " ")
end

---The lines `door`, `door2` and `door_b` are a family, and none is a slip for another.
---@param key string
---@return string
local function family_of(key) return (key:gsub("%d", ""):gsub("_%a?$", "")) end

---@param key string
---@param name string
---@return boolean
local function is_near(key, name)
  if key:lower() == name then return true end
  local shorter = math.min(#key, #name)
  if shorter < 3 or NOTES[key] or family_of(key) == family_of(name) then return false end
  local _, edits = options.nearest(key, { name })
  if math.max(#key, #name) == 3 then return edits == 1 and letters_of(key) == letters_of(name) end
  local is_long = #name >= LONG_WORD and not name:find "_" and key:byte() == name:byte()
  return edits <= (is_long and 2 or 1)
end

---Letters that are swapped, doubled or dropped from the middle seldom make another word.
---@param key string
---@param name string
---@return boolean
local function is_typo(key, name)
  local has_its_letters = letters_of(key:lower()) == letters_of(name)
  if #key == #name then return has_its_letters end
  local has_its_ends = key:byte() == name:byte() and key:byte(-1) == name:byte(-1)
  return has_its_ends and (has_its_letters or #key == #name - 1)
end

---@param on_miss fun(name: string) Hears of each key that the rules do not find.
---@param hidden? string A key that counts as not found, though the rules still get its value.
---@return gridpuzzle.Watch
local function watcher(on_miss, hidden)
  return function(loaded)
    local watched = assert(level.changed(loaded, {}))
    if hidden then watched.properties[hidden] = nil end
    setmetatable(watched.properties, {
      __index = function(_, name)
        if type(name) ~= "string" then return nil end
        -- A pack's keys are in lower case, however the rules write them.
        on_miss(name:lower())
        return loaded.properties[name:lower()]
      end,
    })
    return watched
  end
end

---@type gridpuzzle.Watch
local function unwatched(loaded) return loaded end

---@param written gridpuzzle.LoadedLevel
---@param load gridpuzzle.WatchedLoad
---@param key string
---@return boolean
local function is_read(written, load, key)
  local is_asked = false
  pcall(load, written, watcher(function(name) is_asked = is_asked or name == key end, key))
  return is_asked
end

---Whether the rules would take a line's value under another key.
---@param written gridpuzzle.LoadedLevel
---@param load gridpuzzle.WatchedLoad
---@param key string
---@param name string
---@return boolean
local function would_take(written, load, key, name)
  local value = written.properties[key]
  if name == "under" then return value:find "^%d+[%s,]+%d+%s+%S+$" ~= nil end
  if name == "solution" then return false end
  local mended = level.changed(written, { properties = { [name] = value } })
  local ran, loaded = pcall(load, mended, unwatched)
  return ran and loaded ~= nil
end

---The refusal of the line that was meant for a key which the level lacks, if it has such a line.
---@param written gridpuzzle.LoadedLevel
---@param load gridpuzzle.WatchedLoad
---@param name string
---@return string?
local function slip_for(written, load, name)
  if written.properties[name] then return nil end
  for _, key in ipairs(options.sorted_keys(written.properties)) do
    local is_suspect = is_near(key, name) and not is_read(written, load, key)
    if is_suspect and (is_typo(key, name) or would_take(written, load, key, name)) then
      local cause =
        "no rule reads the line %s; did you mean %s? To keep it as a note, put ; before it"
      local place = { name = written.name, line = (written.lines or {})[key], rows = {} }
      return select(2, level.refuse(place, cause:format(quote(key), quote(name))))
    end
  end
end

---Loads a level, unless it misspells a line that the rules read. A line that they first look for in
---the middle of a search raises the same message there.
---@param written gridpuzzle.LoadedLevel
---@param load gridpuzzle.WatchedLoad
---@return any
---@return string? message
function slips.load(written, load)
  if not next(written.properties) then return load(written, unwatched) end
  local missed = options.set_of(ALWAYS_READ)
  local is_loading = true
  local function on_miss(name)
    if missed[name] then return end
    local slip = not is_loading and slip_for(written, load, name)
    if slip then error(slip, 0) end
    missed[name] = true
  end
  local ran, loaded, message = pcall(load, written, watcher(on_miss))
  is_loading = false
  for _, name in ipairs(options.sorted_keys(missed)) do
    local slip = slip_for(written, load, name)
    if slip then return nil, slip end
  end
  if ran then return loaded, message end
  -- Rules may put the lines into a position, where only a table that nobody watches is plain data.
  local raised = tostring(loaded)
  if raised:find "no plain data" or raised:find "a metatable" then
    return load(written, unwatched)
  end
  error(loaded, 0)
end

return slips
