#include <algorithm>
#include <cstdio>

int takes[100], values[10001], seenAt[102];

int main() {
  for (int k, m, n, pile; scanf("%d", &k) == 1 && k > 0; puts("")) {
    for (int i = 0; i < k; i++) scanf("%d", &takes[i]);
    std::sort(takes, takes + k);
    std::fill(seenAt, seenAt + 102, 0);
    for (int size = 1; size <= 10000; size++) {
      for (int i = 0; i < k && takes[i] <= size; i++) seenAt[values[size - takes[i]]] = size;
      values[size] = 0;
      while (seenAt[values[size]] == size) values[size]++;
    }
    for (scanf("%d", &m); m > 0; m--) {
      int sum = 0;
      for (scanf("%d", &n); n > 0; n--) scanf("%d", &pile), sum ^= values[pile];
      putchar(sum != 0 ? 'W' : 'L');
    }
  }
}
