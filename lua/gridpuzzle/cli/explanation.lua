-- Prints the explanation of a move.
local clip = require("gridpuzzle.judge.diagnostics").clip
local output = require "gridpuzzle.cli.output"

local explanation = {}

local MOST_COLUMNS = 100
local LAST_IDLE = 4 -- are shown of a long stretch that changed nothing
local EACH_END = 20 -- are shown of a step that has very many entries
local TEXT_COLUMNS = 72
local STYLES = { write = "cyan", print = "yellow", refusal = "red", error = "red", step = "bold" }
local LABELS = { print = "print: ", refusal = "refused: ", error = "error: " }
local TITLES = { refused = "When it was refused:", error = "At the error:" }
local VERDICTS = {
  refused = "The move is refused: ",
  unknown = "The move cannot be made: ",
  error = "A rule fails: ",
}

---@param entry gridpuzzle.Entry
---@param indent string
local function print_entry(entry, indent)
  local text = indent .. (LABELS[entry.kind] or "") .. entry.text:gsub("\n", "\n  " .. indent)
  if entry.result then text = text .. " -> " .. entry.result end
  local style = not entry.folded and STYLES[entry.kind]
  local width = utf8.len(text:match "[^\n]*$") or #text
  if style then
    output.styled(style, text)
  else
    output.write(text)
  end
  if entry.place then
    local gap = (" "):rep(math.max(TEXT_COLUMNS - width, 2))
    output.styled("dim", gap .. entry.place:match "[^/]*$")
  end
  output.line()
end

---How many entries in a row changed nothing.
---@param entries gridpuzzle.Entry[]
---@param first integer
---@return integer
local function idle_from(entries, first)
  local last = first
  while entries[last] and (entries[last].folded or entries[last].kind == "question") do
    last = last + 1
  end
  return last - first
end

---The entries, with a note in place of the middle of whatever is too long to read.
---@param entries gridpuzzle.Entry[]
---@return gridpuzzle.Entry[]
local function shortened(entries)
  local kept = {}
  local index = 1
  while entries[index] do
    kept[#kept + 1] = entries[index]
    local skipped = idle_from(entries, index) - 1 - LAST_IDLE
    if skipped > 1 then
      kept[#kept + 1] = { text = ("... %d more that changed nothing"):format(skipped) }
      index = index + skipped
    end
    index = index + 1
  end
  if #kept <= 3 * EACH_END then return kept end
  local ends = table.move(kept, 1, EACH_END, 1, {})
  ends[#ends + 1] = { text = "... more, which --all shows" }
  return table.move(kept, #kept - EACH_END + 1, #kept, #ends + 1, ends)
end

---@param entries gridpuzzle.Entry[]
---@param indent string
---@param shows_all boolean
local function print_entries(entries, indent, shows_all)
  for _, entry in ipairs(shows_all and entries or shortened(entries)) do
    print_entry(entry, indent)
    if entry.entries and (shows_all or not entry.folded) then
      print_entries(entry.entries, indent .. "  ", shows_all)
    end
  end
end

---Prints a list of entries under a title, unless it is empty.
---@param title string
---@param entries gridpuzzle.Entry[]
---@param shows_all boolean
function explanation.entries(title, entries, shows_all)
  if entries[1] then output.line("\n" .. title) end
  print_entries(entries, "  ", shows_all)
end

---Prints a line for each variable that is not as it was.
---@param variables gridpuzzle.ShownVariable[]
---@param earlier gridpuzzle.ShownVariable[]
---@param indent string
function explanation.variables(variables, earlier, indent)
  local old = {}
  for _, variable in ipairs(earlier) do
    old[variable.name] = variable.value
  end
  for _, variable in ipairs(variables) do
    if variable.value ~= old[variable.name] then
      output.line(clip(("%s%s = %s"):format(indent, variable.name, variable.value), MOST_COLUMNS))
    end
    old[variable.name] = nil
  end
  for _, variable in ipairs(earlier) do
    if old[variable.name] then output.line(("%s%s = nil"):format(indent, variable.name)) end
  end
end

---@param title string
---@param board gridpuzzle.ShownBoard
---@param earlier gridpuzzle.ShownVariable[]
local function print_board(title, board, earlier)
  output.line("\n" .. title .. "\n  " .. board.picture:gsub("\n", "\n  "))
  for _, entry in ipairs(board.under or {}) do
    output.line(("  under: %d %d %s"):format(table.unpack(entry)))
  end
  explanation.variables(board.variables, earlier, "  ")
end

---@param told gridpuzzle.Explanation
---@param shows_all boolean
function explanation.print(told, shows_all)
  print_board(told.move and "Before:" or "The start:", told.before, {})
  explanation.entries("The move:", told.trace, shows_all)
  if told.after then
    print_board(told.win and "After:" or TITLES[told.status], told.after, told.before.variables)
  end
  if told.win then explanation.entries("The test for a win:", told.win.trace, shows_all) end
  output.line()
  if not told.reason then
    return output.line(told.win.won and "This is a win." or "This is no win.")
  end
  output.line(VERDICTS[told.status] .. told.reason)
  if told.offered then
    output.line(
      "The rules offer: " .. (told.offered[1] and table.concat(told.offered, " ") or "none")
    )
  end
  if told.source then output.line(("  %s: %s"):format(told.place, told.source)) end
end

return explanation
