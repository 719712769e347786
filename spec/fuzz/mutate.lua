-- Small random changes to texts and values. No argument is changed in place.
local odd = require "spec.support.faults.odd"

local mutate = {}

function mutate.pick(random, list) return list[random(list.n or #list)] end
local pick = mutate.pick

-- stylua: ignore
local WORDS = {
  "\n", "\n\n", "\r\n", "\r", " ", "\t", "\0", "\26", "\255", "\255\254", "\237\160\128", "\u{FEFF}",
  "\u{A0}", "\u{2028}", "\u{FF11}", "구", "é", "%", "%s", "-", "+", ".", ":", ";", "/", "#", "```",
  "0", "-1", "1e9", "0x10", "1.0", "255", "256", "65536", "4294967296", "9223372036854775807",
  "99999999999999999999", "; title\n", "Sample Input 1\n", "under: 2 2 ", "molecule: ", "3 3\n",
}

local function splice(text, first, last, part)
  return text:sub(1, first - 1) .. part .. text:sub(last + 1)
end

local function span(random, text)
  local first = random(#text + 1)
  return first, first + random(0, random(2) == 1 and 2 or 12) - 1
end

local function any_match(random, text, pattern)
  local found = {}
  for first, after in text:sub(1, 2000):gmatch("()" .. pattern .. "()") do
    found[#found + 1] = { first, after - 1 }
  end
  return table.unpack(found[1] and pick(random, found) or { 1, 0 })
end

-- These keep a picture's shape or a list's length, so that the result often still reads.
local GENTLE = {
  function(random, text, donor)
    local first, last = any_match(random, text, "%C")
    return splice(text, first, last, donor:sub(any_match(random, donor, "%C")))
  end,
  function(random, text)
    local a, b = random(#text + 1), random(#text + 1)
    return splice(splice(text, a, a, text:sub(b, b)), b, b, text:sub(a, a))
  end,
  function(random, text)
    local first, last = any_match(random, text, "%d+")
    return splice(text, first, last, tostring(random(0, 9)))
  end,
}

local ROUGH = {
  function(random, text)
    local first, last = span(random, text)
    return splice(text, first, last, pick(random, WORDS))
  end,
  function(random, text)
    local first, last = any_match(random, text, "%S+")
    return splice(text, first, last, pick(random, WORDS))
  end,
  function(random, text)
    local at = random(#text + 1)
    return splice(text, at, at, string.char(random(0, random(2) == 1 and 8 or 255)))
  end,
  function(random, text, donor)
    local first, last = span(random, text)
    return splice(text, first, last, donor:sub(span(random, donor)))
  end,
  function(random, text)
    local first, last = any_match(random, text, "[^\n]*\n")
    return splice(text, first, last, text:sub(first, last):rep(random(0, 3)))
  end,
  function(random, text)
    local first, last = span(random, text)
    return splice(text, first, last, text:sub(first, last):rep(random(0, 1 << random(0, 12))))
  end,
  function(random, text) return text:sub(1, random(0, #text)) end,
  function(random, text) return (text:gsub(".", pick(random, { "%0\0", "\0%0", "%0\0\0\0" }))) end,
}

-- `donor` is a text of the same kind to borrow from.
function mutate.text(random, text, donor)
  local is_gentle = random(2) == 1
  for _ = 1, random(4) do
    local changes = (is_gentle or random(3) == 1) and GENTLE or ROUGH
    text = pick(random, changes)(random, text, donor or text)
  end
  return text
end

local function nearby(random, number)
  local power = 1 << random(0, 33)
  return pick(
    random,
    { number + 1, number - 1, number * 2, -number, random(0, 9), power, power - 1 }
  )
end

-- In an order that a seed repeats, as that of `pairs` is not.
local function keys_of(map)
  local keys = {}
  for key in pairs(map) do
    if type(key) == "string" then keys[#keys + 1] = key end
  end
  table.sort(keys)
  for index = 1, rawlen(map) do
    keys[#keys + 1] = index
  end
  return keys
end

local function changed_table(random, map)
  local copy, keys = {}, keys_of(map)
  for key, item in pairs(map) do
    copy[key] = item
  end
  local key = random(10) > 1 and keys[1] and pick(random, keys) or #copy + 1
  if random(4) == 1 and keys[1] then
    copy[key] = map[pick(random, keys)]
  else
    copy[key] = mutate.value(random, map[key])
  end
  return copy
end

-- Most often a value like the given one, and otherwise an odd one.
function mutate.value(random, value)
  if random(6) > 1 then
    if type(value) == "number" then return nearby(random, value) end
    if type(value) == "string" then return mutate.text(random, value) end
    if type(value) == "boolean" then return not value end
    if type(value) == "table" and not getmetatable(value) then
      return changed_table(random, value)
    end
    if value == nil and random(2) == 1 then return random(0, 9) end
  end
  return pick(random, odd.values())
end

-- Changes one of a call's packed arguments, or adds one. The longer a list, the likelier it is hit.
function mutate.arguments(random, arguments)
  local copy, places = table.move(arguments, 1, arguments.n, 1, {}), { arguments.n + 1 }
  for index = 1, arguments.n do
    local value = arguments[index]
    for _ = 1, type(value) == "table" and math.min(2 + rawlen(value), 12) or 2 do
      places[#places + 1] = index
    end
  end
  local index = pick(random, places)
  copy[index], copy.n = mutate.value(random, copy[index]), math.max(arguments.n, index)
  return copy
end

return mutate
