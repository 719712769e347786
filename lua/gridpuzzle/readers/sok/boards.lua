-- Tells the boards of a Sokoban collection from the text between them. Whatever looks like a board
-- is one, so that a slip or another legend makes it invalid and never a note.

---@alias gridpuzzle.SokBoard { first: integer, last: integer }

local boards = {}

local NOT_A_CELL = "[^#@+$*.%s_pPbBW-]"
-- Words that few legends could spell, in Latin letters or another script.
local WORDS = { "%a[aeiuyEIUY]%a", "%u%l%l", "[\128-\191][\194-\244]" }

---Whether a row begins and ends as the format demands: with a wall, or a box on a goal.
---@param line string
---@return boolean
local function is_walled(line)
  -- Fewer letters than this, at the margin, are a title.
  local edge = (#line < 3 or line:find(NOT_A_CELL) and not line:find "#") and "[#*]" or "[#*BW]"
  return line:find("^[%s_-]*" .. edge) ~= nil and line:reverse():find("^[%s_-]*" .. edge) ~= nil
end

---@param line string
---@return boolean
function boards.is_run_length(line)
  return line:find "^[%d#@+$*.%s_|()pPbB-]+$" ~= nil
    and (line:find "%d[(#]" or line:find "#|") ~= nil
    and line:find "#" ~= nil
end

---@param line string
---@return boolean
local function is_row(line)
  if line:find "^%s*[;:]" or line:find "%s%a%l%l" and line:find(NOT_A_CELL) then return false end
  if is_walled(line) or boards.is_run_length(line) then return true end
  return line:find "[#@$]" ~= nil and 4 * #line:gsub("[#@+$*.%s_-]", "") <= #line
end

---Banners are drawn with a board's characters too, but have words in them, or nothing.
---@param rows string[]
---@return boolean
local function is_board(rows)
  local cells = table.concat(rows, "\n")
  if cells:find "[@$]" or cells:find "#|" then return true end
  if not cells:find(NOT_A_CELL) then
    return cells:find "[pP]" ~= nil or cells:find "[#W]" ~= nil and #rows >= 3
  end
  -- The walls are left out, since they may be letters.
  local inside =
    cells:gsub(utf8.charpattern, { [cells:match("%s*(" .. utf8.charpattern .. ")")] = "#" })
  for _, word in ipairs(WORDS) do
    if inside:find(word) then return false end
  end
  return #rows >= 3
end

---Marks the lines from each `Comment:` to its `Comment-End:`, which may hold anything.
---@param lines string[]
---@return table<integer, true>
function boards.comment_blocks(lines)
  local inside, opened = {}, nil
  for number, line in ipairs(lines) do
    local word = line:sub(1, 20):lower():match "^%s*comment([%a_ -]*):"
    if word == "" then opened = number end
    if opened and word and word:find "^.end$" then
      for within = opened, number do
        inside[within] = true
      end
      opened = nil
    end
  end
  return inside
end

---@param line string
---@return boolean
local function may_be_inside(line)
  if line:find "^%s*#.*[#@$]" then return true end
  return line:find "#" ~= nil and not (line:find "[;:]" or line:find "#%s*%d+$")
end

---Between two rows, lines with a wall are rows too, whatever slips they have.
---@param lines string[]
---@param in_picture table<integer, boolean>
local function mark_insides(lines, in_picture)
  local above
  for number, line in ipairs(lines) do
    if in_picture[number] then
      for inside = (above or number) + 1, number - 1 do
        in_picture[inside] = true
      end
      above = number
    elseif not may_be_inside(line) then
      above = nil
    end
  end
end

---The last row of a picture that begins here and has walls of another character, such as X.
---@param lines string[]
---@param first integer
---@return integer?
local function end_of_foreign(lines, first)
  local wall = lines[first]:match("^%s*(" .. utf8.charpattern .. ")")
  if not wall or wall:find "[;:#lurdLURD]" then return nil end
  wall = wall:gsub("%p", "%%%0")
  local function is_solid(line) return not line:gsub(wall, ""):find "%S" end
  if not is_solid(lines[first]) then return nil end
  local last = first
  while (lines[last + 1] or ""):find("^%s*" .. wall .. ".*" .. wall .. "$") do
    last = last + 1
  end
  local inside = table.concat(lines, "", first, last)
  if last > first + 1 and not is_solid(inside) then return last end
end

---A level of the pack that the rules take is a board however it looks, since derived rules have
---characters of their own, and need no wall round the edge.
---@param lines string[]
---@param is_comment table<integer, true>
---@param pack gridpuzzle.Level[]
---@param loads fun(level: gridpuzzle.Level): any
---@return gridpuzzle.SokBoard[]
---@return boolean is_collection Whether any of them has walls round it.
function boards.find(lines, is_comment, pack, loads)
  local in_picture = {}
  local is_certain = {}
  local has_walls = {}
  local foreign_end = 0
  for number, line in ipairs(lines) do
    if number > foreign_end then foreign_end = end_of_foreign(lines, number) or 0 end
    local is_foreign = number <= foreign_end
    in_picture[number] = not is_comment[number] and (is_foreign or is_row(line))
    has_walls[number] = is_foreign or is_walled(line) or boards.is_run_length(line)
  end
  mark_insides(lines, in_picture)
  for _, each in ipairs(pack) do
    local last, is_usual = each.line + #each.rows - 1, is_board(each.rows)
    for number = each.line, last do
      is_usual = is_usual and in_picture[number]
    end
    if not is_usual and each.rows[1] and not is_comment[each.line] and loads(each) then
      for number = each.line, last do
        in_picture[number], is_certain[number] = true, true
      end
    end
  end
  local found = {}
  local is_collection = false
  local first, last = nil, 0
  for number = 1, #lines + 1 do
    if in_picture[number] then
      first, last = first or number, number
    elseif first and not (lines[number] or ""):find "^[+*.%s_-]+$" then
      if is_certain[first] or is_board(table.move(lines, first, last, 1, {})) then
        found[#found + 1] = { first = first, last = last }
        is_collection = is_collection or has_walls[first]
      end
      first = nil
    end
  end
  return found, is_collection
end

return boards
