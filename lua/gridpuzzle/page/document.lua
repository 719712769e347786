-- Joins scripts, styles and a page's data into one HTML document.
local ASSETS = require "gridpuzzle.page.embedded"
local json = require "gridpuzzle.base.json"
local valid = require("gridpuzzle.base.text").valid

local POLICY = "default-src 'none'; style-src 'unsafe-inline'; worker-src blob:; "
  .. "script-src 'unsafe-inline' 'wasm-unsafe-eval'"

---@param name string
---@return string
local function asset(name) return (assert(ASSETS[name], name)) end

---@param from string The path of a module.
---@param relative string What it imports.
---@return string
local function resolve(from, relative)
  local path = from:match "^.*/"
  for part in relative:gmatch "[^/]+/?" do
    path = part == "../" and path:gsub("[^/]+/$", "") or part == "./" and path or path .. part
  end
  return path
end

---A module and all that it imports, as one script: a lone file can load no others. The modules
---thus share a scope, and no two may declare the same name.
---@param name string
---@param seen table<string, true>
---@return string
local function bundle(name, seen)
  if seen[name] then return "" end
  seen[name] = true
  local source = asset(name):gsub("\nexport ", "\n")
  local function import(relative) return bundle(resolve(name, relative), seen) end
  return (source:gsub('import %b{} from "(.-)";', import))
end

---@param char string
---@return string
local function entity(char) return ("&#%d;"):format(char:byte()) end

---Paths begin below lua/gridpuzzle/.
---@param script string The module that runs the page.
---@param data { title: string, connects: boolean? } With `connects`, it may ask its own server.
---@param style? string A style sheet besides the usual ones.
---@return string
return function(script, data, style)
  local styles = asset "page/assets/page.css"
    .. asset "page/assets/layout.css"
    .. asset "page/assets/board.css"
    .. (style and asset(style) or "")
  local parts = {
    policy = ('<meta http-equiv="Content-Security-Policy" content="%s" />'):format(
      POLICY .. (data.connects and "; connect-src 'self'" or "")
    ),
    title = valid(data.title):gsub("[\0-\31]", " "):gsub("[<>&]", entity),
    style = "<style>\n" .. styles .. "</style>",
    shapes = asset "page/assets/shapes.svg",
    data = '<script id="data" type="application/json">' .. json.encode(data) .. "</script>",
    script = '<script type="module">\n' .. bundle(script, {}) .. "</script>",
  }
  return (asset("page/assets/page.html"):gsub("<!%-%- (%l+) %-%->", parts))
end
