-- Objects for rules, on which a misspelt field and an assignment are errors.
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

local sealed = {}

-- An object keeps each method that it has been asked for, which saves a lookup at every call.
local keepers = setmetatable({}, { __mode = "k" }) ---@type table<table, table> With their methods.

---Whether objects keep methods. A trace, which replaces those of the classes, turns it off.
sealed.is_keeping = true

function sealed.drop_kept_methods()
  for public, methods in pairs(keepers) do
    for name in pairs(methods) do
      if not name:find "^__" then public[name] = nil end
    end
    keepers[public] = nil
  end
end

---@param class table What `getmetatable` gives for such an object; it may have a `__tostring`.
---@param methods table
---@param noun string
---@param advice string What to do in place of assigning.
---@return fun(private: table, public: table): any seal Makes one. No private field may be nil.
function sealed.class(class, methods, noun, advice)
  local function find_method(public, name)
    local method = methods[name]
    if not method then options.misuse("a %s has no field or method %s", noun, quote(name)) end
    if sealed.is_keeping then
      keepers[public] = methods
      public[name] = method
    end
    return method
  end
  local function refuse_write(_, name)
    options.misuse("a %s takes no assignment to %s; %s", noun, quote(name), advice)
  end
  local inherited = { __index = find_method }
  local name_of = class.__tostring
  -- The public fields stand in the object's own metatable, where an assignment does not find them.
  return function(private, public)
    public.__index = public
    public.__newindex = refuse_write
    public.__tostring = name_of
    public.__name = class.__name
    public.__metatable = class
    return setmetatable(private, setmetatable(public, inherited))
  end
end

return sealed
