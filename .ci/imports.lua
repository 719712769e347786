-- usage: lua5.4 .ci/imports.lua FILE...
-- Checks the imports among the files under lua/: that each follows the layers, and that there is
-- no cycle. Any string that spells a module's name counts as an import, so lazy ones are seen too.

-- "init" is the public module, gridpuzzle itself.
local LAYERS = {
  "base",
  "input",
  "readers",
  "engine",
  "games",
  "classic",
  "tools",
  "page",
  "init",
  "judge",
  "cli",
}
local KNOWS_NO_GAME = { tools = true, page = true }

local rank = {}
for index, layer in ipairs(LAYERS) do
  rank[layer] = index
end

local function layer_of(name) return name:match "^gridpuzzle%.([^.]+)" or "init" end

local function kind_of(name) return name:match "^gridpuzzle%.games%.([^.]+)" end

local function objection(from, to)
  local own, other = layer_of(from), layer_of(to)
  if own == "rules" then return other ~= "init" and "a rule file uses only the public API" end
  if not rank[own] or not rank[other] then return "that is outside the layers" end
  if rank[other] > rank[own] then return ("%s comes before %s"):format(own, other) end
  if other ~= "games" then return false end
  if KNOWS_NO_GAME[own] then return own .. " knows no kind of game" end
  return own == "games" and kind_of(from) ~= kind_of(to) and "kinds of game are independent"
end

local names, paths = {}, {}
for index, path in ipairs(arg) do
  names[index] = path:match("lua/(gridpuzzle.*)%.lua$"):gsub("/init$", ""):gsub("/", ".")
  paths[names[index]] = path
end

-- A string that ends in a dot is the start of a computed name, and stands for every match.
local function modules_named(literal)
  if literal:sub(-1) ~= "." then return { paths[literal] and literal or nil } end
  local found = {}
  for _, name in ipairs(names) do
    if name:sub(1, #literal) == literal and not name:find(".", #literal + 1, true) then
      found[#found + 1] = name
    end
  end
  return found
end

local faults, imports = {}, {}

local function read_line(from, line, place)
  for before, literal in line:gsub("^%s*%-%-.*", ""):gmatch '(%a*)[ (]?"(gridpuzzle[%l%d_.]*)"' do
    local is_required = before == "require"
    local found = (is_required or literal ~= "gridpuzzle") and modules_named(literal) or {}
    if is_required and not found[1] and literal ~= "gridpuzzle.core" then
      faults[#faults + 1] = ("%s: there is no module %s"):format(place, literal)
    end
    for _, to in ipairs(found) do
      -- Any layer may load a bundled rule file.
      if layer_of(to) ~= "rules" then
        local why = objection(from, to)
        if why then
          faults[#faults + 1] = ("%s: imports %s, but %s"):format(place, to, why)
        else
          table.insert(imports[from], to)
        end
      end
    end
  end
end

for _, name in ipairs(names) do
  local number = 0
  imports[name] = {}
  for line in io.lines(paths[name]) do
    number = number + 1
    read_line(name, line, paths[name] .. ":" .. number)
  end
end

local stack, depth_of, finished = {}, {}, {}

local function find_cycles(name)
  if finished[name] then return end
  if depth_of[name] then
    local cycle = table.concat(stack, " -> ", depth_of[name])
    faults[#faults + 1] = ("a cycle: %s -> %s"):format(cycle, name)
    return
  end
  stack[#stack + 1], depth_of[name] = name, #stack + 1
  for _, imported in ipairs(imports[name]) do
    find_cycles(imported)
  end
  stack[#stack], finished[name] = nil, true
end

for _, name in ipairs(names) do
  find_cycles(name)
end

for _, fault in ipairs(faults) do
  print(fault)
end
os.exit(#names > 0 and #faults == 0)
