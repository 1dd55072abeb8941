// A small random generator (SplitMix64). Unlike the standard distributions, it gives the same
// numbers with every C++ library, so a seed reproduces a failure on any machine.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace poolgen::core {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  // Both ends included.
  int64_t integer(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(bits() % static_cast<uint64_t>(high - low + 1));
  }

  double real(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
  }

  double log_uniform(double low, double high) { return low * std::pow(high / low, real(0, 1)); }

  bool one_in(int64_t count) { return integer(1, count) == 1; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[bits() % choices.size()];
  }

 private:
  uint64_t state_;
};

}  // namespace poolgen::core
