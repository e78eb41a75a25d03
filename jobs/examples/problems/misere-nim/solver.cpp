#include <cstdio>

int main() {
  int cases, n, pile;
  scanf("%d", &cases);
  for (int number = 1; number <= cases; number++) {
    scanf("%d", &n);
    int sum = 0;
    bool anyLarge = false;
    for (int i = 0; i < n; i++) {
      scanf("%d", &pile);
      sum ^= pile;
      anyLarge |= pile > 1;
    }
    printf("Case #%d: %s\n", number, (anyLarge ? sum != 0 : sum == 0) ? "Ann" : "Ben");
  }
}
