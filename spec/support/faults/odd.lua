-- Values that no function expects, and the test of whether one was turned away properly.
local odd = {}

function odd.cyclic()
  local cycle = {}
  cycle[1], cycle.next = cycle, cycle
  return cycle
end

function odd.nested(depth)
  local value = {}
  for _ = 2, depth do
    value = { value }
  end
  return value
end

-- Packed anew at each call, since nil is among them and a callee may change the tables.
function odd.values()
  -- stylua: ignore
  return table.pack(
    nil, true, false, 0, -1, 1.5, 2.0, 0 / 0, math.huge, -math.huge, 1 << 31, 1 << 32, 2 ^ 63,
    math.maxinteger, math.mininteger, "", "7", "%s\0\255", {}, { {} }, { 0 / 0, "x" }, { [true] = 1 },
    odd.cyclic(), odd.nested(300), function() end, coroutine.create(print), io.stdout
  )
end

-- Whether an error is the library tripping over, which names a line of its own and not the cause.
function odd.is_stumble(raised)
  local line = tostring(raised):match "^[^\n]*"
  local module = line:match "gridpuzzle/([%w_/]+)%.lua:%d+: "
  return module and not module:find "^rules/" or line:find "^bad argument" ~= nil
end

return odd
