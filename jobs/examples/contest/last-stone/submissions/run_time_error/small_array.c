// Has room for ten piles.
#include <assert.h>
#include <stdio.h>

int main(void) {
  int cases, n, piles[10];
  for (scanf("%d", &cases); cases > 0; cases--) {
    scanf("%d", &n);
    assert(n <= 10);
    int sum = 0, allOnes = 1;
    for (int i = 0; i < n; i++) scanf("%d", &piles[i]);
    for (int i = 0; i < n; i++) sum ^= piles[i], allOnes &= piles[i] == 1;
    puts(allOnes == (sum == 0) ? "Alice" : "Bob");
  }
}
