-- Numbers things in order of first sight, so that a page holds each only once.

---@class gridpuzzle.Catalog
---@field items any[]
---@field package numbers table<any, integer>
local Catalog = {}
Catalog.__index = Catalog

---@return gridpuzzle.Catalog
function Catalog.new() return setmetatable({ items = {}, numbers = {} }, Catalog) end

---@param key any
---@param make? fun(): any Makes a new key's item, if that is not the key itself.
---@return integer number From 0, as the page counts.
function Catalog:number(key, make)
  local number = self.numbers[key]
  if not number then
    number = #self.items
    self.items[number + 1], self.numbers[key] = make and make() or key, number
  end
  return number
end

return Catalog
