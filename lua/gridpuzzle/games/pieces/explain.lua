-- Puts the rules of `gp.pieces` into words, so that a variant's page never states old ones.
local piece_looks = require "gridpuzzle.games.pieces.looks"
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

---@param count integer
---@param name string
---@return string
local function all_of(count, name) return (count == 1 and "the " or "every ") .. name end

---@param count integer
---@param name string
---@return string
local function any_of(count, name) return (count == 1 and "the " or "any ") .. name end

---@param game gridpuzzle.PieceGame
---@param kind string
---@return integer count
---@return string name
local function pieces(game, kind)
  local look = game.spec.looks[kind] or {}
  local is_noun = kind == "box" or kind == "player"
  local usual = is_noun and kind or kind .. " piece"
  local name = look.name or usual
  return #game:position(game.start):pieces(kind), name
end

---@param game gridpuzzle.PieceGame
---@param char string
---@return integer count
---@return string name
local function cells(game, char)
  return #game:find_all(char), piece_looks.cell(game, char).name or char .. " cell"
end

---The level's cell that does this to a kind, but not to every kind if `only` is set.
---@param game gridpuzzle.PieceGame
---@param kind string
---@param action string
---@param only? boolean
---@return string?
local function cell_that(game, kind, action, only)
  for _, char in ipairs(sorted_keys(game.rulebook.symbols)) do
    local is_own = not only
    for _, other in ipairs(game.rulebook.kinds) do
      is_own = is_own or piece_looks.action(game, char, other) ~= action
    end
    if is_own and piece_looks.action(game, char, kind) == action then return char end
  end
end

---@param game gridpuzzle.PieceGame
---@param say fun(format: string, ...: any)
local function of_pieces(game, say)
  local win = game.spec.win
  for _, kind in ipairs(win.gone) do
    if game.rulebook.kind_numbers[kind] then
      local hole = cell_that(game, kind, "remove")
      local where = hole and "into " .. any_of(cells(game, hole)) or "off the board"
      say("Get %s %s.", all_of(pieces(game, kind)), where)
    end
  end
  for _, kind in ipairs(game.rulebook.kinds) do
    local count, name = pieces(game, kind)
    if win.on[kind] then
      say("Bring %s to rest on %s target.", all_of(count, name), count == 1 and "its" or "a")
    end
  end
  for _, char in ipairs(sorted_keys(win.cover)) do
    local count, name = cells(game, char)
    if count > 0 then
      say("Bring %s to rest on %s.", any_of(pieces(game, win.cover[char])), all_of(count, name))
    end
  end
  if win.shape then say "Form the shape that is shown, anywhere on the board." end
end

---@param game gridpuzzle.PieceGame
---@param say fun(format: string, ...: any)
local function of_flags(game, say)
  local win = game.spec.win
  for _, name in ipairs(sorted_keys(win.flags)) do
    local value = win.flags[name]
    if not game.spec.counters[name] then value = value == 1 and "yes" or "no" end
    say("End with %s: %s.", name, value)
  end
  for _, char in ipairs(sorted_keys(win.marked)) do
    say("Get %s %s.", all_of(cells(game, char)), win.marked[char])
  end
end

local explain = {}

---@param game gridpuzzle.PieceGame
---@return string? goal nil if a function judges the win, as that cannot be put into words.
function explain.goal(game)
  if game.spec.win.when then return nil end
  local sentences = {}
  local function say(format, ...) sentences[#sentences + 1] = format:format(...) end
  of_pieces(game, say)
  of_flags(game, say)
  for _, kind in ipairs(game.rulebook.kinds) do
    local danger = cell_that(game, kind, "lose", true)
    if danger then
      say("Keep %s out of %s.", all_of(pieces(game, kind)), any_of(cells(game, danger)))
    end
  end
  return table.concat(sentences, " ")
end

local MOVERS = {
  tilt = "A move tilts the board, and every piece",
  piece = "In a move, one piece",
  player = "In a move, the player",
}
local MOTIONS = { slide = "slides until something stops it", step = "takes one step" }

---How a move works.
---@param game gridpuzzle.PieceGame
---@return string
function explain.move(game)
  local spec = game.spec
  local motions = {}
  for _, kind in ipairs(game.rulebook.kinds) do
    local traits = spec.kinds[kind] or {}
    if traits.moves ~= false and (spec.move ~= "player" or kind == "player") then
      motions[MOTIONS[traits.motion or spec.motion]] = true
    end
  end
  local motion = next(motions) and table.concat(sorted_keys(motions), " or ") or "stays"
  local help = ("%s %s."):format(MOVERS[spec.move], motion)
  if spec.push == 1 then
    help = help .. " It can push one piece, but not two in a row."
  elseif spec.push > 1 then
    help = help .. " It can push the pieces in its way."
  end
  if spec.wraps then help = help .. " The board wraps around at its edges." end
  return help
end

return explain
