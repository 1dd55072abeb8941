// Loads, stores and atomic updates. Every access of every thread is checked.
#include <algorithm>
#include <cstring>

#include "tools/check/simulator/fault.h"
#include "tools/check/simulator/instructions/decoder.h"

namespace poolgen::simulator {
namespace {

using Word = uint64_t;

// One instruction's accesses.
class Accessor {
 public:
  Accessor(Warp &warp, const Instruction &instruction, int elements)
      : warp_(warp),
        instruction_(instruction),
        addresses_(warp.input(instruction, 0)),
        bytes_(elements * instruction.form.type.bytes()) {
    // A wide load may cover elements that nothing uses, and it does not matter what those hold.
    const int size = instruction.form.type.bytes();
    const bool loads = instruction.access != Access::store && instruction.access != Access::atomic;
    for (int i = 0; i < elements; ++i) {
      if (!loads || (instruction.used_outputs >> i & 1) != 0)
        used_ |= ((1U << size) - 1) << i * size;
    }
  }

  // The host's copy of what a thread accesses.
  char *reach(int lane, const char *stored) const {
    warp_.lane = lane;
    Word address = addresses_[lane] + instruction_.offset;
    Space space = instruction_.form.space;
    if (space == Space::generic) {
      const Word window = address >> 32 << 32;
      space = window == shared_window  ? Space::shared
              : window == local_window ? Space::local
                                       : Space::global;
      if (space != Space::global) address -= window;
    }
    if ((address & (bytes_ - 1)) != 0) {
      throw Fault(Error::misaligned_address,
                  "a misaligned access: " + std::to_string(bytes_) + " bytes, from " +
                      std::to_string(address % bytes_) + " past a multiple of that");
    }
    Memories &memories = warp_.memories;
    if (space == Space::global || space == Space::constant) return in_global(address, stored);
    if (space == Space::shared) {
      // Shared addresses have 32 bits, in whatever register.
      return memories.shared.reach(static_cast<uint32_t>(address), bytes_, used_,
                                   instruction_.access, warp_.first_thread + lane, stored);
    }
    std::string &memory = space == Space::local ? warp_.local[lane] : memories.parameters;
    if (address < memory.size() && address + bytes_ <= memory.size()) return &memory[address];
    throw Fault(Error::illegal_address,
                "a stray access to byte " + std::to_string(address) + " of " +
                    std::to_string(memory.size()) + " in " +
                    (space == Space::local ? "local memory" : "parameters"));
  }

 private:
  char *in_global(Word address, const char *stored) const {
    const Memories &memories = warp_.memories;
    Allocation &allocation = memories.global.find(address, bytes_);
    if (memories.sample > 0 && instruction_.access == Access::store) {
      allocation.incomplete_since = std::min(allocation.incomplete_since, memories.sample);
    } else if (instruction_.steers && allocation.incomplete_since < memories.sample) {
      throw NeedsEarlierLaunches();
    }
    const Word offset = address - allocation.address;
    memories.global.note(allocation, offset, used_, instruction_.access, stored);
    return allocation.bytes() + offset;
  }

  Warp &warp_;
  const Instruction &instruction_;
  const Row &addresses_;
  int bytes_;
  uint32_t used_ = 0;
};

constexpr std::array<char, 16> nothing_stored{};

template <typename Element>
void load(Warp &warp, const Instruction &instruction) {
  const Accessor accessor(warp, instruction, instruction.output_count);
  const Type type = instruction.form.type;
  for_each_lane(warp.active, [&](int lane) {
    const char *place = accessor.reach(lane, nothing_stored.data());
    for (int i = 0; i < instruction.output_count; ++i) {
      Element element;
      std::memcpy(&element, place + i * sizeof element, sizeof element);
      warp.registers[instruction.outputs[i]][lane] = type.extend(element);
    }
  });
}

template <typename Element>
void store(Warp &warp, const Instruction &instruction) {
  const int count = instruction.input_count - 1;
  const Accessor accessor(warp, instruction, count);
  for_each_lane(warp.active, [&](int lane) {
    std::array<Element, 16 / sizeof(Element)> elements{};
    for (int i = 0; i < count; ++i) {
      elements[i] = static_cast<Element>(warp.input(instruction, i + 1)[lane]);
    }
    char *place = accessor.reach(lane, reinterpret_cast<const char *>(elements.data()));
    for (int i = 0; i < count; ++i) {
      std::memcpy(place + i * sizeof(Element), &elements[i], sizeof(Element));
    }
  });
}

// Only updates whose order cannot change what they leave are known, and only on integers.
void update(Warp &warp, const Instruction &instruction) {
  const Accessor accessor(warp, instruction, 1);
  const Type type = instruction.form.type;
  for_each_lane(warp.active, [&](int lane) {
    char *place = accessor.reach(lane, nothing_stored.data());
    Word old = 0;
    std::memcpy(&old, place, type.bytes());
    const Word given = warp.input(instruction, 1)[lane] & type.mask();
    const bool is_less = (given ^ type.sign_bit()) < (old ^ type.sign_bit());
    const std::array<Word, 6> results{old + given, is_less ? given : old, is_less ? old : given,
                                      old & given, old | given,           old ^ given};
    std::memcpy(place, &results[instruction.form.mode], type.bytes());
    if (instruction.output_count > 0) warp.registers[instruction.outputs[0]][lane] = old;
  });
}

void take_address(Decoder &decoder, const Operand &address) {
  decoder.require(address.kind == Operand::Kind::address);
  Names &names = decoder.names();
  decoder.instruction.offset = address.number;
  if (address.name.empty()) return decoder.add_input(names.literal(0));
  if (const std::optional<int32_t> base = names.find_register(address.name)) {
    return decoder.add_input(*base);
  }
  const std::optional<Placement> variable = names.find_variable(address.name);
  decoder.require(variable.has_value());
  decoder.form().space = variable->space;
  decoder.add_input(names.literal(variable->address));
}

Execute decode_load_or_store(Decoder &decoder) {
  Instruction &instruction = decoder.instruction;
  const bool loads = instruction.operation() == "ld";
  decoder.take_space();
  const bool is_noncoherent =
      loads && instruction.form.space == Space::global && decoder.take("nc");
  instruction.access = !loads           ? Access::store
                       : is_noncoherent ? Access::noncoherent_load
                                        : Access::load;
  // Hints to the caches change no result.
  decoder.take_one_of({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  const size_t count = decoder.take("v4") ? 4 : decoder.take("v2") ? 2 : 1;
  const Type type = instruction.form.type = decoder.take_type();
  decoder.require(type.bits >= 8 && type.count == 1 && count * type.bytes() <= 16);

  const Operand &first = decoder.take_operand();
  const Operand &second = decoder.take_operand();
  take_address(decoder, loads ? second : first);
  decoder.require(loads || (instruction.form.space != Space::constant &&
                            instruction.form.space != Space::parameter));
  const Operand &data = loads ? first : second;
  const std::vector<Operand> elements = data.items.empty() ? std::vector{data} : data.items;
  decoder.require(elements.size() == count);
  for (const Operand &element : elements) {
    loads ? decoder.add_output(element) : decoder.add_input(element, type);
  }
  constexpr std::array<Execute, 4> loaders{load<uint8_t>, load<uint16_t>, load<uint32_t>,
                                           load<Word>};
  constexpr std::array<Execute, 4> storers{store<uint8_t>, store<uint16_t>, store<uint32_t>,
                                           store<Word>};
  return (loads ? loaders : storers)[__builtin_ctz(type.bytes())];
}

Execute decode_update(Decoder &decoder) {
  decoder.instruction.access = Access::atomic;
  decoder.take_space();
  decoder.take("relaxed");
  decoder.take_one_of({"cta", "gpu", "sys"});
  const std::optional<int> kind = decoder.take_one_of({"add", "min", "max", "and", "or", "xor"});
  const Type type = decoder.form().type = decoder.take_type();
  decoder.require(kind && !type.is_float() && type.bits >= 32);
  decoder.form().mode = *kind;
  if (decoder.instruction.operation() == "atom") decoder.add_output(decoder.take_operand());
  take_address(decoder, decoder.take_operand());
  decoder.add_input(decoder.take_operand(), type);
  return update;
}

}  // namespace

const Opcodes &memory_opcodes() {
  static const Opcodes opcodes = {{"ld", decode_load_or_store},
                                  {"st", decode_load_or_store},
                                  {"atom", decode_update},
                                  {"red", decode_update}};
  return opcodes;
}

}  // namespace poolgen::simulator
