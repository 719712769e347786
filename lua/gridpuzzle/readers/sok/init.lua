-- Sokoban collections, by the community's SOK format and the habits of the files that people
-- publish.
local limits = require "gridpuzzle.base.limits"
local matches = require("gridpuzzle.base.text").matches
local notes = require "gridpuzzle.readers.sok.notes"
local parse = require "gridpuzzle.input.parse"
local sok_boards = require "gridpuzzle.readers.sok.boards"
local sok_titles = require "gridpuzzle.readers.sok.titles"

local LETTERS = { p = "@", P = "+", b = "$", B = "*" }
local DEEPEST_GROUP = 16

---Whether the pack reader found just these boards, and took no note for part of one.
---@param pack gridpuzzle.Level[]
---@param boards gridpuzzle.SokBoard[]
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

---Writes out the format's run lengths, in which `3#` is `###` and `2(lr)` is `lrlr`.
---@param text string
---@return string? text Nil if it is malformed, or too long.
local function written_out(text)
  local room = limits.line_bytes
  local function repeated(count, part)
    local times = tonumber(count) or 1
    room = room - times * (#part + 1.0)
    if room >= 0 then return part:rep(times) end
  end
  text = text:gsub("(%d+)([^%d()])", repeated)
  for _ = 1, DEEPEST_GROUP do
    text = text:gsub("(%d*)%(([^%d()]*)%)", repeated)
  end
  if not text:find "[%d()]" then return text end
end

---Saved moves as plain ones. A `*` among them marks where play had stopped.
---@param moves? string
---@return string?
local function plain_moves(moves)
  if moves and notes.are_moves(moves) then return written_out((moves:gsub("[%s*]", ""))) end
end

---Moves that no word calls a solution may be an unfinished game, so they are one only if they win.
---@param of gridpuzzle.Level
---@param games string[]
---@param rules gridpuzzle.ReaderRules
---@return string?
local function first_win(of, games, rules)
  local puzzle = games[1] and rules.loads(of)
  if not puzzle then return nil end
  for _, game in ipairs(games) do
    for step in puzzle:replay(plain_moves(game) or "") do
      if step.result and step.result.status == "solved" then return game end
    end
  end
end

---@param text string
---@param rules gridpuzzle.ReaderRules
---@return gridpuzzle.Level[]?
---@return string? message
local function read(text, rules)
  if text:find "^%s*<[?!%a][^\n]*>" and text:find "</%a" then
    return nil, "this is XML, as in an SLC file; export the collection as text (SOK or XSB)"
  end
  local pack, lines = parse.text(text), {}
  if not pack then return nil end
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    if #line > limits.line_bytes then return nil end
    lines[#lines + 1] = parse.trim_end(line)
  end
  local is_comment = sok_boards.comment_blocks(lines)
  local boards, is_collection = sok_boards.find(lines, is_comment, pack, rules.loads)
  if not is_collection then return nil end
  local gaps = notes.between(lines, is_comment, boards)
  local titles = sok_titles.find(gaps)
  if is_pack(pack, boards, gaps) and not sok_titles.differ(titles, pack) then return pack end
  local levels = {}
  for index, board in ipairs(boards) do
    local own =
      table.move(lines, board.first, board.last, 2, { "; " .. (titles[index].text or "") })
    local each = notes.level(own, board.first - 1, gaps[index], gaps[index + 1], index == 1)
    each.properties.solution = each.properties.solution
      or first_win(each, notes.games(gaps[index + 1]), rules)
    levels[index] = each
  end
  return levels
end

---@param written gridpuzzle.Level
---@param rules gridpuzzle.ReaderRules
---@return string[]? rows
---@return string? cause
local function rows_of(written, rules)
  local rows = written.rows
  -- A digit further in is rather a slip, or from another legend.
  local is_encoded = sok_boards.is_run_length(rows[1]) or sok_boards.is_run_length(rows[#rows])
  if not is_encoded or rules.loads(written) then return rows end
  local text = written_out(table.concat(rows, "\n"))
  if not text then return nil, "these run lengths are malformed, or too long" end
  return matches(text, "[^|\n]+")
end

---What the letters of a picture stand for.
---@param cells string
---@param own table<string, any> The rules' own floors and walls.
---@return table<string, string>? letters
---@return string? cause
local function letters_in(cells, own)
  local letters = {}
  if cells:find "^%s*WWW" and not cells:find "#" and not own.W then letters.W = "#" end
  if cells:find "[@+$*]" then return letters end
  -- Many a home-made legend has P for the player and B for a box.
  if cells:find "B" and cells:find "%." and not cells:find "b" then
    return nil,
      "B may be a box, or a box on a goal; write $ or * for those, and @ or + for the player"
  end
  for letter, meaning in pairs(LETTERS) do
    letters[letter] = not own[letter] and meaning or nil
  end
  return letters
end

---@type gridpuzzle.Reader
return {
  text = read,

  picture = function(written, rules)
    local rows, cause = rows_of(written, rules)
    if not rows then return nil, cause end
    local letters
    letters, cause = letters_in(table.concat(rows), rules.cells)
    if not letters and not rules.loads(written) then return nil, cause end
    local changed = {}
    for index, row in ipairs(rows) do
      changed[index] = row:gsub("%a", letters or {})
    end
    local saved = written.properties.solution or ""
    local solution = saved:find "[%d(*]" and plain_moves(saved)
    if solution or table.concat(changed) ~= table.concat(written.rows) then
      return { rows = changed, properties = { solution = solution } }
    end
  end,
}
