std = "lua54"
max_line_length = 100
include_files = { "**/*.lua", "**/*.rockspec", "bin/*", ".busted" }
exclude_files = { "build" }
files["spec"] = { std = "+busted" }
files["types"] = { unused_args = false }
