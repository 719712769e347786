std = "lua54"
max_line_length = 100
max_code_line_length = false -- StyLua wraps code, and its one-line functions may run a little over.
include_files = { "**/*.lua", "**/*.rockspec", "bin/*", ".busted" }
exclude_files = { "build" }
files["spec"] = { std = "+busted" }
files["types"] = { unused_args = false }
