-- Carries plain data between the server and a worker. Unlike JSON, it keeps a file's bytes.
local channel = {}

---@param value any
---@return string
local function literal(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local fields = {}
  for key, entry in pairs(value) do
    fields[#fields + 1] = ("[%q]=%s"):format(key, literal(entry))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

---@param pipe any
---@param message table
function channel.send(pipe, message) pipe:write(("s4"):pack("return " .. literal(message))) end

---@param pipe any
---@param on_message fun(message: table)
function channel.receive(pipe, on_message)
  local buffer = ""
  pipe:read_start(function(_, chunk)
    buffer = buffer .. (chunk or "")
    while #buffer >= 4 and #buffer >= 4 + ("I4"):unpack(buffer) do
      local text, after = ("s4"):unpack(buffer)
      buffer = buffer:sub(after)
      on_message(assert(load(text, "=message", "t", {}))())
    end
  end)
end

return channel
