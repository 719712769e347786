-- Starts the engine's Lua. It is given each module's source, and returns the worker's function.
local SOURCES = ...

local function find_module(name)
  local stem = name:gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if SOURCES[path] then return assert(load(SOURCES[path], "@" .. path, "t")) end
  end
  return "the page does not hold it"
end
package.searchers = { find_module }

return (require "gridpuzzle.page.live.worker")
