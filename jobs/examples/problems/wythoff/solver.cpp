#include <algorithm>
#include <cmath>
#include <cstdio>

// Whether a is at most k times the golden ratio.
bool isWithin(__int128 a, __int128 k) { return a * a - a * k - k * k <= 0; }

int main() {
  for (long long a, b; scanf("%lld %lld", &a, &b) == 2;) {
    if (a > b) std::swap(a, b);
    long long k = b - a;
    bool isLost = isWithin(a, k) && !isWithin(a + 1, k);
    puts(isLost ? "0" : "1");
  }
}
