// The usual way to solve positions that each have a subtraction set of their own: a mex for every
// pile up to the largest. Prints the seconds that solving took, without reading and writing.
//
//   own_sets ROWS FOLDER
#include <algorithm>
#include <chrono>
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
  static int values[10001];
  // The last pile that could reach each value, so that it is never cleared within a row.
  int seen_at[128];
  std::fill(std::begin(seen_at), std::end(seen_at), -1);
  std::sort(moves.begin(), moves.end());
  int largest = *std::max_element(piles.begin(), piles.end());
  std::size_t usable = 0;
  for (int pile = 0; pile <= largest; pile++) {
    while (usable < moves.size() && moves[usable] <= pile) usable++;
    for (std::size_t i = 0; i < usable; i++) seen_at[values[pile - moves[i]]] = pile;
    int value = 0;
    while (seen_at[value] == pile) value++;
    values[pile] = value;
  }
  int total = 0;
  for (int pile : piles) total ^= values[pile];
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
