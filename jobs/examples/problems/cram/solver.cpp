#include <cstdio>
#include <unordered_map>

int n, m;
std::unordered_map<int, bool> known;

bool wins(int free);
bool winsBy(int free, int domino) { return (free & domino) == domino && !wins(free ^ domino); }

// Each bit is a free cell, row by row.
bool wins(int free) {
  if (known.count(free)) return known[free];
  for (int cell = 0; cell < n * m; cell++) {
    if (cell % m + 1 < m && winsBy(free, 3 << cell)) return known[free] = true;
    if (cell + m < n * m && winsBy(free, (1 | 1 << m) << cell)) return known[free] = true;
  }
  return known[free] = false;
}

int main() {
  int cases;
  for (scanf("%d", &cases); cases > 0; cases--) {
    scanf("%d %d", &n, &m);
    int free = 0;
    for (int cell = 0; cell < n * m; cell++) {
      char sign;
      scanf(" %c", &sign);
      free |= (sign == '.') << cell;
    }
    known = {};
    puts(wins(free) ? "Alice" : "Bob");
  }
}
