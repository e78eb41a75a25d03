// Works each value out again whenever it is needed.
#include <iostream>
#include <vector>

int value(const std::vector<int>& takes, int size) {
  int seen = 0, least = 0;
  for (int take : takes) seen |= take <= size ? 1 << value(takes, size - take) : 0;
  while (seen >> least & 1) least++;
  return least;
}

int main() {
  int cases, k, n, pile;
  for (std::cin >> cases; cases > 0; cases--) {
    std::cin >> k;
    std::vector<int> takes(k);
    for (int& take : takes) std::cin >> take;
    int sum = 0;
    for (std::cin >> n; n > 0; n--) std::cin >> pile, sum ^= value(takes, pile);
    std::cout << (sum != 0 ? "Win\n" : "Lose\n");
  }
}
