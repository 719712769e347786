-- Objects for rules, on which a misspelt field and an assignment are errors.
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---@param class table What `getmetatable` gives for such an object; it may have a `__tostring`.
---@param methods table
---@param noun string
---@param advice string What to do in place of assigning.
---@return fun(private: table, public: table): any seal Makes one. No private field may be nil.
return function(class, methods, noun, advice)
  local function refuse_read(_, name)
    options.misuse("a %s has no field or method %s", noun, quote(name))
  end
  local function refuse_write(_, name)
    options.misuse("a %s takes no assignment to %s; %s", noun, quote(name), advice)
  end
  local inherited = { __index = methods }
  local name_of = class.__tostring
  setmetatable(methods, { __index = refuse_read })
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
