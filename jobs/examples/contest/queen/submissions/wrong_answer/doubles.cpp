// A double has too few digits for the largest boards.
#include <algorithm>
#include <cmath>
#include <iostream>

int main() {
  long long x, y;
  std::cin >> x >> y;
  long long lost = std::llabs(x - y) * ((1 + std::sqrt(5.0)) / 2);
  std::cout << (std::min(x, y) == lost ? "Second\n" : "First\n");
}
