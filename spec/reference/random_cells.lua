-- Cells for random rule sets. Each is Lua source: for `enter`, for `leave`, or both.
local random = math.random

local random_cells = {}

local function pick(list) return list[random(#list)] end

-- No level has a ghost. It is an error to read a mark that no rule at all sets.
local function rule(body)
  local marking = 'if piece.kind == "ghost" then return { mark = { "used", "hot" } } end '
  return ("function(piece, flags, cell) %sreturn %s end"):format(
    body:find "cell%." and marking or "",
    body
  )
end

local SLASH = '{ turn = ({ R = "U", U = "R", L = "D", D = "L" })[piece.heading] }'
local BACKSLASH = '{ turn = ({ R = "D", D = "R", L = "U", U = "L" })[piece.heading] }'

local FIXED = {
  ["#"] = { enter = '"block"' },
  ["~"] = { enter = '"stop"' },
  ["*"] = { enter = '"lose"' },
  o = { enter = '"remove"' },
  O = { enter = rule 'piece.kind == "player" and "remove" or "lose"' },
  [":"] = { enter = rule 'piece.kind == "player" and "stop" or "remove"' },
  ["="] = { enter = rule 'piece.kind == "queen" and "pass" or "block"' },
  [">"] = { enter = rule 'piece.heading == "R" and "pass" or "block"' },
  ["^"] = { enter = rule 'piece.heading ~= "D" and "pass" or "block"' },
  ["/"] = { enter = rule(SLASH) },
  ["`"] = { enter = rule(BACKSLASH) },
  ["<"] = { enter = '{ turn = "L" }' },
  ["1"] = { enter = '"teleport"' },
  w = { enter = '{ teleport = "W" }' },
  W = { enter = '"pass"' },
  k = { enter = '{ set = "key" }' },
  K = { enter = rule 'flags.key and { clear = "key" } or { set = "key" }' },
  b = { enter = '{ "block", set = "key" }' },
  D = { enter = rule 'flags.key and "pass" or "block"' },
  d = { enter = rule 'flags.key and "block" or "pass"' },
  x = { enter = rule 'cell.used and "block" or "pass"', leave = '{ mark = "used" }' },
  B = { enter = rule 'cell.used and "pass" or { "block", mark = "used" }' },
  f = { enter = rule 'cell.used and "pass" or { "remove", mark = "used" }' },
  g = { enter = rule 'cell.used and "pass" or { mark = "used", add = { gems = 1 } }' },
  G = { enter = rule 'flags.gems > 0 and { add = { gems = -1 } } or "block"' },
  m = { enter = '{ mark = "used" }' },
  s = { leave = '"stop"' },
  l = { leave = rule 'piece.heading == "L" and "block" or "pass"' },
  r = { leave = '"remove"' },
  j = { leave = rule(SLASH) },
  ["2"] = { leave = rule 'piece.heading == "U" and "teleport" or "pass"' },
}

-- What must be on a board together, or not at all.
random_cells.SETS = { ["1"] = "11", ["2"] = "22", ["3"] = "33", w = "wwW" }

local CONDITIONS = {
  'piece.kind == "player"',
  'piece.kind == "queen"',
  'piece.heading == "L"',
  'piece.heading < "M"',
  'piece.heading ~= "U"',
  "flags.key",
  "flags.gems > 1",
  "cell.used",
  "cell.hot",
}
local ACTIONS = {
  '"pass"',
  '"pass"',
  '"pass"',
  '"pass"',
  '"block"',
  '"block"',
  '"stop"',
  '"stop"',
  '"remove"',
  '"lose"',
  '"refuse"',
  'turn = "R"',
  'turn = "D"',
}
local WRITES = {
  'set = "key"',
  'clear = "key"',
  'mark = "used"',
  'unmark = "used"',
  'mark = { "hot", "used" }',
  'set = "key", unmark = "hot"',
  "add = { gems = 1 }",
  "add = { gems = -2 }",
}

local function decision(depth, teleports)
  if depth > 0 and random(4) > 1 then
    local yes, no = decision(depth - 1, teleports), decision(depth - 1, teleports)
    return ("(%s and %s or %s)"):format(pick(CONDITIONS), yes, no)
  end
  local action = teleports and random(2) == 1 and '"teleport"' or pick(ACTIONS)
  return "{ " .. action .. (random(3) == 1 and ", " .. pick(WRITES) or "") .. " }"
end

-- The cell of a character; "?", "!" and "3" get rules that are made up on the spot.
function random_cells.of(char)
  return FIXED[char]
    or {
      enter = rule(decision(2, char == "3")),
      leave = random(3) == 1 and rule(decision(1, char == "3")) or nil,
    }
end

random_cells.ALL = "#~*oO:=>^/`<1wkKbDdxBfgGmslrj2??!!3"

random_cells.EDGES = {
  '"wall"',
  '"wall"',
  '"wall"',
  '"open"',
  '"wrap"',
  '"wrap"',
  '{ "refuse" }',
  '{ "block", add = { gems = 1 } }',
  rule 'piece.kind == "player" and { "remove", set = "key" } or "block"',
  rule 'flags.key and "lose" or piece.heading == "D" and "remove" or "block"',
}

return random_cells
