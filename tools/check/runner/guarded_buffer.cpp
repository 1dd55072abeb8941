// Guard pages from mmap. Each buffer tells the supervisor where it lies, so that a crash can name
// it.
#include "tools/check/runner/guarded_buffer.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "tools/check/runner/supervisor.h"

namespace poolgen::core {
namespace {

const std::function<void()> *small_stack_call = nullptr;

}  // namespace

GuardedBuffer::GuardedBuffer(std::string name, size_t bytes, size_t alignment, Placement placement)
    : name_(std::move(name)), size_(bytes) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t lead = placement == Placement::misaligned ? alignment : 0;
  page_bytes_ = (lead + bytes + page - 1) / page * page;
  void *const mapping = mmap(nullptr, page_bytes_ + 2 * guard_bytes, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  pages_ = static_cast<char *>(mapping) + guard_bytes;
  // An emulator may refuse to protect nothing.
  if (page_bytes_ > 0 && mprotect(pages_, page_bytes_, PROT_READ | PROT_WRITE) != 0) {
    munmap(mapping, page_bytes_ + 2 * guard_bytes);
    throw std::bad_alloc();
  }
  madvise(pages_, page_bytes_, MADV_HUGEPAGE);  // only to be quicker
  data_ = placement == Placement::page_end ? pages_ + (page_bytes_ - bytes) / alignment * alignment
                                           : pages_ + lead;
  std::fill(pages_, data_, canary);
  std::fill(data_ + size_, pages_ + page_bytes_, canary);
  note_buffer(name_, data_, size_);
}

GuardedBuffer::~GuardedBuffer() {
  forget_buffer(data_);
  munmap(pages_ - guard_bytes, page_bytes_ + 2 * guard_bytes);
}

void GuardedBuffer::make_read_only() {  // NOLINT(readability-make-member-function-const)
  mprotect(pages_, page_bytes_, PROT_READ);
}

// NOLINTNEXTLINE(readability-make-member-function-const)
void GuardedBuffer::guard_pages_within(size_t begin, size_t end) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t first = (data_ - pages_ + begin + page - 1) / page * page;
  const size_t last = (data_ - pages_ + end) / page * page;
  if (first >= last) return;
  mprotect(pages_ + first, last - first, PROT_NONE);
  note_gaps_are_guarded(data_);
}

std::optional<std::string> GuardedBuffer::find_stray_write() const {
  for (const auto &[begin, end] :
       {std::pair(pages_, data_), {data_ + size_, pages_ + page_bytes_}}) {
    const char *changed = std::find_if(begin, end, [](char byte) { return byte != canary; });
    if (changed != end) return "wrote " + describe_offset(name_, size_, changed - data_);
  }
  return std::nullopt;
}

std::string describe_offset(const std::string &name, size_t size, ptrdiff_t offset) {
  const ptrdiff_t past = offset - static_cast<ptrdiff_t>(size);
  if (offset < 0) return std::to_string(-offset) + " bytes before the start of " + name;
  if (past >= 0) return std::to_string(past) + " bytes past the end of " + name;
  return "byte " + std::to_string(offset) + " of " + name;
}

// A thread would do, but on AArch64 its stack cannot be this small.
void call_on_small_stack(const std::function<void()> &call) {
  const GuardedBuffer stack("the 64 KB stack", small_stack_bytes, 1, Placement::page_start);
  std::memset(stack.data(), 0xff, stack.size());
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = stack.data();
  callee.uc_stack.ss_size = stack.size();
  callee.uc_link = &caller;
  small_stack_call = &call;
  makecontext(&callee, [] { (*small_stack_call)(); }, 0);
  swapcontext(&caller, &callee);
}

}  // namespace poolgen::core
