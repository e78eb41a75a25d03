#include <cstdio>

int main() {
  int cases, n;
  for (scanf("%d", &cases); cases > 0; cases--) {
    int sum = 0;
    for (scanf("%d", &n); n > 0; n--) {
      long long a, b;
      scanf("%lld %lld", &a, &b);
      int value = 0;
      for (; a % 2 == 0 || b % 2 == 0; value++) a = (a + 1) / 2, b = (b + 1) / 2;
      sum ^= value;
    }
    puts(sum != 0 ? "YES" : "NO");
  }
}
