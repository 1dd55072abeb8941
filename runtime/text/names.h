// Matches the names that people type against the names that poolgen knows. Every reader of text
// uses these, so that all forgive the same things and make the same suggestions.
#pragma once

#include <climits>
#include <initializer_list>
#include <string_view>

namespace poolgen::core {

// Equal but for letter case, and for `-` in place of `_`.
bool same_name(std::string_view a, std::string_view b);

// At most `count` leading characters. substr can throw, which would need the C++ library.
std::string_view first_chars(std::string_view text, size_t count);

// Removes and returns the first name of a list.
std::string_view take_until(std::string_view &text, char separator);

// Finds the name that a mistyped word most likely meant, among those it is shown one by one.
class NearestName {
 public:
  explicit NearestName(std::string_view word) : word_(word) {}

  void consider(std::string_view name) { consider(name, name); }
  // Suggests `name` if the word resembles `spelling`, such as another framework's word for it.
  void consider(std::string_view spelling, std::string_view name);

  // Empty if nothing was close.
  std::string_view best() const { return best_; }

 private:
  std::string_view word_;
  std::string_view best_;
  int best_distance_ = INT_MAX;
};

// The nearest of a list of strings, as a view into the list. Empty if none is close.
template <typename Names = std::initializer_list<std::string_view>>
std::string_view nearest_name(std::string_view word, const Names &names) {
  NearestName nearest(word);
  for (const auto &name : names) nearest.consider(name);
  return nearest.best();
}

}  // namespace poolgen::core
