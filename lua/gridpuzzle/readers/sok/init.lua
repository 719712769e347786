-- Sokoban collections, by the community's SOK format and the habits of the files that people
-- publish. Here the boards are told from the text between them.
local limits = require "gridpuzzle.base.limits"
local notes = require "gridpuzzle.readers.sok.notes"
local parse = require "gridpuzzle.input.parse"
local sok_titles = require "gridpuzzle.readers.sok.titles"

local LETTERS = { p = "@", P = "+", b = "$", B = "*" }

---Whether a row begins and ends as the format demands: with a wall, or a box on a goal.
---@param line string
---@return boolean
local function is_walled(line)
  return line:find "^[%s_-]*[#*]" ~= nil and line:reverse():find "^[%s_-]*[#*]" ~= nil
end

---@param line string
---@return boolean
local function is_run_length(line)
  return line:find "^[%d#@+$*.%s_|()pPbB-]+$" ~= nil and (line:find "%d#" or line:find "#|") ~= nil
end

---A row with a slip in it is a row too, so that its board is reported and not cut in two.
---@param line string
---@return boolean
local function is_row(line)
  if line:find "^%s*[;:]" or line:find "%s%a%l%l" then return false end
  if is_walled(line) or is_run_length(line) then return true end
  return line:find "[#@$]" ~= nil and 4 * #line:gsub("[#@+$*.%s_-]", "") <= #line
end

---Rules and banners are drawn with a board's characters too, but have no pieces and no inside.
---@param rows string[]
---@return boolean
local function is_board(rows)
  local cells = table.concat(rows, "\n")
  if cells:find "[@$]" or cells:find "#|" then return true end
  return #rows >= 3 and cells:find "#" ~= nil and not cells:find "[^#*+.%s_|pPbB%d-]"
end

---Marks the lines from each `Comment:` to its `Comment-End:`, which may hold anything.
---@param lines string[]
---@return table<integer, true>
local function comment_blocks(lines)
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

---Finds the boards. Between two rows, a line with a wall is a row. A level of the pack that the
---rules take is a board however it looks, since derived rules have characters of their own,
---and need no wall round the edge.
---@param lines string[]
---@param is_comment table<integer, true>
---@param pack gridpuzzle.Level[]
---@param loads fun(level: gridpuzzle.Level): any
---@return { first: integer, last: integer }[]
local function find_boards(lines, is_comment, pack, loads)
  local in_picture, is_certain = {}, {}
  for number, line in ipairs(lines) do
    in_picture[number] = not is_comment[number] and is_row(line)
  end
  for number, line in ipairs(lines) do
    local is_inside = in_picture[number - 1] and in_picture[number + 1] and line:find "#"
    if is_inside and not (line:find "[;:]" or line:find "#%s*%d+$") then
      in_picture[number] = true
    end
  end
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
  local boards, first, last = {}, nil, 0
  for number = 1, #lines + 1 do
    if in_picture[number] then
      first, last = first or number, number
    elseif first and not (lines[number] or ""):find "^[+*.%s_-]+$" then
      if is_certain[first] or is_board(table.move(lines, first, last, 1, {})) then
        boards[#boards + 1] = { first = first, last = last }
      end
      first = nil
    end
  end
  return boards
end

---Whether the pack reader found just these boards, and took no note for part of one.
---@param pack gridpuzzle.Level[]
---@param boards { first: integer, last: integer }[]
---@param gaps gridpuzzle.SokGap[]
---@return boolean
local function is_pack(pack, boards, gaps)
  if #pack ~= #boards then return false end
  for index, board in ipairs(boards) do
    local each = pack[index]
    if each.line ~= board.first or #each.rows ~= board.last - board.first + 1 then return false end
    if each.message and notes.are_foreign(gaps[index + 1]) then return false end
  end
  return true
end

---@param text string
---@param loads fun(level: gridpuzzle.Level): any
---@return gridpuzzle.Level[]?
---@return string? message
local function read(text, loads)
  if text:find "^%s*<[?!%a][^\n]*>" and text:find "</%a" then
    return nil, "this is XML, as in an SLC file; export the collection as text (SOK or XSB)"
  end
  local pack, lines = parse.text(text), {}
  if not pack then return nil end
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    if #line > limits.line_bytes then return nil end
    lines[#lines + 1] = parse.trim_end(line)
  end
  local is_comment = comment_blocks(lines)
  local boards, is_collection = find_boards(lines, is_comment, pack, loads), false
  for _, board in ipairs(boards) do
    is_collection = is_collection
      or is_walled(lines[board.first])
      or is_run_length(lines[board.first])
  end
  if not is_collection then return nil end
  local gaps = notes.between(lines, is_comment, boards)
  local titles = sok_titles.find(gaps)
  if is_pack(pack, boards, gaps) and not sok_titles.differ(titles, pack) then return pack end
  local levels = {}
  for index, board in ipairs(boards) do
    local own =
      table.move(lines, board.first, board.last, 2, { "; " .. (titles[index].text or "") })
    levels[index] = notes.level(own, board.first - 1, gaps[index], gaps[index + 1], index == 1)
  end
  return levels
end

---@type gridpuzzle.Reader
return {
  text = read,

  picture = function(rows)
    local cells = table.concat(rows)
    if rows[1] and (is_run_length(rows[1]) or is_run_length(rows[#rows])) then
      return false, "these rows are run-length encoded; save the level with every cell written out"
    end
    if cells:find "[^#pPbB.%s_-]" or not cells:find "[pP]" then return nil end
    local changed = {}
    for index, row in ipairs(rows) do
      changed[index] = row:gsub("%a", LETTERS)
    end
    return changed
  end,
}
