// One list of fields for each message serves both directions. Every target is little-endian.
#include "tools/check/runner/protocol.h"

#include <type_traits>

namespace poolgen::core {
namespace {

template <typename T>
constexpr bool is_scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// `Message` is const when writing.
template <typename Archive, typename Message>
void fields(Archive &archive, Message &m) {
  using Type = std::remove_const_t<Message>;
  const auto each = [&](auto &...field) { (archive(field), ...); };
  if constexpr (std::is_same_v<Type, Tensor>) {
    each(m.type, m.shape, m.bytes);
  } else if constexpr (std::is_same_v<Type, Job>) {
    each(m.action, m.kernels, m.boxes, m.inputs, m.sizes);
  } else if constexpr (std::is_same_v<Type, KernelSize>) {
    each(m.kernel, m.size);
  } else if constexpr (std::is_same_v<Type, JobSettings>) {
    each(m.threads, m.seed, m.bench_seconds, m.hang_seconds, m.cold_caches, m.counts_instructions,
         m.drop_ratio, m.size_share);
  } else if constexpr (std::is_same_v<Type, Work>) {
    each(m.library, m.table_function, m.settings, m.jobs);
  } else if constexpr (std::is_same_v<Type, Timing>) {
    each(m.min_seconds, m.median_seconds);
  } else if constexpr (std::is_same_v<Type, KernelResult>) {
    each(m.outcome, m.message, m.device, m.emulated, m.size, m.sizes_tried, m.status, m.outputs,
         m.kernel, m.stream, m.bytes, m.instructions);
  } else {
    each(m.kernel, m.result);
  }
}

struct Writer {
  std::string bytes;

  template <typename T>
  void operator()(const T &value) {
    if constexpr (is_scalar<T>) {
      bytes.append(reinterpret_cast<const char *>(&value), sizeof(T));
    } else {
      fields(*this, value);
    }
  }
  void operator()(const std::string &text) {
    (*this)(uint64_t{text.size()});
    bytes += text;
  }
  template <typename T>
  void operator()(const std::vector<T> &items) {
    (*this)(uint64_t{items.size()});
    for (const T &item : items) (*this)(item);
  }
};

struct Reader {
  std::string_view rest;
  bool ok = true;

  std::string_view take(uint64_t size) {
    ok = ok && size <= rest.size();
    if (!ok) return {};
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }
  uint64_t take_count() {
    uint64_t count = 0;
    (*this)(count);
    return count;
  }

  template <typename T>
  void operator()(T &value) {
    if constexpr (is_scalar<T>) {
      take(sizeof(T)).copy(reinterpret_cast<char *>(&value), sizeof(T));
    } else {
      fields(*this, value);
    }
  }
  void operator()(std::string &text) { text = take(take_count()); }
  template <typename T>
  void operator()(std::vector<T> &items) {
    for (uint64_t left = take_count(); left > 0 && ok; --left) (*this)(items.emplace_back());
  }
};

}  // namespace

std::string encode(const Work &work) {
  Writer writer{std::string(runner_greeting)};
  writer(work);
  return std::move(writer.bytes);
}

std::string encode(const Answer &answer) {
  Writer writer;
  writer(answer);
  return std::move(writer.bytes);
}

std::optional<Work> decode_work(std::string_view bytes) {
  Reader reader{bytes};
  if (reader.take(runner_greeting.size()) != runner_greeting) return std::nullopt;
  Work work;
  reader(work);
  if (!reader.ok || !reader.rest.empty()) return std::nullopt;
  return work;
}

std::optional<std::vector<Answer>> decode_answers(std::string_view bytes) {
  const size_t start = bytes.find(runner_greeting);
  if (start == std::string_view::npos) return std::nullopt;
  Reader reader{bytes.substr(start + runner_greeting.size())};
  std::vector<Answer> answers;
  while (reader.ok) reader(answers.emplace_back());
  answers.pop_back();
  return answers;
}

}  // namespace poolgen::core
