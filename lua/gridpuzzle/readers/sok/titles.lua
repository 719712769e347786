-- Which of the notes in a Sokoban collection are its levels' titles.
local notes = require "gridpuzzle.readers.sok.notes"

---@class gridpuzzle.SokTitle
---@field text? string
---@field is_foreign? boolean It stands where the pack reader does not look for a title.

local sok_titles = {}

---@param gap gridpuzzle.SokGap
---@param first integer
---@param last integer
---@return gridpuzzle.SokNote?
local function title_property(gap, first, last)
  for index = first, last do
    if gap[index].key == "title" and gap[index].value then return gap[index] end
  end
end

---The title line above a board: the first `;` line, as in a pack, or else a line of words that has
---only a subtitle under it, or properties that lead straight to the board.
---@param gap gridpuzzle.SokGap
---@return gridpuzzle.SokNote?
local function title_line(gap)
  local first = gap[gap.split]
  local is_title = first and (first.kind == "words" or first.kind == "quote")
  for index = gap.split, #gap do
    local kind = gap[index].kind
    if kind == "remark" then return gap[index] end
    local may_follow = kind == "blank"
      or kind == "quote"
      or kind == "property" and gap.touches_board
    is_title = is_title and (index == gap.split or may_follow)
  end
  return is_title and first or nil
end

---Whether two lines differ only in their numbers, as "Level 1" and "Level 2" do. A line that gives
---a picture's size is no such title.
---@param note? gridpuzzle.SokNote
---@param other? gridpuzzle.SokNote
---@return boolean
local function numbered_alike(note, other)
  if not (note and other) then return false end
  local shape, numbers = note.text:gsub("%d+", "0")
  return numbers > 0 and shape ~= "0 0" and shape == other.text:gsub("%d+", "0")
end

---The `;` lines above a board that say something.
---@param gap gridpuzzle.SokGap
---@return gridpuzzle.SokNote[]
local function remarks_in(gap)
  local remarks = {}
  for index = gap.split, #gap do
    local note = gap[index]
    if note.kind == "remark" and note.text:find "[^%s=*_-]" then remarks[#remarks + 1] = note end
  end
  return remarks
end

---Whether the `;` lines straight above the first board begin with the file's heading. Otherwise
---they are a title and its comments, as in a pack.
---@param gap gridpuzzle.SokGap
---@return boolean
local function has_heading(gap)
  local has_credit = false
  for index = gap.split, #gap do
    has_credit = has_credit or notes.is_credit(gap[index])
  end
  return has_credit and (notes.is_credit(gap[gap.split]) or gap[#gap - 1].text == "")
end

---A file's heading may run straight into its first title, which is then the last of its lines.
---@param gap gridpuzzle.SokGap
---@param below gridpuzzle.SokGap
---@return gridpuzzle.SokNote?
local function first_title_line(gap, below)
  local usual = title_line(gap)
  local second = title_line(below)
  for index = #gap, gap.split, -1 do
    if numbered_alike(gap[index], second) then return gap[index] end
  end
  local remarks = remarks_in(gap)
  local last = remarks[#remarks]
  if not last then return usual end
  local is_heading = not gap.touches_board and not remarks_in(below)[2]
  if not (is_heading or gap.touches_board and has_heading(gap)) then return usual end
  if not notes.is_credit(last) then return last end
  return not notes.is_credit(remarks[1]) and remarks[1] or nil
end

---The titles of a file that has them under its boards: straight under each, with none above; or
---else numbered alike, down to the last board.
---@param gaps gridpuzzle.SokGap[]
---@return gridpuzzle.SokNote[]?
local function titles_below(gaps)
  local heading, titles = title_line(gaps[1]), {}
  if heading and (#gaps == 2 or gaps[1].touches_board) then return nil end
  for index = 2, #gaps do
    local gap, at = gaps[index], 1
    while gap[at] and gap[at].kind == "blank" do
      at = at + 1
    end
    local under, above = gap[at], title_line(gap)
    if not under or under.kind ~= "remark" and under.kind ~= "words" then return nil end
    if above and above ~= under then return nil end
    titles[index - 1] = under
    local is_numbered = #gaps > 2 and numbered_alike(under, titles[1])
    if at > 1 and (not is_numbered or numbered_alike(under, heading)) then return nil end
  end
  return titles
end

---Whether each board has its `Title:` somewhere above it, and not below as the format has it.
---@param gaps gridpuzzle.SokGap[]
---@return boolean
local function are_properties_above(gaps)
  for index, gap in ipairs(gaps) do
    if (title_property(gap, 1, #gap) == nil) ~= (index == #gaps) then return false end
  end
  return true
end

---Finds each board's title. A `;` line straight above the board comes first, as in a pack; then a
---`Title:` property; and then a title line.
---@param gaps gridpuzzle.SokGap[]
---@return gridpuzzle.SokTitle[]
function sok_titles.find(gaps)
  local titles, under, is_above = {}, titles_below(gaps), are_properties_above(gaps)
  for index = 1, #gaps - 1 do
    local above, below = gaps[index], gaps[index + 1]
    local usual = title_line(above)
    local line = usual
    if under then
      line, below.split = under[index], #below + 1
    elseif index == 1 then
      line = first_title_line(above, below)
    end
    local property = is_above and title_property(above, 1, #above)
      or title_property(below, 1, below.split - 1)
      or index > 1 and title_property(above, above.split, #above)
    local is_own = not under and line and line.kind == "remark" and above.touches_board
    local title = not is_own and property or line
    if title then title.is_title = true end
    titles[index] = { text = title and (title.value or title.text), is_foreign = title ~= usual }
  end
  return titles
end

---Whether any of these titles is one that the pack reader missed.
---@param titles gridpuzzle.SokTitle[]
---@param pack gridpuzzle.Level[]
---@return boolean
function sok_titles.differ(titles, pack)
  for index, title in ipairs(titles) do
    if title.is_foreign and title.text ~= pack[index].name then return true end
  end
  return false
end

return sok_titles
