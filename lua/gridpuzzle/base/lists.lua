-- Small helpers for lists, and for cutting them down by halves.
local lists = {}

---Adds the items of `more` to the end of a list.
---@generic T
---@param list T[]
---@param more T[]
---@return T[] list
function lists.append(list, more) return table.move(more, 1, #more, #list + 1, list) end

---@generic T
---@param list T[]
---@return T[]
function lists.copy(list) return table.move(list, 1, #list, 1, {}) end

---@generic T, U
---@param list T[]
---@param change fun(item: T, index: integer): U
---@return U[]
function lists.map(list, change)
  local result = {}
  for index, item in ipairs(list) do
    result[index] = change(item, index)
  end
  return result
end

---@generic T
---@param list T[]
---@param keep fun(item: T): any
---@return T[]
function lists.filter(list, keep)
  local result = {}
  for _, item in ipairs(list) do
    if keep(item) then result[#result + 1] = item end
  end
  return result
end

---@generic T
---@param list T[]
---@param first integer
---@param last integer
---@return T[]
function lists.without(list, first, last)
  return table.move(list, last + 1, #list, first, table.move(list, 1, first - 1, 1, {}))
end

---@generic T
---@param list T[]
---@return fun(): T?
function lists.values(list)
  local index = 0
  return function()
    index = index + 1
    return list[index]
  end
end

---Iterates over `count`, half of it, and so on down to 1.
---@param count integer
---@return fun(): integer?
function lists.halvings(count)
  local current = 2 * count
  return function()
    current = current // 2
    return current > 0 and current or nil
  end
end

---Iterates over the bounds of a whole range, then of its halves, and so on down to single items.
---@param first integer
---@param last integer
---@return fun(): integer?, integer
function lists.spans(first, last)
  return coroutine.wrap(function()
    for width in lists.halvings(last - first + 1) do
      for stop = last, first, -width do
        coroutine.yield(math.max(first, stop - width + 1), stop)
      end
    end
  end)
end

return lists
