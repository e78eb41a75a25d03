#include <cstdio>

int main() {
  int cases, n;
  for (scanf("%d", &cases); cases > 0; cases--) {
    long long least, most, pile, sum = 0;
    scanf("%d %lld %lld", &n, &least, &most);
    long long period = least + most;
    while (n-- > 0) {
      scanf("%lld", &pile);
      sum ^= pile % period / least;
    }
    puts(sum != 0 ? "First" : "Second");
  }
}
