#include "entries.h"

#include "ports.h"

static char scratch[PORTS_CODES_SCRATCH_BYTES + PORTS_CELLS_SCRATCH_BYTES +
                    PORTS_HALVES_SCRATCH_BYTES + PORTS_LINE_SCRATCH_BYTES +
                    PORTS_BLUR_SCRATCH_BYTES + 1];

/* Sets the two bits that choose how to round, where 0 is to nearest, and returns the old ones. */
static unsigned exchange_rounding(unsigned mode) {
#if defined(__x86_64__)
  const unsigned before = __builtin_ia32_stmxcsr();
  __builtin_ia32_ldmxcsr((before & ~(3U << 13)) | mode << 13);
  return before >> 13 & 3;
#else
  uint64_t before = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(before));
  __asm__ volatile("msr fpcr, %0" : : "r"((before & ~(3U << 22)) | mode << 22) : "memory");
  return before >> 22 & 3;
#endif
}

static int codes_are_right(void) {
  static uint8_t x[25 * 32];
  static uint8_t y[32];
  for (int i = 0; i < 25 * 32; ++i) x[i] = (uint8_t)(i * i / 7);
  if (ports_codes(x, y, scratch) != POOLGEN_OK) return 0;
  for (int c = 0; c < 32; ++c) {
    int sum = 0;
    for (int tap = 0; tap < 25; ++tap) sum += x[tap * 32 + c];
    if (y[c] != (sum + 12) / 25) return 0;
  }
  return 1;
}

/* Three thirds of 7 cells must not reach into an eighth. */
static int cells_are_right(void) {
  static const float box[] = {0, 0, 0, 6, 6};
  static float x[64];
  static float y[9];
  for (int i = 0; i < 64; ++i) x[i] = (float)i;
  return ports_cells(x, box, y, scratch, 1) == POOLGEN_OK && y[8] == 6 * 8 + 6;
}

/* The mean of two neighbouring numbers is a tie, which goes to the even one. */
static int halves_are_right(void) {
  static uint16_t x[32];
  static uint16_t y[16];
  for (int c = 0; c < 16; ++c) {
    x[c] = (uint16_t)(c * 0x0f01);
    x[16 + c] = (uint16_t)(x[c] + 1);
  }
  if (ports_halves(x, y, scratch) != POOLGEN_OK) return 0;
  for (int c = 0; c < 16; ++c) {
    if (y[c] != x[c] + x[c] % 2) return 0;
  }
  return 1;
}

static int line_is_right(int width) {
  static float x[300];
  static float y[150];
  int64_t shape[3];
  for (int i = 0; i < width; ++i) x[i] = (float)-i;
  if (ports_line_shapes(shape, width) != POOLGEN_OK || shape[2] != width / 2) return 0;
  if (ports_line(x, y, scratch, width) != POOLGEN_OK) return 0;
  for (int i = 0; i < width / 2; ++i) {
    if (y[i] != (float)(-2 * i)) return 0;
  }
  return 1;
}

static int blur_is_right(void) {
  static float x[4 * 64 * 1024];
  static float y[4 * 61 * 1021];
  for (int i = 0; i < 4 * 64 * 1024; ++i) x[i] = (float)(i % 1024 * 2);
  if (ports_blur(x, y, scratch) != POOLGEN_OK) return 0;
  for (int i = 0; i < 4 * 61 * 1021; ++i) {
    if (y[i] != (float)(i % 1021 * 2 + 3)) return 0;
  }
  return 1;
}

static int first_failure(void) {
  if (!codes_are_right()) return 1;
  if (!cells_are_right()) return 2;
  if (!halves_are_right()) return 3;
  if (!line_is_right(5) || !line_is_right(300)) return 4;
  return blur_is_right() ? 0 : 5;
}

int check_entries(void) {
  for (unsigned mode = 0; mode < 4; ++mode) {
    exchange_rounding(mode);
    const int failure = first_failure();
    if (exchange_rounding(0) != mode) return (int)mode * 10 + 9;
    if (failure) return (int)mode * 10 + failure;
  }
  return 0;
}
