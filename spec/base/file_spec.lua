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
      -- A build for coverage must not write its counters, which the limit would cut short.
      "trap '' XFSZ; ulimit -f 1; GCOV_PREFIX=/dev/null lua5.4 -",
      ("package.path, package.cpath = %q, %q\n"):format(package.path, package.cpath)
        .. script:format(path)
    )
    assert.matches("^nil\tcannot write .*/a: file too large", out)
    assert.equal("old", file.read(path))
    assert.equal("a\n", listing())
  end)

  it("keep their mode, and a new one takes the umask's", function()
    local path = folder.write("a", "old")
    command.shell(("cd %s && chmod 751 a && touch usual"):format(folder.path))
    assert(file.write(path, "new"))
    assert(file.write(folder.path .. "/b", "new"))
    local _, modes = command.shell(("cd %s && stat -c %%a a b usual"):format(folder.path))
    assert.matches("^751\n(%d+)\n%1\n$", modes)
  end)

  it("are written through links, even to a file that is not there yet", function()
    local links = "cd %s && mkdir in && ln -s ../a in/one && ln -s in/one two && ln -s loop loop"
    command.shell(links:format(folder.path))
    for _, text in ipairs { "created", "replaced" } do
      assert(file.write(folder.path .. "/two", text))
      assert.equal(text, file.read(folder.path .. "/a"))
    end
    assert.equal(0, (command.shell(("cd %s && test -L two -a -L in/one"):format(folder.path))))
    assert.matches("loop: too many levels", select(2, file.write(folder.path .. "/loop", "")))
  end)

  it("may have the longest name that there is", function()
    local path = folder.write(("n"):rep(255), "old")
    assert(file.write(path, "new"))
    assert.equal("new", file.read(path))
  end)

  it("that are devices are written in place", function()
    command.shell(("ln -s /dev/full %s/full"):format(folder.path))
    assert.matches("no space left on device$", select(2, file.write(folder.path .. "/full", "x")))
    assert.equal(0, (command.shell(("test -L %s/full"):format(folder.path))))
  end)
end)
