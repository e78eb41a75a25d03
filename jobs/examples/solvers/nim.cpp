// Nim, for --protocol cases: the first player wins when the XOR of the piles is not 0.
#include <cstdint>
#include <iostream>

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases-- > 0) {
    int piles;
    std::cin >> piles;
    std::int64_t sum = 0;
    while (piles-- > 0) {
      std::int64_t stones;
      std::cin >> stones;
      sum ^= stones;
    }
    std::cout << (sum != 0 ? "Yes\n" : "No\n");
  }
}
