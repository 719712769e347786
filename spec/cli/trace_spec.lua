local command = require "spec.support.command"
local inputs = require "spec.support.inputs"

describe("trace", function()
  local function trace(input, ...)
    local status, out, err = command.run({ "trace", ... }, input)
    assert.same({ 0, "" }, { status, err })
    return out
  end
  local function assert_has(out, ...)
    local from = 1
    for _, part in ipairs { ... } do
      assert.matches(part, out, from, true)
      from = select(2, out:find(part, from, true))
    end
  end

  it(
    "draws each second of the snake",
    function()
      assert_has(
        trace(inputs.snake, "snake"),
        "heading right.\n  123\n1 >*.\n2 ...\n3 ...\n",
        "Second 1: it moves to (1,2) and eats an apple (length 2), ",
        "then turns right to head down.\n  123\n1 ov.\n2 ...\n",
        "Second 2: it moves to (2,2).\n  123\n1 .o.\n2 .v.\n3 ...\n",
        "Second 4: it moves down, into the wall. The game ends.\n",
        "The judge's output:\n4\n"
      )
    end
  )

  it(
    "draws each tilt of a solution",
    function()
      assert_has(
        trace(inputs.two_tilts, "15644"),
        "The start.\n  123456\n1 ######\n2 #R...#\n",
        "Tilt 1, right: red is on (2,5), blue is on (4,3).\n",
        "2 #...R#\n3 ####.#\n4 #.B#O#\n",
        "Tilt 2, down: red drops",
        "Won in 2 tilts, the fewest possible.\n",
        "The judge's output:\n2\nRD\n"
      )
    end
  )

  it("says why a board is impossible", function()
    assert_has(
      trace(inputs.hopeless, "13460"),
      "The start.\n  12345\n1 #####\n2 #BRO#\n",
      "Tilt 1, right: red drops, and so does blue. That loses. ",
      "No tilts win: red cannot drop unless blue does.\n  12345\n1 #####\n2 #..O#\n",
      "output:\n-1\n"
    )
    assert_has(
      trace("2 4 ...O RB##", "13460"),
      "Tilt 1, up: red is on (1,1), blue is on (1,2).\n  1234\n1 RB.O\n",
      "Tilt 2, right: red drops, and so does blue."
    )
    assert_has(
      trace("3 3 R.. #.# B.O", "13460"),
      "Tilt 1, right: red is on (1,3), blue drops. That loses. ",
      "No tilts win: red never rolls onto the hole before blue has dropped.\n",
      "1 ..R\n2 #.#\n3 ..O\n"
    )
    assert_has(
      trace("2 4 BR## ..#O", "13460"),
      "No tilts win: walls cut red off from the hole.\n  1234\n1 BR##\n"
    )
    assert_has(
      trace("3 5 R...# .O.#B ...##", "13460"),
      "No tilts win: red never rolls onto the hole.\n"
    )
    assert_has(trace(inputs.eleven_tilts, "13459"), "Tilt 11", "allows only 10", "output:\n0\n")
  end)

  it(
    "draws each step of a path",
    function()
      assert_has(
        trace(inputs.tiles, "tiles"),
        "Step 2: from tile 2 to tile 5.\n  1     2     3\n{1 1} {1 1} [2 2]\n",
        "     4     5\n   [1 1] <1 1>\n",
        "Tile 8 is the last. A shortest path to it has 4 tiles.\n"
      )
    end
  )

  it("shows a search, with what it rejects and why", function()
    assert_has(
      trace(inputs.hopeless, "marbles", "--search"),
      "Visit the start: red is on (2,3), blue is on (2,2). This is position 1.\n",
      "Reject tilt 1, right: blue fell.\n  12345\n1 #####\n2 #..O#\n",
      "No tilts win"
    )
    assert_has(
      trace(inputs.eleven_tilts, "13460", "--search"),
      "Visit by tilt 1, right: red is on (2,3), blue is on (2,8). This is position 2.\n",
      "Go on from position 2, reached by R: red is on (2,3), blue is on (2,8).\n",
      "Reject tilt 2, left: seen before, as position 1.\n",
      "No win within the limit"
    )
    assert_has(
      trace(inputs.tiles, "tiles", "--search"),
      "Visit tile 2 from tile 1, 1 step from the start.\n",
      "Reject tile 1 from tile 2: it was reached before.\n",
      "Reject tile 3 from tile 2: the halves that touch differ.\n"
    )
    assert.equal(2, (command.run({ "trace", "snake", "--search" }, inputs.snake)))
  end)

  it(
    "numbers the part of a large board that it draws",
    function()
      assert_has(
        trace("100 0 1 93 D", "snake"),
        "rows 61-100 of 100, columns 21-100 of 100\n" .. (" "):rep(83) .. "1\n",
        "    2222222223",
        "    1234567890",
        "\n 61 ...",
        "\n100 ..."
      )
    end
  )

  it("ends a search of marbles with red's way", function()
    local out = trace("3 4 R... ###. B#O.", "marbles", "--search")
    assert_has(out, "Won in 3 tilts: RDL.\n  1234\n1 >>>v\n2 ###v\n3 B#O<\n")
  end)

  it("prints one line a step", function()
    assert.equal(
      "0 1 1 R 1 1 1\n1 1 2 D 2 1 1\n2 2 2 D 2 1 2\n3 3 2 D 2 2 2\n4 crash wall\n",
      trace(inputs.snake, "snake", "--lines")
    )
    assert.equal(
      "0 - 2 2 4 2\n1 R 2 5 4 3\n2 D - - 4 3\n",
      trace(inputs.two_tilts, "13460", "--lines")
    )
    assert.equal(
      "visit 0 - 1 1 2 1\nstuck 1 L 1 1 2 1\nlost 1 R 1 3 - -\nstuck 1 U 1 1 2 1\nstuck 1 D 1 1 2 1\n",
      trace("2 3 R.. B.O", "13460", "--lines", "--search")
    )
    assert.equal("0 - 1\n1 1 2\n2 2 5\n3 5 8\n", trace(inputs.tiles, "tiles", "--lines"))
    assert_has(
      trace(inputs.tiles, "tiles", "--lines", "--search"),
      "visit 0 - 1\nvisit 1 1 2\nvisit 1 1 4\nseen 2 2 1\nmismatch 2 2 3\n"
    )
  end)

  it("draws what comes before a limit, and exits with 3", function()
    local status, out = command.run({ "trace", "snake", "--max-moves", 2 }, inputs.snake)
    assert.equal(3, status)
    assert_has(out, "Second 2", "Stopped at the limit on moves.")
    assert.is_nil(out:find "Second 3")
  end)

  describe("on a terminal", function()
    -- util-linux's `script` lends the command a terminal.
    if command.shell "script -qec true /dev/null" ~= 0 then return pending "needs script" end
    local function on_terminal(line)
      local folder <close> = command.scratch()
      folder.write("game", inputs.snake)
      local script = "cd %s && env -u NO_COLOR TERM=xterm script -qec %s /dev/null"
      return command.shell(script:format(folder.path, command.quote(line)))
    end

    it("is in colour, unless NO_COLOR is set", function()
      assert.matches(
        "\27[33m*\27[0m",
        select(2, on_terminal '"$GRIDPUZZLE" trace snake game'),
        1,
        true
      )
      local _, plain = on_terminal 'NO_COLOR=1 "$GRIDPUZZLE" trace snake game'
      assert.equal(trace(inputs.snake, "snake"), (plain:gsub("\r", "")))
    end)

    it("does not wait for typing when FILE is missing", function()
      local status, out = on_terminal '"$GRIDPUZZLE" trace snake'
      assert.equal(2, status)
      assert.matches("no input: name a FILE", out)
    end)
  end)
end)
