-- Finds, in the source of a Java program, the name that its file needs and the class to run.

---Java source without its comments and literals, in which anything may stand.
---@param text string
---@return string
local function java_code(text)
  local closers = { ["/*"] = "*/", ["//"] = "\n", ['"""'] = '"""', ['"'] = '"', ["'"] = "'" }
  local parts, at = {}, 1
  -- What follows a backslash must not close a literal.
  text = text:gsub("\\[\\\"']", "")
  while true do
    local found = text:find("[/\"']", at)
    parts[#parts + 1] = text:sub(at, found and found - 1)
    if not found then return table.concat(parts, " ") end
    local opener = text:match('^"""', found)
      or text:match("^/[/*]", found)
      or text:sub(found, found)
    local _, last = text:find(closers[opener] or "", found + #opener, true)
    at = (last or #text) + 1
  end
end

local JAVA_TYPES = { class = true, enum = true, interface = true, record = true }

---Iterates over the types that some code declares at its own level.
---@param code string
---@return fun(): string?, string, boolean next_type Its name, its body, and whether it is public.
local function java_types(code)
  return coroutine.wrap(function()
    for header, body in (code .. "{}"):gmatch "([^{}]*)(%b{})" do
      local modifiers, word_before = {}, nil
      for word in header:reverse():match("^[^;]*"):reverse():gmatch "[%w_$.\128-\255]+" do
        if JAVA_TYPES[word_before] then coroutine.yield(word, body:sub(2, -2), modifiers.public) end
        modifiers[word], word_before = true, word
      end
    end
  end)
end

---The class that has `main`. A class's own comes before that of a class inside it.
---@param code string
---@return string?
local function java_main(code)
  local best
  for name, body, is_public in java_types(code) do
    local has_own = body:gsub("%b{}", ";"):find "%f[%w]void%s+main%s*%("
    if has_own and (is_public or name == "Main") then return name end
    local inner = not has_own and java_main(body)
    best = best or has_own and name or inner and name .. "$" .. inner
  end
  return best or nil
end

---A public class must lie in a file of its name.
---@param text string
---@return string stem
---@return string main
return function(text)
  local code, stem = java_code(text), "Main"
  for name, _, is_public in java_types(code) do
    if is_public then stem = name end
  end
  local package_name = code:match "^%s*package%s([^;]*);"
  return stem,
    (package_name and package_name:gsub("%s", "") .. "." or "") .. (java_main(code) or stem)
end
