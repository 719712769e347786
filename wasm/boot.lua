-- The end of the engine's archive, which begins with each module's source in SOURCES.
-- luacheck: read globals SOURCES
local function find_module(name)
  local stem = name:gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if SOURCES[path] then return assert(load(SOURCES[path], "@" .. path, "t")) end
  end
  return "the page does not hold it"
end
package.searchers = { find_module }

return (require "gridpuzzle.page.live.worker")
