// Finds peaks in a map of scores and blurs a picture, at a size that only the run knows.
//
//   images [HEIGHT WIDTH]

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <vector>

#include "filters.h"

namespace {

// Two hills, of which the lower is under the threshold.
int64_t count_peaks(int64_t height, int64_t width) {
  std::vector<float> scores(height * width, 0.0F);
  scores.front() = 0.2F;
  scores.back() = 0.9F;
  const float least = 0.5F;

  std::vector<uint8_t> is_peak(scores.size());
  std::vector<char> scratch(FILTERS_PEAKS_SCRATCH_BYTES);
  if (filters_peaks(scores.data(), &least, is_peak.data(), scratch.data(), height, width))
    return -1;
  return std::count(is_peak.begin(), is_peak.end(), 1);
}

// A grey picture must stay grey right up to its edges, whatever lies between its rows.
bool blur_keeps_grey(int64_t height, int64_t width) {
  constexpr int64_t channels = FILTERS_BLUR_X_DIM3;
  const int64_t pitch = width * channels + 16;
  std::vector<uint8_t> picture(height * pitch, 255);
  for (int64_t row = 0; row < height; ++row)
    std::fill_n(&picture[row * pitch], width * channels, 90);

  const std::array<int64_t, 4> strides{height * pitch, pitch, channels, 1};
  std::vector<uint8_t> blurred(height * width * channels);
  std::vector<char> scratch(FILTERS_BLUR_SCRATCH_BYTES);
  const int status = filters_blur(picture.data(), blurred.data(), scratch.data(), height, width,
                                  strides.data(), nullptr);
  return status == POOLGEN_OK &&
         std::all_of(blurred.begin(), blurred.end(), [](uint8_t value) { return value == 90; });
}

}  // namespace

int main(int argc, char **argv) {
  const int64_t height = argc == 3 ? std::strtoll(argv[1], nullptr, 10) : 75;
  const int64_t width = argc == 3 ? std::strtoll(argv[2], nullptr, 10) : 101;
  if (std::min(height, width) < 1 || std::max(height, width) > 20000) {
    std::cerr << "give a height and a width from 1 to 20000\n";
    return 2;
  }
  const int64_t peaks = count_peaks(height, width);
  const bool is_grey = blur_keeps_grey(height, width);
  std::cout << peaks << " peak; the blurred picture is " << (is_grey ? "grey" : "wrong") << '\n';
  return peaks == 1 && is_grey ? 0 : 1;
}
