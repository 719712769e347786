-- Levels whose search takes far longer than any spec waits.
return {
  atomix = [[
a..........b
..#.........
.....#...f..
c#..........
..........#d
...#...g....
.........#..
e...#......h
molecule: a.b.c.d/......./e.f.g.h
]],
  peg = ("ooooooooo\n"):rep(4) .. "oooo.oooo\n" .. ("ooooooooo\n"):rep(4),
  sliding = "0FED\nCBA9\n8765\n4321\n",
  sorting = "PONMLKJIHGFEDCBA\n",
}
