-- Reads a judge's input word by word: as with scanf, any spaces or line ends may part the words.
local core = require "gridpuzzle.core"
local decode = require "gridpuzzle.input.decode"
local next_word = require "gridpuzzle.input.next_word"
local refusal = require "gridpuzzle.input.refusal"

---@class gridpuzzle.Reader
---@field text string
---@field at integer Where the next word begins.
local Reader = {}
Reader.__index = Reader

---@param at integer
---@param format string
---@param ... any
function Reader:refuse(at, format, ...)
  refusal.raise("%s: %s", require "gridpuzzle.input.place"(self.text, at), format:format(...))
end

---@param at integer
---@return integer
function Reader:line(at) return (select(2, require "gridpuzzle.input.place"(self.text, at))) end

---Refuses the next word, or the lack of one.
---@param what string
---@param hint? string
function Reader:expected(what, hint) require "gridpuzzle.input.unexpected"(self, what, hint) end

---@return boolean
function Reader:is_done() return self.at > #self.text end

---@param what string
---@param low integer
---@param high integer
---@param hint? fun(): string?
---@return integer
function Reader:number(what, low, high, hint)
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
function Reader:finish(last, hint)
  if self:is_done() or self.text:find("^```%s*$", self.at) then return end
  local advice = hint and hint() or "if that is the answer or a second input, remove it"
  self:expected("the end of the input after " .. last, advice)
end

---Parses a judge's input with `grammar`, which is given a reader and then the further arguments.
---@param bytes string
---@param grammar fun(reader: gridpuzzle.Reader, ...): ...
---@param ... any
---@return any ... What `grammar` returns, or nil and a message.
return function(bytes, grammar, ...)
  local text, message = decode(bytes)
  if not text then return nil, message end
  if not core.is_plain(text) then text = require("gridpuzzle.input.pasted").narrow_forms(text) end
  local arguments = table.pack(...)
  local function parse_from(at)
    local reader = setmetatable({ text = text, at = next_word(text, at) }, Reader)
    return refusal.catch(grammar, reader, table.unpack(arguments, 1, arguments.n))
  end
  if text:find("^%d+%s+%d", next_word(text, 1)) then return parse_from(1) end
  return require("gridpuzzle.input.pasted").below_heading(text, parse_from)
end
