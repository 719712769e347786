-- The text between the boards of a Sokoban collection: what kind of note each line is, and which
-- level it belongs to.
local parse = require "gridpuzzle.input.parse"

---@class gridpuzzle.SokNote
---A `;` line is a remark. A quote is a subtitle, or lies between `Comment:` and `Comment-End:`.
---@field kind "blank"|"remark"|"property"|"moves"|"quote"|"words"
---@field text string
---@field key? string
---@field value? string
---@field line integer
---@field is_title? boolean

---The notes between two boards, or before the first, or after the last.
---@class gridpuzzle.SokGap
---@field [integer] gridpuzzle.SokNote
---@field touches_board boolean Its last note stands straight above the next board.
---@field split integer The notes before this one are the previous level's, and the rest the next's.

local notes = {}

local CREDITS = { "author", "collection", "copyright", "date", "email", "mail", "web" }

---Whether a note is a line such as "Author: me", which is never a title.
---@param note gridpuzzle.SokNote
---@return boolean
function notes.is_credit(note)
  for _, word in ipairs(CREDITS) do
    if note.key and note.key:find("%f[%a]" .. word) then return true end
  end
  return false
end

---@param text string
---@return string? key
---@return string value
local function split_property(text)
  local key, value = text:match "^(%a[%w_ -]*):%s*(.*)"
  if key and not key:find "%s%d" then return parse.trim_end(key):lower(), value end
  return nil, ""
end

---Whether a text is written as a saved game is: in LURD, perhaps with run lengths.
---@param text string
---@return boolean
function notes.are_moves(text)
  return text:find "^[lurdLURD%d%s()%[%]*]+$" ~= nil and text:find "%a" ~= nil
end

---@param line string
---@param is_comment? boolean
---@return table note Without its line.
local function note_of(line, is_comment)
  local text = line:match "^[%s;]*(.*)"
  local key, value = split_property(text)
  if is_comment then
    return { kind = "quote", text = key and key:find "^comment" and value or text }
  end
  if line == "" or text:find "^::" then return { kind = "blank", text = "" } end
  if line:find "^%s*;" then return { kind = "remark", text = text, key = key } end
  if key then return { kind = "property", text = text, key = key, value = value } end
  if notes.are_moves(text) then return { kind = "moves", text = text } end
  return { kind = text:find "^['\"]" and "quote" or "words", text = text }
end

---The notes about the next board are the last paragraph, unless that hangs from the board above.
---@param gap gridpuzzle.SokGap
---@param is_first boolean
---@return integer
local function split_of(gap, is_first)
  local last = #gap
  while last > 0 and gap[last].kind == "blank" do
    last = last - 1
  end
  local first, touches_next = last + 1, gap.touches_board
  while first > 1 and gap[first - 1].kind ~= "blank" do
    first = first - 1
  end
  if first > last or is_first then return first end
  for index = last, first, -1 do
    if gap[index].kind == "moves" then return index + 1 end
  end
  if first > 1 then
    local is_about_next = touches_next
      or gap[first].kind == "remark"
      or gap[first].kind == "words"
      or first == last and gap[first].kind == "quote"
    return is_about_next and first or #gap + 1
  end
  if last == 1 and gap[1].kind == "words" then return 1 end
  if not touches_next then return #gap + 1 end
  first = last + 1
  while first > 1 and gap[first - 1].kind == "remark" do
    first = first - 1
  end
  return first > last and gap[last].kind == "words" and last or first
end

---@param note gridpuzzle.SokNote
---@return boolean
local function names_solution(note)
  local name = note.text:match "^[^:]*"
  return (note.kind == "words" or note.kind == "property") and name:lower():find "solution" ~= nil
end

---Whether a line that could be moves is rather a title, as "Dull" and "D 2" are. A solution ends in
---a push, which is a capital.
---@param gap gridpuzzle.SokGap
---@param index integer
---@return boolean
local function is_word(gap, index)
  local text = gap[index].text
  local above = gap[index - 1]
  local stands_alone = not above or above.kind == "blank"
  local is_last = index == #gap and gap.touches_board
  local is_spelt = text:find "^%u%l+$" or text:find "%d$"
  return stands_alone and (is_last or is_spelt ~= nil) or is_last and text:find "^%u%l+$" ~= nil
end

---Makes one property of a line such as "Best solution:" and the moves that follow it.
---@param gap gridpuzzle.SokGap
---@param index integer
local function join_solution(gap, index)
  local note = gap[index]
  local own = note.text:match ":%s*([^:]*)$" or ""
  local parts = { notes.are_moves(own) and own or nil }
  local at = index + 1
  while not parts[1] and gap[at] and gap[at].kind == "blank" do
    at = at + 1
  end
  while gap[at] and gap[at].kind == "moves" do
    if (parts[1] or at > index + 1) and is_word(gap, at) then break end
    parts[#parts + 1] = gap[at].text
    gap[at].text = ""
    at = at + 1
  end
  if not parts[1] then return end
  local title = note.text:sub(1, notes.are_moves(own) and -#own - 1 or -1):match "^(.-)[%s:]*$"
  note.kind = "property"
  note.key = "solution"
  note.value = table.concat(parts)
  note.text = title .. ": " .. note.value
end

---"Part two: the yard" is a title where a title would stand, since no property has such a key.
---@param gap gridpuzzle.SokGap
---@param is_first boolean
local function find_title_with_colon(gap, is_first)
  local opener
  for index, note in ipairs(gap) do
    local above = gap[index - 1]
    local opens = above and above.kind == "blank" or not above and (is_first or #gap == 1)
    if opens and note.kind ~= "blank" then opener = note end
  end
  if
    opener
    and opener.kind == "property"
    and opener.key:find " "
    and not notes.is_credit(opener)
  then
    opener.kind = "words"
    opener.value = nil
  end
end

---Settles what the notes are that could be two things.
---@param gap gridpuzzle.SokGap
---@param has_above boolean
---@param has_below boolean
local function settle(gap, has_above, has_below)
  gap.touches_board = has_below and gap[1] ~= nil and gap[#gap].kind ~= "blank"
  for index, note in ipairs(gap) do
    if has_above and names_solution(note) then join_solution(gap, index) end
    local is_loose = note.kind == "moves" and note.text ~= ""
    if is_loose and (not has_above or is_word(gap, index)) then note.kind = "words" end
  end
  if has_below then find_title_with_colon(gap, not has_above) end
end

---@param lines string[]
---@param is_comment table<integer, true>
---@param boards gridpuzzle.SokBoard[]
---@return gridpuzzle.SokGap[] gaps One more than there are boards.
function notes.between(lines, is_comment, boards)
  local gaps = {}
  for index = 1, #boards + 1 do
    local gap, above, below = {}, boards[index - 1], boards[index]
    for number = above and above.last + 1 or 1, below and below.first - 1 or #lines do
      gap[#gap + 1] = note_of(lines[number], is_comment[number])
      gap[#gap].line = number
    end
    settle(gap, above ~= nil, below ~= nil)
    gap.split = below and split_of(gap, index == 1) or #gap + 1
    gaps[index] = gap
  end
  return gaps
end

---The saved games under a board, each on one line.
---@param gap gridpuzzle.SokGap
---@return string[]
function notes.games(gap)
  local games = {}
  for index = 1, gap.split - 1 do
    local note = gap[index]
    if note.kind == "moves" then
      if index == 1 or gap[index - 1].kind ~= "moves" then games[#games + 1] = "" end
      games[#games] = games[#games] .. note.text
    end
  end
  return games
end

---Whether there is anything here that a pack may not have under a picture.
---@param gap gridpuzzle.SokGap
---@return boolean
function notes.are_foreign(gap)
  local seen = {}
  for index = 1, gap.split - 1 do
    local kind, key = gap[index].kind, gap[index].key or ""
    if kind == "property" then
      if seen[key] or key:find "[ -]" or gap[index].value == "" then return true end
      seen[key] = key ~= "under"
    elseif kind ~= "remark" and kind ~= "blank" then
      return true
    end
  end
  return false
end

---Makes a level of a board and its notes, by writing them as a pack would. The first value of each
---property is kept, and all else becomes comments, so that no credit or solution is lost.
---@param lines string[] A title line and the board's rows.
---@param first_line integer Where these begin in the file.
---@param above gridpuzzle.SokGap
---@param below gridpuzzle.SokGap
---@param is_first boolean The first level also keeps the file's notes, as comments.
---@return gridpuzzle.Level
function notes.level(lines, first_line, above, below, is_first)
  local seen = {}
  ---@param note gridpuzzle.SokNote
  ---@param may_be_property boolean
  local function add(note, may_be_property)
    local is_property = may_be_property and note.kind == "property" and note.value ~= ""
    if is_property and not seen[note.key] and not note.key:find "[ -]" then
      seen[note.key] = note.key ~= "under" and note.line or nil
      lines[#lines + 1] = note.key .. ": " .. note.value
    else
      lines[#lines + 1] = note.is_title and ";" or "; " .. note.text
    end
  end
  for index = 1, below.split - 1 do
    add(below[index], true)
  end
  for index = is_first and 1 or above.split, #above do
    add(above[index], index >= above.split and above.touches_board)
  end
  local level = assert(parse.text(table.concat(lines, "\n"), { first_line = first_line }))[1]
  level.lines = level.lines and seen
  local comments = {}
  for _, comment in ipairs(level.comments) do
    comments[#comments + 1] = comment ~= "" and comment or nil
  end
  level.comments = comments
  return level
end

return notes
