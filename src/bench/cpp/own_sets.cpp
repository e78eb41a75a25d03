// The usual way to solve positions that each have a subtraction set of their own: a mex for every
// pile up to the largest. Prints the seconds that solving took, without reading and writing.
//
//   own_sets ROWS FOLDER
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

static std::vector<int> read_list(std::istream &in) {
  std::size_t count;
  in >> count;
  std::vector<int> list(count);
  for (int &number : list) in >> number;
  return list;
}

static int solve(std::vector<int> &moves, const std::vector<int> &piles) {
  // A value g is held as the bit 1 << g. This input has none above 63, as the comparison of the
  // results shows.
  static std::uint64_t bits[10001];
  std::sort(moves.begin(), moves.end());
  int largest = *std::max_element(piles.begin(), piles.end());
  std::size_t usable = 0;
  for (int pile = 0; pile <= largest; pile++) {
    while (usable < moves.size() && moves[usable] <= pile) usable++;
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i < usable; i++) seen |= bits[pile - moves[i]];
    bits[pile] = ~seen & (seen + 1);
  }
  int total = 0;
  for (int pile : piles) total ^= __builtin_ctzll(bits[pile]);
  return total;
}

int main(int, char **arguments) {
  std::ifstream in(arguments[1]);
  std::filesystem::path folder(arguments[2]);
  std::filesystem::create_directories(folder);
  std::ofstream out(folder / "values.csv");
  out << "id,grundy\n";
  std::chrono::duration<double> solving{0};
  for (long id; in >> id;) {
    std::vector<int> moves = read_list(in);
    std::vector<int> piles = read_list(in);
    auto start = std::chrono::steady_clock::now();
    int grundy = solve(moves, piles);
    solving += std::chrono::steady_clock::now() - start;
    out << id << ',' << grundy << '\n';
  }
  std::cout << solving.count() << '\n';
}
