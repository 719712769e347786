local command = require "spec.support.command"
local diagnostics = require "gridpuzzle.judge.diagnostics"
local dkjson = require "dkjson"
local inspect_java = require "gridpuzzle.judge.java"

local function it_with(tool, name, test)
  if command.shell("command -v " .. tool) ~= 0 then return pending(name .. ": needs " .. tool) end
  it(name, test)
end

describe("stress on a source file", function()
  local folder
  before_each(function() folder = command.scratch() end)
  after_each(function() folder.remove() end)

  -- Every run also shows that the temporary folder has gone, and that nothing joined the source.
  local function stress(arguments, environment)
    local line = 'cd %s && mkdir -p tmp && before=$(find .) && TMPDIR=$PWD/tmp %s "$GRIDPUZZLE" stress %s'
      .. '; status=$?; [ "$before" = "$(find .)" ] && exit $status; exit 99'
    return command.shell(line:format(folder.path, environment or "", arguments))
  end

  local function verdict_on(name, text)
    folder.write(name, text)
    local status, out, err = stress("snake --json " .. command.quote(name))
    assert.same({ 1, "" }, { status, err })
    return dkjson.decode(out)
  end

  local C = '#include <stdio.h>\nint main(void) { puts("0"); }\n'

  it("prints the commands that it uses", function()
    folder.write("-my code.c", C)
    local status, out = stress "snake './-my code.c'"
    assert.equal(1, status)
    assert.matches(
      "^Copy:  ./%-my code.c to Main.c,.*\nBuild: cc .* Main.c.*\nRun:   ./Main\n",
      out
    )
    assert.matches("\nWrong answer: .*\nGot:\n0\n", out)
  end)

  it("takes a file as Windows saves it", function()
    local wide = "\255\254" .. C:gsub("\n", "\r\n"):gsub(".", "%0\0")
    assert.equal("0\n", verdict_on("A.C", wide).got)
  end)

  for _, case in ipairs {
    { "g++", "a.cc", '#include <cstdio>\nint main() { std::puts("0"); }', "int main() { oops }" },
    { "python3", "queue.py", "import queue\nprint(queue.Queue().qsize())", "oops(" },
    { "node", "a.js", 'require("fs").readFileSync("/dev/stdin"); console.log(0)', "oops(" },
    {
      "javac",
      "3190.java",
      "\u{FEFF}// \185\236\nclass Snake { public static void main(String[] a) { System.out.println(0); } }",
      "class A { oops }",
    },
    { "kotlinc", "a.kt", "package snake\nfun main() = println(0)", "fun main() = oops" },
  } do
    local tool, name, right, broken = table.unpack(case)
    it_with(
      tool,
      ("builds and runs %s, or says that it does not compile #slow"):format(name),
      function()
        local verdict = verdict_on(name, right)
        assert.same({ "wrong", "0\n", "" }, { verdict.status, verdict.got, verdict.stderr })
        assert.matches(tool, verdict.build, 1, true)
        folder.write(name, broken)
        local status, out, err = stress("snake --json " .. name)
        assert.same({ 2, "" }, { status, out })
        assert.matches("^gridpuzzle: " .. name .. " does not compile:\n.*oops", err)
      end
    )
  end

  for encoding, name in pairs { CP949 = "\185\236", CP1252 = "Caf\233", ["UTF-8"] = "뱀" } do
    it_with("javac", "runs a Java class that is named in " .. encoding .. " #slow", function()
      local main = "public static void main(String[] a) { System.out.println(0); }"
      folder.write("a.java", ("public class %s { %s }"):format(name, main))
      local status, out, err = stress("snake --json a.java", "LC_ALL=C")
      assert.same({ 1, "" }, { status, err })
      assert.equal("0\n", dkjson.decode(out).got)
    end)
  end

  it("names a compiler that is missing, and a file that is", function()
    folder.write("a.kt", "")
    command.shell(('ln -s "$(command -v lua5.4)" %s'):format(folder.path))
    local status, _, err = stress("snake a.kt", "PATH=$PWD")
    assert.equal(2, status)
    assert.matches("^gridpuzzle: a.kt is Kotlin, which needs kotlinc: install it", err)
    assert.same(
      { 2, "", "gridpuzzle: cannot read b.c: no such file or directory\n" },
      { stress "snake b.c" }
    )
  end)

  it("says what to do with another language", function()
    folder.write("a.rs", "")
    local status, _, err = stress "snake a.rs"
    assert.equal(2, status)
    assert.matches("a.rs is not in C, C%+%+, .* give its command after %-%-\n", err)
  end)

  it("removes its folder at Ctrl-C during the build", function()
    -- The command is the parent of the compiler's supervisor.
    local compiler = "#!/bin/sh\nkill -INT $(cut -d' ' -f4 /proc/$PPID/stat); sleep 60"
    command.shell("chmod +x " .. folder.write("cc", compiler))
    folder.write("a.c", C)
    assert.same({ 130, "", "" }, { stress("snake --json a.c", "PATH=$PWD:$PATH") })
  end)

  it("leaves whatever follows -- to be run as it is", function()
    command.shell("chmod +x " .. folder.write("a.py", "#!/bin/sh\necho 0"))
    assert.matches("^Wrong answer", select(2, stress "snake -- ./a.py"))
  end)

  for tool, path in pairs { ["g++"] = "recursive.cpp", javac = "Recursive.java" } do
    it_with(tool, ("passes %s, which recurses 249,252 deep #slow"):format(path), function()
      local _, out =
        command.run { "stress", "5213", "--count", 0, "--json", "spec/planted/" .. path }
      assert.equal("passed", dkjson.decode(out).status, out)
    end)
  end

  it_with(
    "javac",
    "shows the cause of a Java stack overflow, after any debugging prints #slow",
    function()
      local verdict = verdict_on(
        "A.java",
        [[class A {
        static int f(int n) { return n % 3 == 0 ? f(n + 1)
          : f(n + 4); }
        public static void main(String[] a) {
          for (int i = 0; i < 5000; i++) System.err.println("second " + i);
          f(0);
        }
      }]]
      )
      assert.equal("crash", verdict.status)
      assert.matches(
        "^second 0\n.*java.lang.StackOverflowError\n\tat A.f%(Main.java:",
        verdict.stderr
      )
      assert.is_true(#verdict.stderr < 1000)
    end
  )

  it_with("javac", "gives Java a large stack after -- too #slow", function()
    folder.write(
      "A.java",
      [[class A {
        static int f(int n) { return n == 0 ? 0 : f(n - 1) * 2; }
        public static void main(String[] a) { System.out.println(f(500000)); }
      }]]
    )
    command.shell(("javac %s/A.java"):format(folder.path))
    local verdict = dkjson.decode((select(2, stress "snake --json -- java A")))
    assert.same({ "wrong", "0\n", "" }, { verdict.status, verdict.got, verdict.stderr })
  end)
end)

describe("Java source", function()
  local MAIN = "public static void main(String[] args) {}"
  for source, names in pairs {
    ["class A { @ }"] = { "Main", "A" },
    ["package a . b;\nimport java.util.*;\npublic final class B<T> extends C { @ }"] = {
      "B",
      "a.b.B",
    },
    ["class Point { int x; }\nclass Test { @ }\npublic class P { void go() {} }"] = { "P", "Test" },
    ["class Test { @ }\npublic class P { static class Q { @ } @ }"] = { "P", "P" },
    ["public class P { int[] d = { 1 }; static class Q { @ } }"] = { "P", "P$Q" },
    ["/* package x; public class Y { */ // class Z {\nenum E { A; @ }"] = { "Main", "E" },
    [ [[class A { char c = '}', q = '\''; String s = "\"} /* \\"; } class 뱀 { @ }]] ] = {
      "Main",
      "뱀",
    },
    ["class A {"] = { "Main", "Main" },
  } do
    it(
      "gives its file and its class: " .. source,
      function() assert.same(names, { inspect_java((source:gsub("@", MAIN))) }) end
    )
  end
end)

describe("standard error", function()
  it("stays as it is when it is short, long lines and all", function()
    local text = "a\na\n\n  b\n" .. ("long "):rep(100) .. "\n"
    assert.equal(text, diagnostics.condense(text))
  end)

  it("loses repeats and the middle of a stack, and keeps the message on either side", function()
    assert.equal(
      "Error\n\tat f\n\t... the same line 1023 more times ...\n",
      diagnostics.condense("Error\n" .. ("\tat f\n"):rep(1024))
    )
    local frames = "  File a\n    f()\n"
    assert.equal(
      "Traceback\n" .. frames:rep(3) .. "    ... 988 more lines ...\n" .. frames:rep(3) .. "Error\n",
      diagnostics.condense("Traceback\n" .. frames:rep(500) .. "Error\n")
    )
  end)

  it(
    "is cut between characters",
    function()
      assert.same({ "뱀 ...", "뱀 ...", "뱀뱀 ..." }, {
        diagnostics.clip("뱀뱀뱀", 3),
        diagnostics.clip("뱀뱀뱀", 5),
        diagnostics.clip("뱀뱀뱀", 6),
      })
    end
  )
end)
