// For pipelines whose tiles have sizes that only a run knows. Halide cannot infer the bounds of
// such tiles, so the pipeline writes its loops out as updates, and promises the bounds itself.
#pragma once

#include <Halide.h>

#include <string>
#include <vector>

#include "schedules/window/stages.h"

namespace poolgen::core {

// The loops of one update: a vector's lanes, and then loops whose ranges may come from data.
class Loops {
 public:
  // If `variants` is above 0, the second of `names` has so many steps, which are written out. If
  // `tasks` is defined, the last has so many.
  Loops(int lanes, const std::vector<std::string> &names, int variants = 0,
        const Halide::Expr &tasks = {});

  Halide::RVar lane() const { return domain_[0]; }
  Halide::RVar operator[](const std::string &name) const;

  // Makes a loop run from `begin` to `end`, which may depend on the loops outside it.
  Halide::RVar range(const std::string &name, const Halide::Expr &begin, const Halide::Expr &end);

  // Records the update that `func` has just been given, for the schedule.
  void note_update(const Halide::Func &func, VectorUpdates &updates) const;

 private:
  std::vector<std::string> names_;
  Halide::RDom domain_;
  bool has_variants_;
};

// Division of numbers that are not negative, which is cheaper than Halide's signed one.
Halide::Expr quotient(const Halide::Expr &a, const Halide::Expr &b);
Halide::Expr remainder(const Halide::Expr &a, const Halide::Expr &b);
Halide::Expr parts_in(const Halide::Expr &whole, const Halide::Expr &part);  // rounded up

// `start + offset`, with the promise that it lies in a buffer of `room` elements. `offset` is a
// vector of at most `reach` elements, which stays outside the promise so that it remains dense.
Halide::Expr inside(const Halide::Expr &room, const Halide::Expr &start,
                    const Halide::Expr &offset = 0, int reach = 1);

}  // namespace poolgen::core
