local command = require "spec.support.command"
local inputs = require "spec.support.inputs"

describe("check", function()
  local function check(problem, input, output, ...)
    local folder <close> = command.scratch()
    return command.run({ "check", problem, folder.write("input", input), "-", ... }, output)
  end

  it("accepts every right output, however it is spaced or saved", function()
    for _, case in ipairs {
      { "3190", inputs.snake, " 4 \r\n\r\n" },
      { "3190", inputs.snake, "\255\2544\0\r\0\n\0" },
      { "13459", inputs.eleven_tilts, "0" },
      { "15644", inputs.two_ways, "2\nRD" },
      { "15644", inputs.two_ways, "2 DR" },
      { "15644", inputs.hopeless, "-1" },
      { "5213", inputs.tiles, "4\n1 2 5 8" },
      { "5213", inputs.tiles, "4\n1\n4\n7\n8\n" },
    } do
      assert.same({ 0, "right\n", "" }, { check(table.unpack(case)) })
    end
  end)

  it(
    "takes the third file that oj gives a judge",
    function() assert.equal(0, (check("snake", inputs.snake, "4", "expected.out"))) end
  )

  for _, case in ipairs {
    { "3190", "snake", "", "the output is empty" },
    { "3190", "snake", "04", '"04" is not a plain whole number' },
    { "3190", "snake", "3", "the snake hits the wall in second 4, not 3" },
    { "3190", "snake", "4 \27[2J", 'the output goes on after the answer, with "\\27[2J"' },
    { "13459", "hopeless", "1", "the answer is 0, not 1: no tilts win" },
    { "13460", "two_tilts", "-1", "the answer is 2, not -1: the shortest win takes 2 tilts (RD)" },
    { "13460", "eleven_tilts", "11", "the shortest win takes 11 tilts, and only 10 are allowed" },
    { "15644", "hopeless", "1 R", "tilt 1 drops blue" },
    { "15644", "hopeless", "-1 R", 'the output goes on after the answer, with "R"' },
    { "15644", "two_ways", "2", "the count is right, but the path is missing" },
    { "15644", "two_ways", "2 R D", "the tilts must be one word" },
    { "15644", "two_ways", "2 rd", '"r" is not a tilt' },
    { "15644", "two_ways", "2 RL", "red is still on the board after the last tilt" },
    { "15644", "two_ways", "3 URD", "tilt 1 moves nothing" },
    { "15644", "two_ways", "3 RDL", "tilt 3 comes after the win" },
    { "15644", "two_ways", "3 RD", "the count is 3, but the path has 2 tilts" },
    { "15644", "two_ways", "4 RLDR", "this wins, but in 4 tilts, and 2 is possible" },
    { "15644", "eleven_tilts", "11 RDRDRDRDRDR", "in 11 tilts, and only 10 are allowed" },
    { "5213", "tiles", "4", "the path is missing" },
    { "5213", "tiles", "3 1 2 5 8", "the count is 3, but the path has 4 tiles" },
    { "5213", "tiles", "4 8 5 2 1", "the path begins on tile 8, not 1" },
    { "5213", "tiles", "3 1 5 8", "tiles 1 and 5 do not touch" },
    { "5213", "tiles", "5 1 2 3 5 8", "tiles 2 and 3 touch with 1 and 2, which do not match" },
    { "5213", "tiles", "2 1 9", "there is no tile 9" },
    { "5213", "tiles", "3 1 4 7", "the path ends on tile 7, but the goal is tile 8, the last" },
    { "5213", "tiles", "5 1 4 6 7 8", "this reaches tile 8, but over 5 tiles, and 4 is possible" },
  } do
    it("explains: " .. case[4], function()
      local status, out = check(case[1], inputs[case[2]], case[3])
      assert.equal(1, status)
      assert.matches("^wrong: ", out)
      assert.matches(case[4], out, 1, true)
    end)
  end

  it("blames a bad input on the input, with status 2", function()
    local status, out, err = check("snake", "3\n1\n4 4\n0\n", "4")
    assert.same({ 2, "" }, { status, out })
    assert.matches("/input: line 3", err)
  end)
end)
