#include <cstdio>

// The values repeat with this period from this pile on.
const int PERIOD = 12, START = 71;
int values[100];

int main() {
  for (int size = 1; size < 100; size++) {
    bool seen[32] = {};
    for (int take = 1; take <= 2; take++) {
      for (int left = 0; left <= size - take; left++) seen[values[left] ^ values[size - take - left]] = true;
    }
    while (seen[values[size]]) values[size]++;
  }
  int cases, n;
  for (scanf("%d", &cases); cases > 0; cases--) {
    int sum = 0;
    for (scanf("%d", &n); n > 0; n--) {
      long long pile;
      scanf("%lld", &pile);
      sum ^= values[pile < START ? pile : START + (pile - START) % PERIOD];
    }
    printf("%d\n", sum);
  }
}
