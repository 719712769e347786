-- Changes one level in the bytes of a pack. The result is read back, and is refused unless it holds
-- just the levels that were meant.
local json = require "gridpuzzle.base.json"
local lines = require "gridpuzzle.cli.play.lines"
local lists = require "gridpuzzle.base.lists"
local merged = require("gridpuzzle.base.options").merged
local pack = require "gridpuzzle.input.pack"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

---@class gridpuzzle.Edit
---@field action "replace"|"insert"|"delete"|"move"
---@field at integer Where the page has the level; for "insert", the one to follow, or 0.
---@field old gridpuzzle.Level That level as the page knows it; "insert" needs none.
---@field new gridpuzzle.Level For "replace" and "insert".
---@field by integer For "move".

---@class gridpuzzle.Edited
---@field bytes string
---@field at integer Where the level now is.
---@field is_copy? boolean The file no longer had the old level, so the new one was added.

---@alias gridpuzzle.LineSpan { first: integer, last: integer }

local edit = {}

local append = lists.append
local NOTE = "^%s*;"
local BLANK = { text = "" }

edit.FOREIGN = "it is in another format; `gridpuzzle merge` makes a pack of it"

---@param entry gridpuzzle.Under
---@return string
local function under_line(entry) return ("under: %d %d %s"):format(table.unpack(entry)) end

---A text that is equal for two levels just when the rules cannot tell them apart.
---@param level gridpuzzle.Level
---@return string
function edit.key(level)
  local under = lists.map(level.under, under_line)
  table.sort(under)
  return json.encode { level.name or "", level.rows, under, level.properties, not level.message }
end

---@param levels gridpuzzle.Level[]?
---@return string
local function keys_of(levels) return table.concat(lists.map(levels or {}, edit.key)) end

---The first of the lines that match, on end, just above this one.
---@param list gridpuzzle.Line[]
---@param at integer
---@param pattern string
---@return integer
local function run_above(list, at, pattern)
  while at > 1 and list[at - 1].text:find(pattern) do
    at = at - 1
  end
  return at
end

---@param list gridpuzzle.Line[]
---@param level gridpuzzle.Level
---@param previous? gridpuzzle.Level
---@return integer
local function first_line(list, level, previous)
  local top = run_above(list, level.line, ".")
  if previous and top <= previous.line then return run_above(list, level.line, NOTE) end
  if list[top].text:find(NOTE) then return top end
  -- A title may stand a blank line above its picture.
  local gap = run_above(list, top, "^$")
  local title = run_above(list, gap, NOTE)
  return title < gap and run_above(list, gap, ".") == title and title or top
end

---@param list gridpuzzle.Line[]
---@param levels gridpuzzle.Level[]
---@return gridpuzzle.LineSpan[]
local function spans_of(list, levels)
  local spans = {}
  local next_first = #list + 1
  for index = #levels, 1, -1 do
    local last = levels[index].line
    while last + 1 < next_first and list[last + 1].text ~= "" do
      last = last + 1
    end
    next_first = first_line(list, levels[index], levels[index - 1])
    spans[index] = { first = next_first, last = last }
  end
  return spans
end

---A level's lines, changed where `new` differs from `old`.
---@param list gridpuzzle.Line[]
---@param span gridpuzzle.LineSpan
---@param old gridpuzzle.Level
---@param new gridpuzzle.Level
---@return gridpuzzle.Line[]
local function rewritten(list, span, old, new)
  local indent = list[old.line].text:sub(1, old.column - 1)
  local result = {}
  local function add(text) result[#result + 1] = { text = indent .. text } end
  local function keep_or_add(line, is_same, text)
    if not is_same then return text and add(text) end
    result[#result + 1] = line
  end
  local function property(key) return new.properties[key] and key .. ": " .. new.properties[key] end

  local under = {}
  for _, entry in ipairs(new.under) do
    under[under_line(entry)] = true
  end
  local under_at = {}
  for _, entry in ipairs(old.under) do
    under_at[entry.line] = under_line(entry)
  end
  local title = new.name and "; " .. new.name or ";"
  local has_title = span.first < old.line and list[span.first].text:find(NOTE)
  if new.name ~= old.name and not has_title then add(title) end
  for number = span.first, span.last do
    local line = list[number]
    local key = line.text:lower():match "^%s*(%a[%w_]*) ?:"
    if number >= old.line and number < old.line + #old.rows then
      for index, row in ipairs(number == old.line and new.rows or {}) do
        keep_or_add(list[number + index - 1], row == old.rows[index], row)
      end
    elseif number == span.first and has_title then
      keep_or_add(line, new.name == old.name, title)
    elseif under_at[number] then
      keep_or_add(line, under[under_at[number]])
      under[under_at[number]] = nil
    elseif key then
      keep_or_add(line, new.properties[key] == old.properties[key], property(key))
    else
      local size = line.text:match "^%s*(%d+%s+%d+)$"
      local new_size = ("%d %d"):format(#new.rows, utf8.len(new.rows[1] or ""))
      keep_or_add(line, not size or size == new_size, new_size)
    end
  end
  for _, text in ipairs(sorted_keys(under)) do
    add(text)
  end
  for _, key in ipairs(sorted_keys(new.properties)) do
    if not old.properties[key] then add(property(key)) end
  end
  return result
end

---The fence of a code block has no text either, but is not blank.
---@param line gridpuzzle.Line
---@return boolean
local function is_blank(line) return (line.bytes or line.text):find "^%s*$" ~= nil end

---@param list gridpuzzle.Line[]
---@param spans gridpuzzle.LineSpan[]
---@param blocks gridpuzzle.Line[][] What takes the place of each span.
---@return gridpuzzle.Line[]
local function spliced(list, spans, blocks)
  local result = {}
  local from = 1
  for index, span in ipairs(spans) do
    table.move(list, from, span.first - 1, #result + 1, result)
    append(result, blocks[index])
    from = span.last + 1
    -- A level that is deleted takes one of the blank lines round it.
    if not blocks[index][1] and (not list[from] or is_blank(list[from])) then
      if not result[1] then
        from = from + 1
      elseif is_blank(result[#result]) then
        result[#result] = nil
      end
    end
  end
  return table.move(list, from, #list, #result + 1, result)
end

---@param levels gridpuzzle.Level[]
---@param change gridpuzzle.Edit
---@return integer?
local function find(levels, change)
  local key = edit.key(change.old)
  if levels[change.at] and edit.key(levels[change.at]) == key then return change.at end
  for index, level in ipairs(levels) do
    if edit.key(level) == key then return index end
  end
end

---@param levels gridpuzzle.Level[]
---@param blocks gridpuzzle.Line[][]
---@param after integer
---@param new gridpuzzle.Level
---@return integer? at
---@return string? cause
local function insert(levels, blocks, after, new)
  -- The comments that stand alone stay where they are in the file.
  local text, cause = pack.format { merged(new, { above = {}, below = {} }) }
  if not text then return nil, (assert(cause):gsub("^.-: ", "")) end
  local block = {}
  for line in text:gmatch "(.-)\n" do
    block[#block + 1] = { text = line }
  end
  after = math.min(after, #levels)
  if after == 0 then
    blocks[1] = append(append(block, { BLANK }), blocks[1])
  else
    append(append(blocks[after], { BLANK }), block)
  end
  table.insert(levels, after + 1, new)
  return after + 1
end

---Makes the change both to the levels and to the lines of each.
---@param change gridpuzzle.Edit
---@param levels gridpuzzle.Level[]
---@param blocks gridpuzzle.Line[][]
---@param rewrite fun(index: integer): gridpuzzle.Line[]
---@return integer? at
---@return string? cause
local function perform(change, levels, blocks, rewrite)
  if change.action == "insert" then return insert(levels, blocks, change.at, change.new) end
  local at = find(levels, change)
  if not at and change.action == "replace" then
    change.new.name = pack.name(change.new, change.at) .. " (painted)"
    return insert(levels, blocks, change.at, change.new)
  end
  if not at then return nil, "that level has just been changed in the file" end
  if levels[at].message then return nil, levels[at].message end
  if change.action == "replace" then
    blocks[at] = rewrite(at)
    levels[at] = change.new
    return at
  end
  if change.action == "delete" then
    if not levels[2] then return nil, "a pack needs one level at least" end
    blocks[at] = {}
    table.remove(levels, at)
    return math.min(at, #levels)
  end
  local to = math.max(1, math.min(at + change.by, #levels))
  table.insert(blocks, to, table.remove(blocks, at))
  table.insert(levels, to, table.remove(levels, at))
  return to
end

---@param bytes string
---@param change gridpuzzle.Edit
---@param read fun(bytes: string): gridpuzzle.Level[]?, string? As the rules read a file.
---@return gridpuzzle.Edited?
---@return string? cause
function edit.apply(bytes, change, read)
  local as_read, message = read(bytes)
  if not as_read then return nil, message end
  local levels = pack.parse(bytes)
  if not levels or keys_of(levels) ~= keys_of(as_read) then return nil, edit.FOREIGN end
  local list, join = lines.split(bytes)
  if not list then return nil, "its lines end in something other than CR or LF" end
  local spans = spans_of(list, levels)
  local blocks = {}
  for index, span in ipairs(spans) do
    blocks[index] = table.move(list, span.first, span.last, 1, {})
  end
  local function rewrite(index) return rewritten(list, spans[index], levels[index], change.new) end
  local at, cause = perform(change, levels, blocks, rewrite)
  if not at then return nil, cause end
  local changed, lack = join(spliced(list, spans, blocks))
  if not changed then return nil, lack end
  if keys_of(read(changed)) ~= keys_of(levels) then
    return nil, "it would not read back the same: look for a blank row, or a level with no title"
  end
  return { bytes = changed, at = at, is_copy = change.action == "replace" and #levels > #spans }
end

return edit
