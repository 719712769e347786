---@meta
-- The core's searches. Ids count from 1.

---@class gridpuzzle.core
local core = {} -- luacheck: ignore 241

---@param value any
---@return any copy nil if it is not plain data.
---@return string fault
function core.plain_copy(value) end

---@param value any
---@return string? key nil if it is not plain data.
---@return string fault
function core.plain_key(value) end

---@param value any
---@return integer? count nil unless it is a list of distinct strings that holds nothing else.
function core.count_distinct(value) end

---@param value table
---@return integer? length nil unless it is a list that holds nothing else.
function core.list_length(value) end

---What every search has.
---@class gridpuzzle.core.Search: userdata
local Search = {} -- luacheck: ignore 241

---A search over a space, in which C does the work.
---@class gridpuzzle.core.SpaceSearch: gridpuzzle.core.Search
local SpaceSearch = {} -- luacheck: ignore 241

---@class gridpuzzle.core.PieceSearch: gridpuzzle.core.SpaceSearch
local PieceSearch = {} -- luacheck: ignore 241

---A search over plain data, in which Lua makes the moves.
---@class gridpuzzle.core.LuaSearch: gridpuzzle.core.Search
local LuaSearch = {} -- luacheck: ignore 241

---Returns nothing unless the board suits the loop for two tilted pieces.
---@param board gridpuzzle.core.Board
---@param start string
---@param max_moves? number
---@return "solved"|"exhausted"|"moves"|nil status
---@return integer states
---@return string headings A byte for each move.
function core.solve_two_pieces(board, start, max_moves) end

---@param board gridpuzzle.core.Board
---@param start string
---@param method "layers"|"finder"
---@param shortcuts integer
---@param threads integer 0 for as many as pay.
---@param records_graph? boolean
---@param max_moves? number
---@param max_states? number
---@param max_memory? number
---@return gridpuzzle.core.PieceSearch? search nil if memory runs out.
function core.piece_search(
  board,
  start,
  method,
  shortcuts,
  threads,
  records_graph,
  max_moves,
  max_states,
  max_memory
)
end

---@param has_costs boolean It is then cheapest first, unless it records its graph.
---@param records_graph? boolean
---@param max_moves? number
---@param max_states? number
---@param max_memory? number
---@return gridpuzzle.core.LuaSearch? search nil if memory runs out.
function core.lua_search(has_costs, records_graph, max_moves, max_states, max_memory) end

---@return "running"|"solved"|"exhausted"|"moves"|"states"|"memory"|"suspended" status
---@return integer count
---@return integer? last The position that won, or that suspended the search.
function Search:status() end

---@param id integer
---@return any
function Search:state(id) end

---@param id integer
---@return integer?
function Search:parent(id) end

---@param state any
---@return integer?
function Search:find(state) end

---Declares a position won.
---@param id integer
function Search:accept(id) end

---@return number bound No win costs less.
function Search:at_least() end

function Search:close() end

---@param seconds number
function SpaceSearch:run(seconds) end

---@return integer? id The position that was expanded.
function SpaceSearch:step() end

---Lets a finder that has found a win look for a better one.
function SpaceSearch:go_on() end

---@return integer? id The next position that awaits the win predicate.
function PieceSearch:candidate() end

---@param state string
---@return boolean
function PieceSearch:is_hopeless(state) end

---@param state string
---@param id integer
---@return integer move The first that leads from `state` to the position `id`.
---@return string reached
function PieceSearch:retrace(state, id) end

---Adds a start for every way to set the pieces on these cells.
---@param cells integer[]
function PieceSearch:add_placements(cells) end

---@param state any
---@param cost? number
---@return integer? id If it is new, or now cheaper.
---@return string? fault If it is not plain data.
---@return boolean? is_table
function LuaSearch:offer(state, cost) end

---@param id integer
---@param bound number
function LuaSearch:queue(id, bound) end

---@return boolean is_ready If not, a larger index is being built: call it again.
function LuaSearch:prepare() end

---@return integer? id
---@return any state
---@return boolean is_table
function LuaSearch:take() end

---@param won boolean
---@return boolean is_expanded
function LuaSearch:test_goal(won) end

-- Where a search records its graph.

---@return boolean? done nil if memory runs out.
function Search:sweep() end

---@return integer expanded
---@return integer dead_ends
---@return integer? first_dead_end
---@return integer? first_undecided
function Search:summary() end

---@return number? bits nil if the start has no known solution, or memory runs out.
function Search:difficulty() end

---@return integer bits The most in which a key differs from the start's.
function Search:most_change() end

---One more round of colour refinement.
---@return integer? colours nil if memory runs out.
---@return integer sum
function Search:refine() end

---@param id integer
---@return number? distance math.huge at a dead end; nil if the search stopped too early to tell.
---@return number ways
---@return number? cost
function Search:distance(id) end

---@param from integer
---@param to integer
---@param cost number
---@return boolean
function Search:is_best(from, to, cost) end

---@param low number
---@param high number
---@param unique boolean?
---@param after integer
---@param last integer
---@return integer? id The next whose distance lies within low..high.
function Search:next_at(low, high, unique, after, last) end
