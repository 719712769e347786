// A right solution to problem 5213 that prints its path by recursion, with a frame of some size.
#include <cstdio>
#include <vector>

static std::vector<int> parent;

static void print_path(int tile) {
  char word[128];
  std::snprintf(word, sizeof word, "%d ", tile);
  if (tile != 1) print_path(parent[tile]);
  std::fputs(word, stdout);
}

int main() {
#ifndef ONLINE_JUDGE
  if (!std::freopen("input.txt", "r", stdin)) return 1;
#endif
  int size = 0, count = 0;
  if (std::scanf("%d", &size) != 1) return 1;
  const int width = 2 * size + 2;
  std::vector<int> value((size + 2) * width), tile_at(value.size()), left(1);
  for (int row = 1; row <= size; row++) {
    for (int col = 2 - row % 2; col < 2 * size; col += 2) {
      const int cell = row * width + col;
      if (std::scanf("%d %d", &value[cell], &value[cell + 1]) != 2) return 1;
      tile_at[cell] = tile_at[cell + 1] = ++count;
      left.push_back(cell);
    }
  }
  std::vector<int> length(count + 1), queue{1};
  parent.resize(count + 1);
  length[1] = 1;
  for (std::size_t head = 0; head < queue.size(); head++) {
    const int tile = queue[head];
    for (int cell : {left[tile], left[tile] + 1}) {
      for (int beside : {cell - width, cell - 1, cell + 1, cell + width}) {
        const int next = tile_at[beside];
        if (value[beside] != value[cell] || length[next] != 0) continue;
        length[next] = length[tile] + 1, parent[next] = tile;
        queue.push_back(next);
      }
    }
  }
  while (length[count] == 0) count--;
  std::printf("%d\n", length[count]);
  print_path(count);
}
