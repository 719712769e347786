-- The one interface through which the engine, the tools and the page see any kind of rules.
local options = require "gridpuzzle.base.options"

---One level under some rules. It trusts its caller; `Puzzle` is its checked, public face. Each
---kind of game supplies these members, and may replace the methods below.
---@class gridpuzzle.Game
---@field start any
---@field has_costs boolean
---@field effort integer What one position costs to search, where one that C plays alone costs 1.
---@field check fun(self, state: any): any, string? A private copy of a state, or why it is none.
---@field key fun(self, state: any): string
---@field attempts fun(self, state: any): string[] The moves worth trying, legal or not.
---@field apply fun(self, state: any, move: string): any, string? For any string at all.
---@field attempt fun(self, state: any, move: string): any, string? For one of `attempts`.
---@field won fun(self, state: any): boolean
---Why there is no win from a state, if that is plain without a search.
---@field unsolvable fun(self, state: any): string?
---@field drive fun(self, from: any, settings: gridpuzzle.Settings): gridpuzzle.Driver?
---@field draw fun(self, state: any): string
---@field scene fun(self): gridpuzzle.Scene How a page shows it.
---@field tracer fun(self): gridpuzzle.Tracer How a move is explained.
---@field size fun(self): integer, integer
---@field find_all fun(self, char: string): integer[][] The cells that are of this character.
---The characters that are walls, that of bare floor, and whether there are thin walls too.
---@field walls fun(self): table<string, boolean>, string, boolean?
---@field check_kind fun(self, kind: any): boolean, string? Is it a kind of piece? If not, what is?
---The same game, in which no piece may enter these cells; or no piece of one kind.
---@field avoiding fun(self, cells: integer[][], kind?: string): gridpuzzle.Game
---A level that begins at a position, if a picture can show it. The caller checks it, since flags
---are left behind and a picture need not read back.
---@field level_at fun(self, state: any): gridpuzzle.Level?
---The rule file's functions that a search calls, by name; nil if it calls none.
---@field callbacks fun(self): table<string, function>?
---Calls one of those on a state, and returns just what it returned.
---@field call fun(self, name: string, state: any, move?: string): ...
---Runs again the rules' functions that loaded the level, and says whether its start is the same.
---@field starts_again fun(self): boolean
---The names of the callbacks that decide what `won`, `attempts` and `apply` answer.
---@field deciders { won: string, attempts: string, apply: string }
---@field memory string Where its rules should keep what changes, in words.
---The judge's own puzzles have none of the next three.
---@field audit? gridpuzzle.Audit The rules' own; `Rules:load` sets it.
---@field level? gridpuzzle.LoadedLevel
---@field data? any What the rules made of the level. A change to it or to `level` is noticed.
local Game = { has_costs = false }

-- luacheck: no unused args

---@param state any
---@param move string A legal one.
---@return number
function Game:cost(state, move) return 1 end

---Whether searches take a shortcut: the rules declare it, and it has not been seen to be false.
---@param name "heuristic"|"unsolvable"|"interchangeable"
---@return boolean
function Game:trusts(name) return self.audit ~= nil and self.audit.shortcuts[name] ~= nil end

local function trusts_none() return false end

---@return gridpuzzle.Game
function Game:without_shortcuts() return setmetatable({ trusts = trusts_none }, { __index = self }) end

---The name of a callback that answers otherwise when `interchangeable` pieces are swapped.
---@param state any
---@return string?
function Game:tells_apart(state) end

---What the rules' `heuristic` says of a state, while it is trusted.
---@param state any
---@return number
function Game:lower_bound(state) return 0 end

---@param state any
---@return gridpuzzle.Position|gridpuzzle.GridPosition
function Game:position(state) return options.misuse "position: these states are plain data already" end

---Whether `drive` takes the setting `finds`.
---@return boolean
function Game:has_finder() return true end

---The outcome of a search that needs no driver, if the game has so quick a way.
---@param from any
---@param max_moves? number
---@return string? status
---@return integer states
---@return string[]? moves
function Game:solve_at_once(from, max_moves) return nil, 0 end

---For a game that remembers its rules' answers: the same game, asking them again every time.
---@return gridpuzzle.Game
function Game:uncached() return self end

---Has such a game drop what it remembers.
function Game:forget() end

---The cells on which a map may begin with the pieces set in every way, if the ways are few enough;
---and a sample of those cells that shows nearly as long a solution, if there is such a sample.
---@param max_states number
---@return integer[]? cells
---@return integer[]? sample
function Game:placements(max_states) end

---Makes the class of a kind of game.
---@param class table The members that it has so far.
---@return table class
return function(class)
  for name, default in pairs(Game) do
    if class[name] == nil then class[name] = default end
  end
  class.__index = class
  return class
end
