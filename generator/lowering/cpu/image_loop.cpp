#include "generator/lowering/cpu/image_loop.h"

#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

// Where there would be too many tasks to number, each is a whole image.
ImageLoop::ImageLoop(const KernelInterface &kernel, const Expr &tasks)
    : kernel_(kernel),
      images_(number_at(kernel.whole_problem(), batch_slot)),
      tasks_per_image_(select(cast<int64_t>(images_) * tasks > Expr(max_extent), 1, tasks)) {}

Expr ImageLoop::task_count() const {
  return images_ * tasks_per_image_;
}

Stmt ImageLoop::around(Stmt body) const {
  const Problem &whole = kernel_.whole_problem();
  const Operands operands = operands_of(whole);
  const std::string &name = image_parameter().name();
  const Expr image = Variable::make(Int(32), name);
  for (const auto &binding : kernel_.bindings()) {
    if (!is_image(operands.items[binding.operand])) continue;
    const std::string pointer = binding.buffer.name() + ".pointer";
    const Expr offset =
        image * image_stride(whole, binding.operand) * binding.buffer.type().bytes();
    const Expr address = reinterpret<int64_t>(Variable::make(Handle(), pointer)) + offset;
    body = LetStmt::make(pointer, reinterpret(Handle(), address), body);
  }

  const Expr each = Variable::make(Int(32), "tasks_per_image");
  const Expr begin = Variable::make(Int(32), "begin");
  const Expr end = Variable::make(Int(32), "end");
  body = LetStmt::make("begin", max(begin - image * each, 0), body);
  body = LetStmt::make("end", select(each == 1, Int(32).max(), end - image * each), body);
  const Expr first = begin / each;
  const Expr last = min((end - 1) / each, images_ - 1);
  body = For::make(name, first, last + 1 - first, ForType::Serial, Partition::Never,
                   DeviceAPI::None, body);
  return LetStmt::make("tasks_per_image", tasks_per_image_, IfThenElse::make(begin < end, body));
}

}  // namespace poolgen::core
