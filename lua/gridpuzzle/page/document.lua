-- Joins the files of assets/ and a page's data into one HTML document.
local file = require "gridpuzzle.base.file"
local json = require "gridpuzzle.page.json"

local ASSETS = debug.getinfo(1, "S").source:match "^@(.*)document%.lua$" .. "assets/"

---@param name string
---@return string
local function asset(name) return (assert(file.read(ASSETS .. name))) end

---A module and all that it imports, as one script: a lone file can load no others. The modules
---thus share a scope, and no two may declare the same name.
---@param name string
---@param seen table<string, true>
---@return string
local function bundle(name, seen)
  if seen[name] then return "" end
  seen[name] = true
  local source = asset(name):gsub("\nexport ", "\n")
  return (
    source:gsub('import %b{} from "%./(.-)";', function(other) return bundle(other, seen) end)
  )
end

---@param char string
---@return string
local function entity(char) return ("&#%d;"):format(char:byte()) end

---@param script "pack"|"trace" The module that runs the page.
---@param data { title: string }
---@return string
return function(script, data)
  local styles = asset "page.css"
    .. asset "board.css"
    .. (script == "trace" and asset "trace.css" or "")
  local parts = {
    title = json.repair(data.title):gsub("[\0-\31]", " "):gsub("[<>&]", entity),
    style = "<style>\n" .. styles .. "</style>",
    shapes = asset "shapes.svg",
    data = '<script id="data" type="application/json">' .. json.encode(data) .. "</script>",
    script = '<script type="module">\n' .. bundle(script .. ".js", {}) .. "</script>",
  }
  return (asset("page.html"):gsub("<!%-%- (%l+) %-%->", parts))
end
