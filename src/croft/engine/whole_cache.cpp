#include "croft/engine/whole_cache.hpp"

#include <algorithm>
#include <chrono>

#include "croft/engine/disk_cache.hpp"
#include "croft/engine/memory_cache.hpp"

namespace croft {
namespace {

using Reads = std::vector<InputRead>;

// Quicker work is done again sooner than it is found.
constexpr std::chrono::milliseconds kWorthDisk{10};

class ReadRecorder : public Reader {
 public:
  ReadRecorder(Reader& reader, const Step& step) : reader_(reader), step_(step) {}

  const Layout& layout(Slot slot) const override { return reader_.layout(slot); }
  void scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) override {
    note(slot, region);
    reader_.scan(slot, region, see);
  }
  Data read(Slot slot, const Region& region) override {
    note(slot, region);
    return reader_.read(slot, region);
  }
  void warn(Diagnostic warning) override { reader_.warn(std::move(warning)); }
  void check_cancelled() const override { reader_.check_cancelled(); }

  Reads reads;

 private:
  void note(Slot slot, const Region& region) {
    if (is_tiled(layout(slot).kind)) {
      const auto input = std::ranges::find(step_.inputs, slot, &Link::from) - step_.inputs.begin();
      reads.push_back({static_cast<std::uint64_t>(input), region});
    }
  }

  Reader& reader_;
  const Step& step_;
};

Signature key_after(Evaluator& evaluator, const Step& step, Signature recipe, const Reads& reads) {
  recipe.add_text("result");
  for (const auto& [input, region] : reads) {
    const Slot slot = step.inputs.at(input).from;
    const Layout& layout = evaluator.layout(slot);
    const Region asked = layout.kind == DataKind::points ? anchors_of(region, layout.spill) : region;
    evaluator.get_ready_for_keys(slot, asked);
    add_region(recipe.add(input), region).add(evaluator.keys().of(slot, asked));
  }
  return recipe;
}

void remember(MemoryCache* memory, const Signature& recipe, const Reads& reads, const Signature& key,
              const std::shared_ptr<const WholeResult>& result) {
  if (memory != nullptr) {
    memory->reads.add(recipe, std::make_shared<const Reads>(reads), 128 + reads.size() * sizeof(InputRead));
    memory->wholes.add(key, result, result->bytes());
  }
}

std::shared_ptr<const WholeResult> look_up(Evaluator& evaluator, const Step& step, const Signature& recipe) {
  MemoryCache* memory = evaluator.options().memory.get();
  DiskCache* disk = evaluator.options().disk.get();
  std::shared_ptr<const Reads> reads = memory != nullptr ? memory->reads.find(recipe) : nullptr;
  const auto load_reads = [&](ByteReader& reader) {
    const auto listed = reader.get_list<InputRead>();
    ByteReader::require(
        std::ranges::all_of(listed, [&](const InputRead& read) { return read.input < step.inputs.size(); }));
    reads = std::make_shared<const Reads>(listed);
  };
  if (!reads && (disk == nullptr || !disk->load(recipe, load_reads))) {
    return nullptr;
  }
  const Signature key = key_after(evaluator, step, recipe, *reads);
  std::shared_ptr<const WholeResult> result = memory != nullptr ? memory->wholes.find(key) : nullptr;
  const auto load = [&](ByteReader& reader) { result = std::make_shared<WholeResult>(WholeResult::restore(reader)); };
  if (!result && disk != nullptr && disk->load(key, load)) {
    remember(memory, recipe, *reads, key, result);
  }
  return result;
}

}  // namespace

std::shared_ptr<const WholeResult> cached_whole(Evaluator& evaluator, const Step& step, const Signature& recipe,
                                                const std::function<std::vector<Data>(Reader&)>& work) {
  if (auto found = look_up(evaluator, step, recipe)) {
    return found;
  }
  ReadRecorder recorder(evaluator, step);
  const std::uint64_t warnings = evaluator.times_warned();
  const auto start = std::chrono::steady_clock::now();
  std::vector<Data> data = work(recorder);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  auto result = std::make_shared<const WholeResult>(std::move(data), taken.count());
  const EvaluationOptions& options = evaluator.options();
  const bool to_disk = options.disk && taken > kWorthDisk && result->can_be_archived();
  // A result that came with a warning is made again, so that the warning is too.
  if (evaluator.times_warned() == warnings && (to_disk || options.memory)) {
    const Signature key = key_after(evaluator, step, recipe, recorder.reads);
    remember(options.memory.get(), recipe, recorder.reads, key, result);
    if (to_disk) {
      options.disk->store(key, [&](ByteWriter& writer) { result->archive(writer); });
      options.disk->store(recipe, [&](ByteWriter& writer) { writer.put_list(recorder.reads); });
    }
  }
  return result;
}

}  // namespace croft
