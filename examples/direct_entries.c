/* Calls generated kernels as plain C functions, and checks what they give. It needs no runtime:
 *
 *   poolgen generate resnet.toml --out lib
 *   poolgen generate rcnn.toml --out lib
 *   cc direct_entries.c -I lib lib/libresnet.a lib/librcnn.a -lm
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rcnn.h"
#include "resnet.h"

static void *allocate(size_t bytes) {
  void *memory = malloc(bytes + 1); /* malloc(0) may give NULL */
  if (!memory) abort();
  return memory;
}

static int report(const char *kernel, int status, int wrong) {
  printf("%s: status %d, %d wrong values\n", kernel, status, wrong);
  return status == POOLGEN_OK && wrong == 0;
}

static float window_max(const float *plane, int row, int column) {
  float largest = -INFINITY;
  for (int h = 2 * row - 1; h <= 2 * row + 1; ++h) {
    for (int w = 2 * column - 1; w <= 2 * column + 1; ++w) {
      if (h >= 0 && w >= 0) largest = fmaxf(largest, plane[h * 112 + w]);
    }
  }
  return largest;
}

static int check_stem(void) {
  static float x[64][112 * 112];
  static float y[64][56 * 56];
  for (int c = 0; c < 64; ++c) {
    for (int i = 0; i < 112 * 112; ++i) x[c][i] = (float)((i * 7919 + c * 31) % 1009 - 700);
  }

  void *scratch = allocate(RESNET_STEM_SCRATCH_BYTES);
  const int status = resnet_stem(&x[0][0], &y[0][0], scratch);
  free(scratch);

  int wrong = 0;
  for (int c = 0; c < 64; ++c) {
    for (int i = 0; i < 56 * 56; ++i) wrong += y[c][i] != window_max(x[c], i / 56, i % 56);
  }
  return report("resnet_stem", status, wrong);
}

/* Each cell of the map holds its own column, so each bin must give the column of its centre. */
static int check_boxes(void) {
  static float x[200][304][256];
  static float y[2][7][7][256];
  const float rois[2][5] = {{0, 100, 80, 324, 400}, {0, 600.5F, 33, 700, 90.25F}};
  for (int cell = 0; cell < 200 * 304; ++cell) {
    for (int c = 0; c < 256; ++c) x[cell / 304][cell % 304][c] = (float)(cell % 304);
  }

  void *scratch = allocate(RCNN_BOXES_SCRATCH_BYTES);
  const int status = rcnn_boxes(&x[0][0][0], &rois[0][0], &y[0][0][0][0], scratch, 2);
  free(scratch);

  int wrong = 0;
  for (int box = 0; box < 2; ++box) {
    const double left = rois[box][1] * 0.25 - 0.5;
    const double bin_width = (rois[box][3] - rois[box][1]) * 0.25 / 7;
    for (int bin = 0; bin < 7 * 7; ++bin) {
      const double centre = left + (bin % 7 + 0.5) * bin_width;
      for (int c = 0; c < 256; ++c) wrong += !(fabs(y[box][bin / 7][bin % 7][c] - centre) < 1e-3);
    }
  }
  return report("rcnn_boxes", status, wrong);
}

int main(void) {
  const int stem_is_right = check_stem();
  const int boxes_are_right = check_boxes();
  return stem_is_right && boxes_are_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
