local command = require "spec.support.command"
local dkjson = require "dkjson"
local json = require "gridpuzzle.base.json"

describe("JSON", function()
  it("has its keys in a fixed order", function()
    local object = { z = 1, moves = {}, name = "\255é", inner = { b = 1, a = 2, name = "" } }
    assert.equal(
      '{"name":"\u{FFFD}é","moves":[],"inner":{"name":"","a":2,"b":1},"z":1}',
      json.encode(object, { "name", "absent", "moves" })
    )
  end)

  it("gives back every character, and shows none that a page or a terminal would obey", function()
    for code = 0, 255 do
      local text = json.encode(utf8.char(code))
      assert.equal(utf8.char(code), dkjson.decode(text))
      assert.is_nil(text:find "[\0-\31<>&\127]" or text:find "\194[\128-\159]")
    end
  end)

  it(
    "has a valid form for every number",
    function()
      assert.equal(
        "[3,-2.5,1e+100,1e999,-1e999,null]",
        json.encode { 3, -2.5, 1e100, math.huge, -math.huge, 0 / 0 }
      )
    end
  )

  it("has a decimal point where the locale has a comma", function()
    local folder <close> = command.scratch()
    folder.write("map", "CHARMAP\n<U002C> \\x2c\nEND CHARMAP\n")
    local numeric = 'decimal_point ","\nthousands_sep ""\ngrouping -1\n'
    folder.write("source", "LC_NUMERIC\n" .. numeric .. "END LC_NUMERIC\n")
    command.shell(("cd %s && localedef -c -f ./map -i ./source ./comma"):format(folder.path))
    local script = [[
      dofile "spec/support/faults/paths.lua"
      assert(os.setlocale("comma", "numeric"))
      print(1.5, require("gridpuzzle.base.json").encode { 1.5, 2.0 })
    ]]
    local _, out, err = command.shell(("LOCPATH=%s lua5.4 -"):format(folder.path), script)
    assert.equal("1,5\t[1.5,2.0]\n", out, err)
  end)

  it("reads what it and others write", function()
    local value = { a = { 1, -2.5, {}, { b = false } }, ['"\\/'] = "\0\b\t\r\n<é🐍", t = true }
    assert.same(value, json.decode(json.encode(value)))
    assert.same(value, json.decode(dkjson.encode(value, { indent = true })))
    assert.same({ [2] = math.huge }, json.decode " [ null , 1e999 ] ")
  end)

  it("refuses to read what is not JSON", function()
    local deep = ("["):rep(99) .. ("]"):rep(99)
    for _, text in ipairs { "", "[1", "[1,]", "[1 2]", "{a:1}", '{"a" 1}', '"a\\', "1 1", deep } do
      assert.error_matches(function() json.decode(text) end, "this is not JSON at byte %d+")
    end
  end)
end)
