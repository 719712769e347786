-- Sliding puzzles whose tiles are written as numbers: in rows, in nested lists, or a board a line.
local level = require "gridpuzzle.input.level"
local lists = require "gridpuzzle.base.lists"
local parse = require "gridpuzzle.input.parse"
local shape = require "gridpuzzle.readers.numbers.shape"
local tiles = require "gridpuzzle.readers.numbers.tiles"

local FEWEST_IN_A_LIST = 6

---@param line string
---@return boolean
local function is_whole(line)
  if #line < FEWEST_IN_A_LIST or line:find "^%s*%a[%w_]* ?:" then return false end
  local rows, is_board = shape.as_marked(line)
  if is_board then return #table.concat(rows) >= FEWEST_IN_A_LIST end
  return tiles.are_spaced(line) and tiles.spans(tiles.words(line))[1] ~= nil
end

---Two numbers above more numbers may as well be the first row, which a comma keeps them.
---@type gridpuzzle.KeepSize
local function keep_size(of, height, width)
  local top = of.rows[1] or ""
  if #of.rows == 1 and #tiles.words(top) > 2 and not shape.as_marked(top)[2] then
    of.properties.size = height .. " " .. width
  elseif tiles.are_spaced(top) then
    table.insert(of.rows, 1, height .. "," .. width)
    of.line = of.line - 1
  else
    return false
  end
  return true
end

---Gives every level the lines at the top of the file, if they stand apart or above a list.
---@param levels gridpuzzle.Level[]
---@param is_list boolean
local function share_heading(levels, is_list)
  local first = levels[1]
  local stands_apart = levels[2] and not first.rows[1] and not first.message
  if not (stands_apart or is_list) then return end
  for key, line in pairs(first.lines or {}) do
    if stands_apart or line < first.line then
      level.give_default(levels, key, first.properties[key], line)
    end
  end
  if not stands_apart then return end
  table.remove(levels, 1)
  local comments = levels[1].comments --[[@as string[] ]]
  comments[#comments + 1] = first.name
  lists.append(comments, first.comments)
end

---A goal under the last board of a list, and under no other, may be meant for them all.
---@param levels gridpuzzle.Level[]
local function refuse_last_goal(levels)
  local last, above = levels[#levels], levels[#levels - 1]
  if not above or above.line ~= last.line - 1 or above.properties.goal then return end
  if not last.properties.goal or last.message then return end
  local cause = "the goal may be this board's or the whole list's; "
    .. "put it at the top of the file, or a blank line above this board"
  last.message = select(2, level.refuse(last, cause))
end

---Makes a title of the number before a board, and a comment of what comes after it.
---@param of gridpuzzle.Level
---@param span gridpuzzle.Span
local function keep_board(of, span)
  local words = tiles.words(of.rows[1])
  if span.first ~= 2 and span.last == #words then return end
  of.rows[1] = table.concat(words, " ", span.first, span.last)
  if span.first > 1 and of.name then
    table.insert(of.comments, words[1])
  elseif span.first > 1 then
    of.name = words[1]
  end
  if span.last < #words then table.insert(of.comments, table.concat(words, " ", span.last + 1)) end
end

---Finds the board on each line that has other numbers too. Where a line allows two readings, the
---lines that allow one show how the file is laid out.
---@param levels gridpuzzle.Level[]
local function find_boards(levels)
  local spans_of = {}
  local is_proved = {}
  for _, each in ipairs(levels) do
    local line = each.rows[1]
    if #each.rows == 1 and tiles.are_spaced(line) and not shape.as_marked(line)[2] then
      local height, width = level.stated_size(each)
      local spans = tiles.spans(tiles.words(line), height and height * width)
      if #spans == 1 then is_proved[spans[1].form] = true end
      spans_of[each] = spans
    end
  end
  for each, spans in pairs(spans_of) do
    local proved = lists.filter(spans, function(span) return is_proved[span.form] end)
    if #proved == 1 then keep_board(each, proved[1]) end
  end
end

---@type gridpuzzle.Reader
return {
  text = function(text)
    local is_list = parse.is_list(text, is_whole)
    local levels, cause =
      parse.text(text, { is_whole = is_list and is_whole or nil, keep_size = keep_size })
    if not levels then return nil, cause end
    share_heading(levels, is_list)
    find_boards(levels)
    if not is_list then return levels end
    refuse_last_goal(levels)
    for _, each in ipairs(levels) do
      -- No board of a list is a picture of one row.
      local line = #each.rows == 1 and each.rows[1]:match "^%w+$"
      if line then each.rows[1] = table.concat(tiles.words(line), " ") end
    end
    return levels
  end,

  picture = function(written)
    local rows, cause = shape.read(written)
    if not rows then return nil, cause end
    local is_plain = table.concat(rows, "\n") == table.concat(written.rows, "\n")
    if is_plain and not written.properties.goal then return nil end
    local goal, is_board = shape.as_marked(written.properties.goal or "")
    if is_board and goal[2] and #goal ~= #rows then
      return nil, ("the goal has %d rows, but the board has %d"):format(#goal, #rows)
    end
    return { rows = rows, properties = { goal = is_board and table.concat(goal) or nil } }
  end,
}
