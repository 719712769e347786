---@meta
-- The core's scanners. Each returns what it read and where the next word begins, and stops before
-- the first word that does not fit.

---@class gridpuzzle.core
local core = {} -- luacheck: ignore 241

---Whether the text is ASCII with no NUL, Ctrl-Z or carriage return.
---@param text string
---@return boolean
function core.is_ascii(text) end

---@param text string
---@return string
function core.unify_line_ends(text) end

---As `table.concat` for the blocks of a long text, but it copies them once, not twice.
---@param parts string[] At most 65,536.
---@return string
function core.concat(parts) end

---How often each byte of `wanted` occurs.
---@param text string
---@param wanted string At most 20 bytes.
---@return integer ...
function core.count_bytes(text, wanted) end

---Where the next word begins. A pattern would take ten times as long.
---@param text string
---@param at integer
---@return integer
function core.skip_spaces(text, at) end

---@param text string
---@param at integer
---@return integer? value
---@return integer after
function core.scan_number(text, at) end

---Numbers from 0 to 255, a byte each.
---@param text string
---@param at integer
---@param count integer
---@return string bytes
---@return integer after
function core.scan_bytes(text, at, count) end

---Pairs of positive numbers, each packed as the native 64-bit integer `first << 16 | second`.
---@param text string
---@param at integer
---@param count integer
---@param first_max integer
---@param second integer|table<string, integer> Its maximum, or the number for each allowed letter.
---@return string pairs
---@return integer after
function core.scan_pairs(text, at, count, first_max, second) end

---Words of one width, joined.
---@param text string
---@param at integer
---@param count integer
---@param width integer
---@return string words
---@return integer after
function core.scan_words(text, at, count, width) end

---Each byte that occurs, once and in rising order.
---@param text string
---@return string
function core.distinct_bytes(text) end

---As `scan_bytes`, from a list of numbers.
---@param list table
---@param at integer
---@param count integer
---@return string bytes
---@return integer after
function core.pack_bytes(list, at, count) end

---As `scan_pairs`, from a list of lists of two.
---@param list table
---@param at integer
---@param count integer
---@param first_max integer
---@param second integer|table<string, integer>
---@return string pairs
---@return integer after
function core.pack_pairs(list, at, count, first_max, second) end
