#include "runtime/text/names.h"

#include <algorithm>
#include <array>

namespace poolgen::core {
namespace {

constexpr size_t longest_compared = 64;

char folded(char c) {
  if (c == '-') return '_';
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

// The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b.
int edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<int, longest_compared + 1>, longest_compared + 1> cost{};
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = static_cast<int>(i + j);
        continue;
      }
      const int replaced = cost[i - 1][j - 1] + (folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
          folded(a[i - 2]) == folded(b[j - 1])) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return folded(x) == folded(y); });
}

std::string_view first_chars(std::string_view text, size_t count) {
  text.remove_suffix(text.size() - std::min(count, text.size()));
  return text;
}

std::string_view take_until(std::string_view &text, char separator) {
  const std::string_view head = first_chars(text, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

void NearestName::consider(std::string_view spelling, std::string_view name) {
  const size_t shorter = std::min(word_.size(), spelling.size());
  const size_t longer = std::max(word_.size(), spelling.size());
  if (longer > longest_compared) return;
  const int distance = edit_distance(word_, spelling);
  const bool is_typo = static_cast<size_t>(distance) <= (longer + 1) / 3;
  const bool is_prefix =
      shorter >= 3 && same_name(first_chars(word_, shorter), first_chars(spelling, shorter));
  if ((is_typo || is_prefix) && distance < best_distance_) {
    best_distance_ = distance;
    best_ = name;
  }
}

}  // namespace poolgen::core
