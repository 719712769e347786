local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"

describe("files", function()
  local folder
  before_each(function() folder = command.scratch() end)
  after_each(function() folder.remove() end)

  local function listing() return select(2, command.shell("ls -A " .. folder.path)) end

  it("come back as written, whatever their size", function()
    for _, text in ipairs { "", "a\0b\r\n", ("x"):rep(4 << 20), ("xy"):rep(5 << 20) } do
      assert.is_true(file.read(folder.write("a", text)) == text)
    end
    assert.equal("a\n", listing())
  end)

  it("that cannot be read or written are named, with the cause", function()
    local path = folder.path
    assert.same({ nil, "cannot read " .. path .. ": it is a folder" }, { file.read(path) })
    assert.same({ nil, "cannot write " .. path .. ": it is a folder" }, { file.write(path, "") })
    local missing = path .. "/no/such"
    local cause = missing .. ": no such file or directory"
    assert.same({ nil, "cannot read " .. cause }, { file.read(missing) })
    assert.same({ nil, "cannot write " .. cause }, { file.write(missing, "") })
  end)

  it("that are too large are refused", function()
    local path = folder.path .. "/huge"
    local huge = assert(io.open(path, "w"))
    huge:seek("set", require("gridpuzzle.base.limits").input_bytes)
    huge:write("x"):close()
    assert.matches("huge: it is larger than %d+ MiB$", select(2, file.read(path)))
  end)

  it("keep their old text when a write fails", function()
    local path = folder.write("a", "old")
    local script = [[print(require("gridpuzzle.base.file").write(%q, ("x"):rep(9000)))]]
    local _, out = command.shell(
      "trap '' XFSZ; ulimit -f 1; LUA_PATH_5_4='lua/?.lua;;' lua5.4 -",
      script:format(path)
    )
    assert.matches("^nil\tcannot write .*/a: file too large", out)
    assert.equal("old", file.read(path))
    assert.equal("a\n", listing())
  end)

  it("that are devices are written in place", function()
    command.shell(("ln -s /dev/full %s/full"):format(folder.path))
    assert.matches("no space left on device$", select(2, file.write(folder.path .. "/full", "x")))
    assert.equal(0, (command.shell(("test -L %s/full"):format(folder.path))))
  end)
end)
