// A right solution to problem 5213 that prints its path by recursion.
package boj.graphs;

import java.io.*;

public class Recursive {
  static int[] parent;
  static final StringBuilder out = new StringBuilder();
  static final StreamTokenizer in =
      new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int read() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  static void printPath(int tile) {
    if (tile != 1) printPath(parent[tile]);
    out.append(tile).append(' ');
  }

  public static void main(String[] args) throws IOException {
    int size = read(), width = 2 * size + 2, count = 0;
    int[] value = new int[(size + 2) * width], tileAt = value.clone(), left = value.clone();
    for (int row = 1; row <= size; row++) {
      for (int col = 2 - row % 2; col < 2 * size; col += 2) {
        int cell = row * width + col;
        value[cell] = read();
        value[cell + 1] = read();
        tileAt[cell] = tileAt[cell + 1] = ++count;
        left[count] = cell;
      }
    }
    int[] length = new int[count + 1], queue = new int[count];
    parent = new int[count + 1];
    length[1] = queue[0] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
      int tile = queue[head];
      for (int cell = left[tile]; cell <= left[tile] + 1; cell++) {
        for (int beside : new int[] {cell - width, cell - 1, cell + 1, cell + width}) {
          int next = tileAt[beside];
          if (value[beside] != value[cell] || length[next] != 0) continue;
          length[next] = length[tile] + 1;
          parent[next] = tile;
          queue[tail++] = next;
        }
      }
    }
    while (length[count] == 0) count--;
    printPath(count);
    System.out.println(length[count] + "\n" + out);
  }
}
