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
  sliding = "1234\n5678\n9ABC\nDFE0\n",
}
