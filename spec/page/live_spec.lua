local dkjson = require "dkjson"
local gp = require "gridpuzzle"
local json = require "gridpuzzle.base.json"
local page = require "spec.support.page"

local function live_of(rules, text, limits)
  local puzzle = assert(rules:load(text))
  local live = require("gridpuzzle.page.live").new(function(id)
    if id == "level" then return puzzle end
    return nil, "there is no such level"
  end, limits or {})
  return function(request) return dkjson.decode(json.encode(live:answer(request))) end, puzzle
end

local function solved(ask, moves)
  local answer
  repeat
    answer = ask { kind = "solve", asker = 1, level = "level", moves = moves }
    assert.is_nil(answer.error)
  until answer.done
  return answer
end

local function counter(changes)
  return gp.define({
    start = function() return 0 end,
    moves = function() return { "add", "leap" } end,
    apply = function(at, move) return move == "add" and at + 1 or at * 10 end,
    won = function(at) return at == 100000000000000 end,
  }):with(changes or {})
end

describe("the live game", function()
  for _, name in ipairs(require("gridpuzzle.engine.rule_file").BUNDLED) do
    it("gives the moves and the distances of " .. name .. " along a random walk", function()
      local rules = gp.rules(name)
      local level = assert(rules:read_pack("examples/levels/" .. name .. ".txt"))[1]
      local ask, puzzle = live_of(rules, level)
      local known = { words = {}, runs = "", actions = "" }
      local function take(answer)
        table.move(answer.more.words, 1, #answer.more.words, #known.words + 1, known.words)
        known.runs = known.runs .. answer.more.runs
        known.actions = known.actions .. answer.more.actions
        return answer.positions[1]
      end
      local position = take(ask { kind = "open", game = "g", level = "level", brief = true })
      local state, moves, random = puzzle.start, {}, require "gridpuzzle.base.random"(7)
      for _ = 1, 5 do
        local actions, legal = page.actions(known), {}
        for _, edge in ipairs(position.edges) do
          local action = actions[edge.action]
          assert.equal(select(2, puzzle:apply(state, action.move)), action.reason)
          if edge.target > 0 then legal[#legal + 1] = action.move end
        end
        assert.equal(puzzle:won(state), position.won)
        if position.won then break end
        assert.same(puzzle:moves(state), legal)
        local result, outlook = puzzle:solve { from = state }, solved(ask, moves)
        assert.same(
          { result.status, result.length },
          { outlook.status, outlook.shortest and #outlook.moves }
        )
        if not legal[1] then break end
        local move = legal[random(#legal)]
        state, moves[#moves + 1] = puzzle:apply(state, move), move
        position = take(ask { kind = "play", game = "g", from = position.id, moves = { move } })
      end
    end)
  end

  it("plays moves as far as they are legal, and tells why the next is not", function()
    local ask = live_of(gp.rules "marbles", "######\n#O.BR#\n#....#\n######")
    ask { kind = "open", game = "g", level = "level" }
    local answer = ask { kind = "play", game = "g", from = 1, moves = { "D", "U", "L", "D" } }
    assert.same(
      { 2, 1, "blue fell" },
      { #answer.positions, answer.positions[2].id, answer.refused }
    )
    assert.is_nil(answer.scenery)
  end)

  it("counts costs", function()
    local rules = counter {
      won = function(at) return at == 10 end,
      cost = function(_, move) return move == "add" and 0.5 or 5 end,
    }
    local ask = live_of(rules, ".")
    assert.equal(0.5, ask({ kind = "open", game = 1, level = "level" }).positions[1].edges[1].cost)
    local outlook = solved(ask, { "add" })
    assert.same({ 9, 4.5, true }, { #outlook.moves, outlook.cost, outlook.shortest })
  end)

  it("falls back on a level's own solution, and calls it no shortest one", function()
    local ask = live_of(counter(), ".\nsolution: add" .. (" leap"):rep(14), { max_states = 5 })
    local outlook = solved(ask, { "add" })
    assert.same({ "solved", 14 }, { outlook.status, #outlook.moves, outlook.shortest or nil })
    assert.same(
      { status = "unknown", limit = "states", done = true },
      solved(ask, { "add", "add" })
    )
  end)

  it("makes no use of a solution that does not win", function()
    local ask = live_of(counter(), ".\nsolution: add leap", { max_states = 5 })
    assert.equal("unknown", solved(ask, {}).status)
  end)

  it("answers a rule's error or a bad request, and goes on", function()
    local ask =
      live_of(counter { apply = function(at) return at < 2 and at + 1 or error "too far" end }, ".")
    ask { kind = "open", game = "g", level = "level" }
    for request, message in pairs {
      [{ kind = "play", game = "g", from = 1, moves = { "add", "add" } }] = "live_spec.lua:%d+: too far",
      [{ kind = "solve", asker = 1, level = "level", moves = {} }] = "too far",
      [{ kind = "play", game = "g", from = 99, moves = {} }] = "has not been to that position",
      [{ kind = "play", game = "g", from = 1, moves = { 1 } }] = "moves must be a list of names",
      [{ kind = "open", game = "h", level = "other" }] = "no such level",
      [{ kind = "close" }] = "kind must be one of",
      [7] = "the request must be a table",
    } do
      assert.matches(message, ask(request).error)
    end
    assert.equal(1, #ask({ kind = "play", game = "g", from = 1, moves = { "add" } }).positions)
  end)

  it("forgets the games that were used longest ago, and says so", function()
    local ask = live_of(gp.rules "tilt", "G.O")
    for game = 1, 40 do
      ask { kind = "open", game = game, level = "level" }
      assert.is_table(ask({ kind = "play", game = 1, from = 1, moves = {} }).positions)
    end
    assert.same({ gone = true }, ask { kind = "play", game = 2, from = 1, moves = {} })
  end)
end)
