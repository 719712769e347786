local command = require "spec.support.command"
local inputs = require "spec.support.inputs"
local uv = require "luv"

describe("answer", function()
  it("prints each problem's output and nothing else", function()
    for _, case in ipairs {
      { "3190", inputs.snake, "4\n" },
      { "snake", inputs.snake, "4\n" },
      { "marbles", inputs.two_tilts, "1\n" },
      { "13459", inputs.eleven_tilts, "0\n" },
      { "13460", inputs.two_tilts, "2\n" },
      { "13460", inputs.eleven_tilts, "-1\n" },
      { "15644", inputs.two_tilts, "2\nRD\n" },
      { "15644", inputs.hopeless, "-1\n" },
      { "15653", inputs.eleven_tilts, "11\n" },
      { "15653", inputs.hopeless, "-1\n" },
      { "5213", inputs.tiles, "4\n1 2 5 8\n" },
      { "tiles", "2 1 2 2 3 4 4", "2\n1 2\n" },
    } do
      assert.same({ 0, case[3], "" }, { command.run({ "answer", case[1] }, case[2]) })
    end
  end)

  it("prints a path of over a thousand tiles whole", function()
    local size = 700
    local _, out =
      command.run({ "answer", "tiles" }, size .. ("\n1 1"):rep(size * size - size // 2))
    local count, path = out:match "^(%d+)\n(1 [%d ]+ 489650)\n$"
    assert.equal(tonumber(count), select(2, path:gsub("%d+", "")))
    assert.is_nil(path:find "  ")
  end)

  it("reads a file, or standard input for -", function()
    local folder <close> = command.scratch()
    local path = folder.write("a b.txt", inputs.snake)
    assert.same({ 0, "4\n", "" }, { command.run { "answer", "snake", path } })
    assert.same({ 0, "4\n", "" }, { command.run({ "answer", "snake", "-" }, inputs.snake) })
  end)

  it("refuses bad input by file and line, with status 2", function()
    local status, out, err = command.run({ "answer", "snake" }, "3\n1\n4 4\n0\n")
    assert.same({ 2, "" }, { status, out })
    assert.matches("^gridpuzzle: standard input: line 3", err)
  end)

  it("exits with 3 at a limit other than the judge's", function()
    for _, case in ipairs {
      { "13460", inputs.eleven_tilts, "--max-moves", "9" },
      { "15653", inputs.eleven_tilts, "--max-moves", "10" },
      { "13459", inputs.eleven_tilts, "--max-states", "2" },
      { "snake", inputs.snake, "--max-moves", "2" },
      { "tiles", inputs.tiles, "--max-memory", "1" },
      { "tiles", inputs.tiles, "--max-seconds", "0" },
    } do
      local status, out, err = command.run({ "answer", case[1], case[3], case[4] }, case[2])
      assert.same({ 3, "" }, { status, out })
      assert.matches("raise " .. case[3], err, 1, true)
    end
    local lifted =
      { command.run({ "answer", "13460", "--max-moves", "none" }, inputs.eleven_tilts) }
    assert.same({ 0, "-1\n", "" }, lifted)
  end)

  it("exits with 130 at Ctrl-C while it waits for input", function()
    local stdin, ending = uv.new_pipe(), nil
    local options = { args = { "answer", "snake" }, stdio = { stdin } }
    local child = uv.spawn(command.path, options, function(...) ending = { ... } end)
    -- More than a pipe holds, so the write ends only once the command is reading.
    stdin:write((" "):rep(1 << 20), function()
      uv.sleep(200)
      child:kill "sigint"
    end)
    uv.run()
    child:close()
    stdin:close()
    uv.run()
    assert.same({ 130, 0 }, ending)
  end)
end)
