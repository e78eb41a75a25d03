#include <cstdio>

struct { long long piles[10000], sum; } game;

int main() {
  int cases, n;
  scanf("%d", &cases);
  while (cases-- > 0) {
    scanf("%d", &n);
    game.sum = 0;
    for (int i = 0; i < n; i++) scanf("%lld", &game.piles[i]);
    for (int i = 0; i < n; i++) game.sum ^= game.piles[i];
    if (game.sum == 0) {
      puts("No");
      continue;
    }
    int best = 0;
    while (best < n && (game.piles[best] ^ game.sum) >= game.piles[best]) best++;
    printf("Yes\n%d %lld\n", best + 1, game.piles[best] - (game.piles[best] ^ game.sum));
  }
}
