local MOST_LINES = 1 << 20

---Explains a failure by a count that does not match its list, where lines make that plain: the
---count has a line to itself, and so has each item.
---@param reader gridpuzzle.Reader
---@param list { at: integer, count: integer, noun: string } `at` is where its count stands.
---@param item string The pattern of one item.
---@return string? hint
return function(reader, list, item)
  local text, line = reader.text, "^%s*" .. item .. "[ \t]*%f[\n\0]()"
  local listed, at = 0, text:match("^%d+[ \t]*()%f[\n\0]", list.at)
  if not at or list.count > MOST_LINES then return nil end
  while text:find(line, at) and listed <= 2 * MOST_LINES do
    listed, at = listed + 1, text:match(line, at)
  end
  local ends_cleanly = text:find("^%s*%d+[ \t]*%f[\n\0]", at) or text:find("^%s*$", at)
  if listed == list.count or not ends_cleanly then return nil end
  local format = "line %d calls for %d %s%s, but the list has %d"
  return format:format(
    reader:line(list.at),
    list.count,
    list.noun,
    list.count == 1 and "" or "s",
    listed
  )
end
