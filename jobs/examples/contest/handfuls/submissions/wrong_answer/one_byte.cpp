// Eight bits are too few once a Grundy value is above 8.
#include <iostream>
#include <vector>

int main() {
  int cases, k, n, pile;
  for (std::cin >> cases; cases > 0; cases--) {
    std::cin >> k;
    std::vector<int> takes(k), values(2001);
    for (int& take : takes) std::cin >> take;
    for (int size = 1; size <= 2000; size++) {
      unsigned char seen = 0;
      for (int i = 0; i < k && takes[i] <= size; i++) seen |= 1 << values[size - takes[i]];
      while (seen >> values[size] & 1) values[size]++;
    }
    int sum = 0;
    for (std::cin >> n; n > 0; n--) std::cin >> pile, sum ^= values[pile];
    std::cout << (sum != 0 ? "Win\n" : "Lose\n");
  }
}
