#include <iostream>

int main() {
  std::ios::sync_with_stdio(false);
  int cases, n, pile;
  for (std::cin >> cases; cases > 0; cases--) {
    int sum = 0;
    bool allOnes = true;
    for (std::cin >> n; n > 0; n--) {
      std::cin >> pile;
      sum ^= pile;
      allOnes &= pile == 1;
    }
    std::cout << (allOnes == (sum == 0) ? "Alice\n" : "Bob\n");
  }
}
