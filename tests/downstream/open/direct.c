/* Calls direct entries that take extents and strides, with no runtime. */
#include <stdio.h>

#include "any.h"

#define CHECK(condition)                                    \
  if (!(condition)) {                                       \
    fprintf(stderr, "line %d: %s\n", __LINE__, #condition); \
    return 1;                                               \
  }

static char scratch[ANY_STEM_SCRATCH_BYTES + ANY_SCALED_SCRATCH_BYTES + 1];
static float x[3 * 2 * 20 * 40];
static float joined[3 * 5 * 10 * 20];

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

/* Pools the corner of x into channels 2 and 3 of a tensor that has five. */
static int check_slice(int64_t batch, int64_t height, int64_t width) {
  int64_t shape[4];
  CHECK(any_stem_shapes(shape, batch, height, width) == POOLGEN_OK);
  CHECK(shape[0] == batch && shape[1] == 2 && shape[2] == (height + 1) / 2 &&
        shape[3] == (width + 1) / 2);
  const int64_t plane = shape[2] * shape[3];
  const int64_t x_strides[] = {1600, 800, 40, 1};
  const int64_t y_strides[] = {5 * plane, plane, shape[3], 1};
  for (int i = 0; i < 3000; ++i) joined[i] = -1;
  CHECK(any_stem(x, joined + 2 * plane, scratch, batch, height, width, x_strides, y_strides) == 0);

  for (int64_t i = 0; i < 3000; ++i) {
    const int64_t image = i / plane / 5;
    const int64_t channel = i / plane % 5 - 2;
    /* x only grows, so a window's maximum is its last tap. */
    const int64_t row = least(i % plane / shape[3] * 2 + 2 - height % 2, height - 1);
    const int64_t column = least(i % shape[3] * 2 + 2 - width % 2, width - 1);
    const int is_written = image < batch && channel >= 0 && channel < 2;
    CHECK(joined[i] == (is_written ? x[image * 1600 + channel * 800 + row * 40 + column] : -1));
  }
  return 0;
}

static int check_refusals(void) {
  const int64_t colliding[] = {8, 2, 2, 1};
  const int64_t reversed[] = {8, 4, -2, 1};
  CHECK(any_stem(x, joined, scratch, 1, 4, 4, NULL, NULL) == POOLGEN_OK);
  CHECK(any_stem(x, joined, scratch, -1, 4, 4, NULL, NULL) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem(x, joined, scratch, 1, 0, 4, NULL, NULL) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem(x, joined, scratch, 1, 1 << 15, 1 << 15, NULL, NULL) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem(x, joined, scratch, 1, 4, 4, NULL, colliding) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem(x, joined, scratch, 1, 4, 4, NULL, reversed) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem(x, x + 31, scratch, 1, 4, 4, NULL, NULL) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem(x, NULL, scratch, 1, 4, 4, NULL, NULL) == POOLGEN_INVALID_ARGUMENT);
  CHECK(any_stem_shapes(NULL, 1, INT64_MAX, 4) == POOLGEN_INVALID_ARGUMENT);
  return 0;
}

static int check_empty_batch(void) {
  float totals[] = {1, 1, 1, 1, 1};
  CHECK(any_stem(NULL, NULL, scratch, 0, 4, 4, NULL, NULL) == POOLGEN_OK);
  CHECK(any_scaled(NULL, x, NULL, NULL, totals, totals + 2, scratch, 0) == POOLGEN_OK);
  for (int i = 0; i < 5; ++i) CHECK(totals[i] == (i < 4 ? 0 : 1));
  return 0;
}

int main(void) {
  for (int i = 0; i < 4800; ++i) x[i] = (float)i;
  CHECK(any_library()->version == 2);
  for (int64_t height = 1; height <= 20; ++height) {
    for (int64_t width = 1; width <= 40; ++width) CHECK(!check_slice(1 + width % 3, height, width));
  }
  return check_refusals() || check_empty_batch();
}
