local gp = require "gridpuzzle"
local page = require "spec.support.page"

local TWO_TILTS = "######\n#R...#\n####.#\n#B.#O#\n######"

local function level_of(rules, text, options)
  options = options or {}
  options.map = true
  local html, reports = gp.html(rules, { text }, options)
  return page.data(assert(html, reports)).levels[1], reports[1]
end

local function look_at(level, scene, row, col)
  return level.looks[scene.cells[(row - 1) * level.cols + col] + 1]
end

local function first_action(level, move)
  for _, edge in ipairs(page.positions(level)[1]) do
    if edge.action.move == move then return edge.action end
  end
end

describe("a page's graph", function()
  local SIZES = {
    atomix = { 5, 5 },
    gadgets = { 7, 7 },
    lunar_lockout = { 5, 5 },
    marbles = { 7, 7 },
    ricochet = { 7, 7 },
    rush_hour = { 4, 4 },
    sliding = { 2, 3 },
    sokoban = { 6, 6 },
    tilt = { 5, 5 },
  }

  -- Of the page's scene and the rules' drawing, each must always go with the same of the other.
  local function drawing_checker(level, puzzle)
    local scenes, drawings = {}, {}
    return function(scene, state)
      local drawing, parts = puzzle:draw(state), {}
      for cell, look in ipairs(scene.cells) do
        parts[cell] = scene.pieces[cell] or look
      end
      local key = table.concat(parts, " ")
      assert.equal(drawings[key] or drawing, drawing)
      assert.equal(scenes[puzzle:key(state)] or key, key)
      drawings[key], scenes[puzzle:key(state)] = drawing, key
      for _, piece in ipairs(level.pieces and puzzle:position(state):pieces() or {}) do
        assert.is_number(scene.pieces[(piece.row - 1) * level.cols + piece.col])
      end
    end
  end

  local function assert_plays_as_the_rules(rules, given)
    local level, puzzle = level_of(rules, given), assert(rules:load(given))
    local positions, analysis = page.positions(level), gp.analyze(puzzle)
    local states, scenes, dead_ends = { puzzle.start }, { page.start(level) }, 0
    local check_drawing = drawing_checker(level, puzzle)
    for id, position in ipairs(positions) do
      local legal, nearest = {}, math.huge
      for _, edge in ipairs(position) do
        local reached, reason = puzzle:apply(states[id], edge.action.move)
        assert.equal(reason, edge.action.reason)
        if edge.target then
          local scene = page.after(level, scenes[id], edge.action)
          check_drawing(scene, reached)
          assert.equal(puzzle:key(states[edge.target] or reached), puzzle:key(reached))
          states[edge.target], scenes[edge.target] = reached, scene
          legal[#legal + 1] = edge.action.move
          nearest = math.min(nearest, positions[edge.target].distance)
        end
      end
      local is_won = puzzle:won(states[id])
      assert.same(is_won and {} or puzzle:moves(states[id]), legal)
      assert.equal(is_won and 0 or nearest + 1, position.distance)
      dead_ends = dead_ends + (position.distance == math.huge and 1 or 0)
    end
    assert.same({ analysis.reachable, analysis.dead_ends }, { #positions, dead_ends })
    local actions, moves = page.actions(level), {}
    for index, number in ipairs(page.numbers(level.solution)) do
      moves[index] = actions[number].move
    end
    assert.same(puzzle:solve().moves, moves)
  end

  for _, name in ipairs(require("gridpuzzle.engine.rule_file").BUNDLED) do
    it("plays as " .. name .. " does", function()
      local rules = gp.rules(name)
      local order = { size = SIZES[name], length = 3, count = 2, seed = 1, max_states = 2000 }
      local levels = SIZES[name] and assert(gp.generate(rules, order)).levels
        or { assert(gp.read_pack("examples/levels/" .. name .. ".txt"))[1] }
      assert.equal(SIZES[name] and 2 or 1, #levels)
      for _, level in ipairs(levels) do
        assert_plays_as_the_rules(rules, level)
      end
    end)
  end

  it("plays every gadget as the rules do", function()
    local rows = "R..~..\\\n.#.#.#.\n.k.x..1\n.#B#.##\n1..>.DO\n*#./..."
    assert_plays_as_the_rules(gp.rules "gadgets", rows)
  end)
end)

describe("a page's moves", function()
  local gadgets = gp.rules "gadgets"
  local function effects(level, move) return { table.unpack(first_action(level, move)) } end

  it(
    "turn at mirrors, jump through portals and drop into holes",
    function()
      assert.same({
        { "lift", 1, 1 },
        { "glide", 1, 3 },
        { "glide", 2, 3 },
        { "jump", 1, 5 },
        { "glide", 3, 5 },
        { "vanish" },
      }, effects(level_of(gadgets, "R.\\#1\n##1#.\nB###O"), "R"))
    end
  )

  it("carry a losing piece into the cell that loses it", function()
    local level = level_of(gadgets, "B..O\n####\nR###")
    assert.equal("blue fell", first_action(level, "R").reason)
    assert.same(
      { { "lift", 1, 1 }, { "glide", 1, 3 }, { "glide", 1, 4 }, { "vanish" } },
      effects(level, "R")
    )
  end)

  it("set a piece down in the right place after more turns than a trail holds", function()
    local rows = { "R" .. (".\\/"):rep(300) .. "~#O" }
    rows[2] = "#" .. ("#\\/"):rep(300) .. "##B"
    assert.same(
      { { "lift", 1, 1 }, { "jump", 1, 902 } },
      effects(level_of(gadgets, { rows = rows }), "R")
    )
  end)

  it("change cells and flags", function()
    local level = level_of(gadgets, "Rkx.D.\n#####O\nB#####")
    local action = first_action(level, "R")
    local scene, shapes = page.after(level, page.start(level), action), {}
    for col = 2, 5 do
      shapes[col - 1] = look_at(level, scene, 1, col).shape
    end
    assert.same({ "floor", "rubble", "floor", "doorway" }, shapes)
    assert.same({ { name = "key", value = 0, counts = false } }, level.flags)
    assert.same({ "flag", 0, 1 }, action[3])
  end)
end)

describe("a page's looks", function()
  local function shapes_of(level)
    local shapes = {}
    for cell, look in ipairs(page.numbers(level.cells)) do
      shapes[cell] = level.looks[look + 1].shape .. (level.looks[look + 1].glyph or "")
    end
    return table.concat(shapes, " ")
  end
  local walker = gp.pieces {
    move = "player",
    motion = "step",
    pieces = { P = "player" },
    cells = { ["%"] = "block", ["!"] = "lose", s = "stop", c = { mark = "seen" }, E = "pass" },
    win = { on = { player = "E" } },
  }

  it("follow from what a cell does, or else show its character", function()
    local level = level_of(walker, "Pcs!%E")
    assert.equal("floor platec sticky mine wall% target", shapes_of(level))
    local scene = page.after(level, page.start(level), first_action(level, "R"))
    assert.is_true(look_at(level, scene, 1, 2).marked)
  end)

  it("are the rules' own, where they give any", function()
    local coin = { name = "coin", shape = "key", color = "#fc0", after = { shape = "floor" } }
    local level = level_of(walker:with { looks = { c = coin, P = { glyph = "나" } } }, "PcE")
    local start = page.start(level)
    assert.same({ name = "coin", shape = "key", color = "#fc0" }, look_at(level, start, 1, 2))
    assert.same(
      { shape = "floor" },
      look_at(level, page.after(level, start, first_action(level, "R")), 1, 2)
    )
    assert.equal("나", level.looks[level.pieces[1].look + 1].glyph)
  end)

  it("are checked", function()
    for look, message in pairs {
      [{ shape = "star" }] = 'shape must be one of "apple", "backslash", "ball"',
      [{ color = "url(x)" }] = "color must be a colour name",
      [{ color = "#abcde" }] = "color must be a colour name",
      [{ after = { after = {} } }] = 'looks["c"].after: unknown option "after"',
    } do
      assert.error_matches(function() walker:with { looks = { c = look } } end, message, 1, true)
    end
  end)

  it("have a drawing for every shape", function()
    local html, drawn_by_script =
      gp.html(walker, { "PE" }), { ring = 1, block = 1, car = 1, floor = 1, void = 1 }
    for _, shape in ipairs(require("gridpuzzle.engine.scene.looks").SHAPES) do
      assert(drawn_by_script[shape] or html:find('id="shape-' .. shape .. '"', 1, true), shape)
    end
  end)

  it("leave out the spaces round a walled picture", function()
    local level = level_of(gp.rules "sokoban", " ####\n#@$. #\n ####")
    assert.matches("^void wall .* target floor wall void .* void$", shapes_of(level))
  end)

  it("show targets that a function picks, and a shape to form", function()
    local target = level_of(gp.rules "lunar_lockout", "X..\n...\n..h").targets[1]
    assert.same({ 2, 2 }, { target.row, target.col })
    local level = level_of(gp.rules "atomix", "1..\n..2\nmolecule: 2/1")
    local glyphs = {}
    for _, part in ipairs(level.pattern) do
      glyphs[part.row] = level.looks[part.look + 1].glyph
    end
    assert.same({ "2", "1" }, glyphs)
  end)

  it("take a drawing's character for a piece if moves shift it", function()
    local function corridor(draw)
      return gp.define {
        start = function() return 1 end,
        moves = function() return { "R" } end,
        apply = function(at) return at + 1 end,
        won = function(at) return at == 3 end,
        draw = draw,
      }
    end
    local board = corridor(function(at) return ({ "P$E", ".PE", "..P" })[at] end)
    assert.equal("tileP plate$ plateE", shapes_of(level_of(board, "P$E")))
    local grown = level_of(corridor(function(at) return ("#@\n"):rep(at + 1) end), ".")
    assert.same({ 4, 2 }, { grown.rows, grown.cols })
    local words = corridor(function(at) return "at step " .. at end)
    assert.same({ "at step 1", "at step 2", "at step 3" }, level_of(words, ".").texts)
    assert.same({ "1", "2", "3" }, level_of(corridor(nil), ".").texts)
  end)

  it("come with help that follows the rules", function()
    local level = level_of(walker:with { push = 1, looks = { c = { help = "Take it." } } }, "PcsE")
    assert.equal(
      "In a move, the player takes one step. It can push one piece, but not two in a row.",
      level.help
    )
    assert.equal("Take it.", look_at(level, page.start(level), 1, 2).help)
    assert.equal("It stops a piece that enters it.", look_at(level, page.start(level), 1, 3).help)
    assert.matches("^A move tilts the board", level_of(gp.rules "tilt", "GO").help)
  end)

  it("come with a goal that follows the rules", function()
    local tilt = gp.rules "tilt"
    local goal = "Get every green marble into the hole."
    assert.equal(goal .. " Keep the blue marble out of the hole.", level_of(tilt, "GGOB").goal)
    assert.equal(goal, level_of(tilt:with { cells = { O = "remove" } }, "GGOB").goal)
    assert.equal("Have fun.", level_of(tilt:with { goal = "Have fun." }, "GGOB").goal)
    assert.is_nil(level_of(tilt:with { win = function() return true end }, "GGOB").goal)
    local painter = walker:with { win = { marked = { c = "seen" } } }
    assert.equal("Get every c cell seen.", level_of(painter, "Pcc").goal)
  end)
end)

describe("gp.html", function()
  local marbles = gp.rules "marbles"

  it("reports on each level, and leaves out the bad ones", function()
    local levels = { TWO_TILTS, "R?O", { name = "shut", rows = { "R#OB" } } }
    local html, reports = gp.html(marbles, levels)
    local shown = page.data(html).levels
    assert.same({ "level 1", "shut" }, { shown[1].name, shown[2].name, shown[3] })
    assert.same(
      { "solved", 2, true },
      { reports[1].status, reports[1].length, reports[1].playable }
    )
    assert.same({ "invalid", false }, { reports[2].status, reports[2].playable })
    assert.matches('column 2: unknown character "?"', reports[2].message, 1, true)
    assert.same({ "unsolvable", true }, { reports[3].status, reports[3].playable })
  end)

  it("makes no page of no valid level", function()
    assert.same({ nil, "there are no levels" }, { gp.html(marbles, {}) })
    local html, message = gp.html(marbles, { "R?O" })
    assert.is_nil(html)
    assert.matches("unknown character", message)
  end)

  it("gives the replay alone to a level with a position too many", function()
    local count = gp.analyze(assert(marbles:load(TWO_TILTS))).reachable
    assert.is_string(level_of(marbles, TWO_TILTS, { max_playable = count }).graph)
    local level, report = level_of(marbles, TWO_TILTS, { max_playable = count - 1 })
    assert.is_nil(level.graph)
    assert.equal(2, #page.numbers(level.solution))
    assert.same(
      { "solved", false, "playable" },
      { report.status, report.playable, report.too_large }
    )
  end)

  it("tells a search that a limit stopped from one that proved there is no win", function()
    local level, report = level_of(marbles, TWO_TILTS, { max_states = 1 })
    assert.same(
      { "limit", "states", "states" },
      { report.status, level.outlook.limit, report.too_large }
    )
    level, report = level_of(marbles, TWO_TILTS, { max_moves = 1 })
    assert.same({ "limit", "moves", true }, { report.status, level.outlook.limit, report.playable })
  end)

  it("tells a playtester nothing but which positions are won", function()
    local level, report = level_of(marbles, TWO_TILTS, { playtest = true })
    assert.same({ "solved", 2, true }, { report.status, report.length, report.playable })
    assert.same({}, { level.solution, level.outlook })
    local told = page.positions(level)
    for id, position in ipairs(page.positions((level_of(marbles, TWO_TILTS)))) do
      assert.equal(position.distance == 0 and 0 or math.huge, told[id].distance)
      assert.equal(#position, #told[id])
    end
  end)

  it("draws no more once its time is up, and keeps the replay", function()
    local clock, late = require "gridpuzzle.base.clock", 0
    local now = clock.now
    finally(function() clock.now = now end)
    local counter = gp.define {
      start = function() return 0 end,
      moves = function(at) return at < 999 and { "on", "win" } or {} end,
      apply = function(at, move) return move == "on" and at + 1 or 1000 end,
      won = function(at) return at == 1000 end,
      draw = function(at)
        if at == 10 then clock.now = function() return math.huge end end
        if at > 10 and at < 1000 then late = late + 1 end
        return "at " .. at
      end,
    }
    local level, report = level_of(counter, ".", { max_seconds = 1000 })
    assert.same({ "solved", "seconds", 0 }, { report.status, report.too_large, late })
    assert.same({ 2, 1 }, { #level.texts, #page.numbers(level.solution) })
  end)

  it("keeps users' text out of the markup, whatever its bytes", function()
    local text = '</script></title><b a="&">\\ <!-- data --> %1\1\255구'
    local html = gp.html(marbles, { { name = text, rows = { "ROB" } } }, { title = text })
    local data, repaired = page.data(html), text:gsub("\255", "\u{FFFD}")
    assert.same({ repaired, repaired }, { data.title, data.levels[1].name })
    assert.is_nil(html:find("<b a", 1, true))
    assert.is_number(utf8.len(html))
  end)

  it("refers to no other file, and is the same on every run", function()
    local html = gp.html(gp.rules "gadgets", { TWO_TILTS })
    for _, reference in ipairs {
      "src=",
      'href="[^#]',
      "%f[%a]url%(",
      "\nimport ",
      "\nexport ",
      "<!%-%- %l+ %-%->",
    } do
      assert.is_nil(html:match(reference))
    end
    assert.equal(html, gp.html(gp.rules "gadgets", { TWO_TILTS }, { threads = 2 }))
  end)

  it("holds each asset just as its file has it", function()
    local on_disk = {}
    local listing <close> =
      assert(io.popen "cd lua/gridpuzzle && find page/assets -type f ! -name '.*'")
    for path in listing:lines() do
      local asset <close> = assert(io.open("lua/gridpuzzle/" .. path))
      on_disk[path] = asset:read "a"
    end
    assert.same(on_disk, (require "gridpuzzle.page.embedded"))
  end)

  it("raises on misuse", function()
    for arguments, message in pairs {
      [{ "marbles", {} }] = "html: the rules must be rules",
      [{ marbles, TWO_TILTS }] = "html: the levels must be a list of levels",
      [{ marbles, { 7 } }] = "html: levels[1] must be a string or a table",
      [{ marbles, {}, { name = "x" } }] = 'html: unknown option "name"',
    } do
      assert.error_matches(function() gp.html(table.unpack(arguments)) end, message, 1, true)
    end
  end)
end)
