-- A level from its rows, written with any spaces between them.
return function(text)
  local rows = {}
  for row in text:gmatch "%S+" do
    rows[#rows + 1] = row
  end
  return { rows = rows }
end
