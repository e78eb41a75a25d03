// subtraction:2,5,7 for --protocol cases, with a new table for each pile.
// The argument says how often to do that work.
#include <cstdlib>
#include <iostream>
#include <vector>

int grundy(int pile) {
  std::vector<int> table(pile + 1);
  for (int size = 0; size <= pile; size++) {
    unsigned seen = 0;
    for (int take : {2, 5, 7}) {
      if (take <= size) seen |= 1u << table[size - take];
    }
    while (seen >> table[size] & 1) table[size]++;
  }
  return table[pile];
}

int main(int, char** arguments) {
  int rounds = std::atoi(arguments[1]);
  int cases;
  std::cin >> cases;
  while (cases-- > 0) {
    int piles;
    std::cin >> piles;
    int sum = 0;
    while (piles-- > 0) {
      int pile;
      std::cin >> pile;
      // Volatile, or the compiler would keep only the last round.
      volatile int size = pile, value = 0;
      for (int round = 0; round < rounds; round++) value = grundy(size);
      sum ^= value;
    }
    std::cout << (sum != 0 ? "Yes\n" : "No\n");
  }
}
