// Solvers with the mistakes that real ones make, one for each argument. All read --protocol cases,
// but for stale-table, which reads cases-set.
#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace {

std::vector<std::int64_t> readList() {
  std::size_t size = 0;
  std::cin >> size;
  std::vector<std::int64_t> list(size);
  for (auto& number : list) std::cin >> number;
  return list;
}

void say(bool firstWins) { std::cout << (firstWins ? "Yes\n" : "No\n"); }

int staleValue(const std::vector<std::int64_t>& takes, std::size_t pile) {
  static std::vector<int> table;
  while (table.size() <= pile) {
    std::set<int> options;
    for (std::size_t take : takes) {
      if (take <= table.size()) options.insert(table[table.size() - take]);
    }
    int value = 0;
    while (options.count(value) > 0) value++;
    table.push_back(value);
  }
  return table[pile];
}

void solve(const std::string& fault) {
  const auto takes = fault == "stale-table" ? readList() : std::vector<std::int64_t>();
  const auto piles = readList();
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < piles.size(); i++) {
    if (fault == "even-steps") {
      sum ^= i % 2 == 1 ? piles[i] : 0;
    } else if (fault == "overflow") {
      sum ^= static_cast<std::int32_t>(piles[i]);
    } else {
      sum ^= fault == "stale-table" ? staleValue(takes, piles[i]) : piles[i];
    }
    if (fault == "print-in-loop") say(sum != 0);
  }
  if (fault != "print-in-loop") say((sum != 0) != (fault == "inverted"));
}

}  // namespace

int main(int, char** arguments) {
  int cases = 0;
  std::cin >> cases;
  while (cases-- > 0) solve(arguments[1]);
}
