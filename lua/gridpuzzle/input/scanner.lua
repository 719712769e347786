-- Scans a judge's input word by word: as with scanf, any spaces or line ends may part the words.
local core = require "gridpuzzle.core"
local decode = require "gridpuzzle.input.decode"
local refusal = require "gridpuzzle.input.refusal"

-- The core returns to Lua after this many items, so that Ctrl-C is heard.
local SLICE = 1 << 21
local MOST_LINES = 1 << 20

-- What a word may have been meant as, by its pattern.
local ADVICE = {
  { "^%d+[,;]", "part numbers with spaces, and write each in digits alone" },
  { "^[%[({\"']+%d", "leave out brackets and quotes" },
  { "^%d*%.%d+$", "write a whole number, with no point" },
  { "^%+%d+$", "leave out the sign" },
  { "^%d+[Oo][%dOo]*$", "write the digit 0, not the letter O" },
  { "^%d+\\n", 'write real line ends, not "\\n"' },
}

---@class gridpuzzle.Scanner
---@field text string
---@field at integer Where the next word begins.
local Scanner = {}
Scanner.__index = Scanner

---@param at integer
---@return string place "line 3, column 7"
function Scanner:place(at) return (refusal.place(self.text, at)) end

---@param at integer
---@return integer
function Scanner:line(at) return (select(2, refusal.place(self.text, at))) end

---@param at integer
---@param format string
---@param ... any
function Scanner:refuse(at, format, ...) refusal.raise("%s: %s", self:place(at), format:format(...)) end

---@param word string
---@return string?
local function advise(word)
  for _, advice in ipairs(ADVICE) do
    if word:find(advice[1]) then return advice[2] end
  end
end

---Refuses the next word, or the lack of one.
---@param what string
---@param hint? string
function Scanner:expected(what, hint)
  local at = self.at
  local found
  if self:is_done() then
    at = refusal.after_last(self.text, "%S", at)
    found = at == 1 and "but the input is empty" or "but the input ends"
  else
    local word = self.text:sub(at, at + 255):match "^[^ \t-\r]*"
    found = "found " .. require("gridpuzzle.base.text").quote(word)
    hint = advise(word) or hint
  end
  self:refuse(at, "expected %s, %s%s", what, found, hint and "; " .. hint or "")
end

---Explains a failure by a count that does not match its list, where the lines make that clear: the
---count has a line to itself, and so has each item.
---@param list { at: integer, count: integer, noun: string } `at` is where its count stands.
---@param item string The pattern of one item.
---@return string? hint
function Scanner:miscount(list, item)
  local text = self.text
  local line = "^%s*" .. item .. "[ \t]*%f[\n\0]()"
  local listed = 0
  local at = text:match("^%d+[ \t]*()%f[\n\0]", list.at)
  if not at or list.count > MOST_LINES then return nil end
  while text:find(line, at) and listed <= 2 * MOST_LINES do
    listed = listed + 1
    at = text:match(line, at)
  end
  local ends_cleanly = text:find("^%s*%d+[ \t]*%f[\n\0]", at) or text:find("^%s*$", at)
  if listed == list.count or not ends_cleanly then return nil end
  local wanted = require("gridpuzzle.base.text").count(list.count, list.noun)
  return ("line %d calls for %s, but the list has %d"):format(self:line(list.at), wanted, listed)
end

---@return boolean
function Scanner:is_done() return self.at > #self.text end

---@param what string
---@param low integer
---@param high integer
---@param hint? fun(): string?
---@return integer
function Scanner:number(what, low, high, hint)
  local value, after = core.scan_number(self.text, self.at)
  if not value or value < low or value > high then
    self:expected(("%s (%d to %d)"):format(what, low, high), hint and hint())
  end
  self.at = after
  return value --[[@as integer]]
end

---Refuses anything more but the end of a Markdown code block.
---@param last string What should have been the last thing.
---@param hint? fun(): string?
function Scanner:finish(last, hint)
  if self:is_done() or self.text:find("^```%s*$", self.at) then return end
  local advice = hint and hint() or "if that is the answer or a second input, remove it"
  self:expected("the end of the input after " .. last, advice)
end

local scanner = {}

---Reads up to `count` items with one of the core's scanners or packers, and stops before a bad one.
---@param read fun(source: any, at: integer, count: integer, ...): string, integer
---@param source string|table
---@param at integer
---@param count integer
---@param item_bytes integer
---@param ... any Passed on to `read`.
---@return string packed
---@return integer after
function scanner.bulk(read, source, at, count, item_bytes, ...)
  local parts = {}
  for done = 0, count - 1, SLICE do
    local wanted = math.min(count - done, SLICE)
    parts[#parts + 1], at = read(source, at, wanted, ...)
    if #parts[#parts] < wanted * item_bytes then break end
  end
  return core.concat(parts), at
end

---Parses a level that is either a judge's text or a table.
---@param caller string
---@param input any
---@param from_text fun(scan: gridpuzzle.Scanner): ...
---@param from_table fun(level: table): ...
---@return any ... What they return, or nil and a message.
function scanner.parse(caller, input, from_text, from_table)
  if type(input) ~= "string" then
    local options = require "gridpuzzle.base.options"
    options.argument(caller, "input", input, options.typed("string", "table"))
    return refusal.catch(from_table, input)
  end
  local text, message = decode(input)
  if not text then return nil, message end
  if not core.is_ascii(text) then text = require("gridpuzzle.input.pasted").plain_forms(text) end
  local function parse_from(at)
    local scan = setmetatable({ text = text, at = core.skip_spaces(text, at) }, Scanner)
    return refusal.catch(from_text, scan)
  end
  if text:find("^%d+%s+%d", core.skip_spaces(text, 1)) then return parse_from(1) end
  return require("gridpuzzle.input.pasted").below_heading(text, parse_from)
end

return scanner
