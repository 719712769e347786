local command = require "spec.support.command"
local flags = require "gridpuzzle.cli.flags"
local gp = require "gridpuzzle"
local text = require "gridpuzzle.base.text"

-- Runs Lua code as the body of a command.
local function as_command(body, redirect)
  local script = [[
    dofile "spec/support/faults/paths.lua"
    local output = require "gridpuzzle.cli.output"
    require("gridpuzzle.cli.commands.answer").run = function() %s end
    os.exit(require("gridpuzzle.cli").main { "answer", "snake" })
  ]]
  local line = "lua5.4 -"
  return command.shell(redirect and redirect:format(line) or line, script:format(body))
end

describe("the command", function()
  it("runs from any folder, through a link", function()
    local folder <close> = command.scratch()
    local line = 'cd %s && ln -s "$GRIDPUZZLE" link && ./link --version'
    local status, out = command.shell(line:format(folder.path))
    assert.same({ 0, "gridpuzzle " .. gp.version .. "\n" }, { status, out })
  end)

  it("shows an example of each command in its help", function()
    local status, help = command.run { "--help" }
    assert.equal(0, status)
    assert.matches("\n   answer ", help)
    for name in help:match("Commands:(.-)\n\n"):gmatch "\n   (%l+)" do
      assert.matches("\n   gridpuzzle " .. name .. " ", help)
      assert.matches("Example:\n   gridpuzzle " .. name, select(2, command.run { name, "-h" }))
    end
  end)

  it("refuses bad usage and unreadable files with status 2", function()
    for _, case in ipairs {
      { "a command is required" },
      { "Did you mean 'answer'", "anser" },
      { "missing argument 'PROBLEM'", "answer" },
      { "unknown problem '1000'", "answer", "1000" },
      { "unknown option '--fast'", "answer", "snake", "--fast" },
      { "--max-memory: expected a size", "answer", "snake", "--max-memory", "much" },
      { "cannot read spec: it is a folder", "answer", "snake", "spec" },
      { "cannot read no\\x1B[2J: no such file", "answer", "snake", "no\27[2J" },
    } do
      local status, out, err = command.run { table.unpack(case, 2) }
      assert.same({ 2, "" }, { status, out })
      assert.matches(case[1], err, 1, true)
    end
  end)

  it("reports a full disk", function()
    local status, _, err = command.shell '"$GRIDPUZZLE" --help >/dev/full'
    assert.equal(2, status)
    assert.equal("gridpuzzle: cannot write to standard output: no space left on device\n", err)
  end)

  it("ends quietly at a closed pipe, even if SIGPIPE is ignored", function()
    local flood = 'while true do output.line "y" end'
    local _, out, err = as_command(flood, "trap '' PIPE; (%s; echo $? >&2) | head -1")
    assert.same({ "y\n", "141\n" }, { out, err })
  end)

  it("ends quietly with status 130 at Ctrl-C, even one caught and raised again", function()
    local result = {
      as_command [[
        local uv = require "luv"
        local function work() uv.kill(uv.os_getpid(), "sigint") while true do end end
        error("in a rule: " .. select(2, xpcall(work, debug.traceback)))
      ]],
    }
    assert.same({ 130, "", "" }, result)
  end)

  it("saves through a link, and to /dev/stdout in place", function()
    local folder <close> = command.scratch()
    local target, link = folder.write("target", "old"), folder.path .. "/link"
    command.shell(("ln -s %s %s"):format(target, link))
    local body = 'output.line "a" output.save(%q, "new") output.save("/dev/stdout", "b")'
    assert.same({ 0, "a\nb", "" }, { as_command(body:format(link)) })
    assert.equal("new", select(2, command.shell("cat " .. target)))
  end)

  it("lets no control code in a user's text reach standard output or error", function()
    local folder <close> = command.scratch()
    local nasty = "a\27]0;b\7\u{9B}c\127"
    local level = ("; %s\n; %s\nR.O\nB..\nnote: %s\n\n"):format(nasty, nasty, nasty)
    folder.write("pack", level .. level .. ("; %s\nR\27O\n"):format(nasty))
    folder.write("good", level .. level)
    folder.write("nasty", nasty)
    folder.write("game", "3 0 0")
    for _, line in ipairs {
      "solve --rules marbles --show pack",
      "solve --rules marbles --json pack",
      "analyze --rules marbles pack",
      "analyze --rules marbles --dot - good",
      "compare --rules marbles --with gadgets pack",
      "merge --rules marbles good",
      "merge --rules marbles good -o /dev/stdout",
      "html --rules marbles pack",
      'generate --rules marbles --size 5x5 --property "note=$(cat nasty)"',
      "answer snake nasty",
      "check snake game nasty",
      'tests snake "$(cat nasty)" --count 0',
      "stress snake -- sh -c 'cat nasty; cat nasty >&2'",
      'stress snake "$(cat nasty).c"',
    } do
      local _, out =
        command.shell(('cd %s && "$GRIDPUZZLE" %s 2>&1 | cat'):format(folder.path, line))
      assert.matches("]0;b", out, 1, true, line)
      assert.is_nil(out:find "[\7\27\127]" or out:find "\u{9B}", line)
    end
    command.shell(('cd %s && "$GRIDPUZZLE" merge --rules marbles good -o kept'):format(folder.path))
    assert.matches(nasty, select(2, command.shell(("cat %s/kept"):format(folder.path))), 1, true)
  end)

  it("writes a page to standard output with its users' text whole", function()
    local _, out = command.run({ "html", "--rules", "marbles", "-" }, "; a\127\u{9B}b\nR.O\nB..")
    assert.matches('"a\\u007f\\u009bb"', out, 1, true)
  end)

  it("reads sizes", function()
    assert.same({ 64 << 20, 3 << 29, 100 }, {
      flags.bytes "64M",
      flags.bytes "1.5gib",
      flags.bytes "100",
    })
    assert.is_nil(flags.bytes "-1M")
  end)

  it(
    "spells out control codes and stray bytes in a user's text",
    function()
      assert.equal(
        "구슬\t\\x1B\\x0D \\xFF \\xC2\\x9B\n",
        text.printable "구슬\t\27\r \255 \u{9B}\n"
      )
    end
  )
end)
