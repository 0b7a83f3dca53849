#include "croft/engine/step_signing.hpp"

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/engine/digest.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/prefab.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {
namespace {

// Tables, curves and meshes are not noted as they are read: a key covers them as the step's inputs.
class Witness : public Surroundings, public Reader {
 public:
  Witness(Surroundings& surroundings, Signature& signature) : around_(surroundings), signature_(signature) {}

  const WorldSettings& world() const override { return around_.world(); }
  Reader& reader() override { return *this; }
  void add_asset(Asset asset) override { around_.add_asset(std::move(asset)); }
  // What is made once is handed out as stored results, whose keys are their content.
  std::vector<Data> make_once(const Step& step, const SurveyArea& work) override {
    return around_.make_once(step, work);
  }
  std::shared_ptr<const Prefab> prefab(const SettledNode& node, std::map<const Pin*, Setting> fixed) override {
    auto made = around_.prefab(node, std::move(fixed));
    signature_.add(made->signature());
    return made;
  }
  void note(std::uint64_t hash) override { signature_.add(hash); }
  Setting parameter(const std::string& name) override {
    Setting value = around_.parameter(name);
    note(value.hash());
    return value;
  }
  Target target(const std::string& node, const std::string& member) override {
    Target found = around_.target(node, member);
    note(found.raster ? layout(*found.raster).identity : content_hash(found.meaning.value, 0));
    return found;
  }

  const Layout& layout(Slot slot) const override { return around_.reader().layout(slot); }
  void scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) override {
    Digest all;
    around_.reader().scan(slot, region, [&](const Data& part) {
      add_if_tiled(all, slot, part);
      see(part);
    });
    signature_.add(all.low).add(all.high);
  }
  Data read(Slot slot, const Region& region) override {
    Data data = around_.reader().read(slot, region);
    Digest all;
    add_if_tiled(all, slot, data);
    signature_.add(all.low).add(all.high);
    return data;
  }
  void warn(Diagnostic warning) override { around_.reader().warn(std::move(warning)); }
  void check_cancelled() const override { around_.reader().check_cancelled(); }

 private:
  void add_if_tiled(Digest& digest, Slot slot, const Data& data) const {
    if (is_tiled(layout(slot).kind)) {
      digest.add_exactly(data);
    }
  }

  Surroundings& around_;
  Signature& signature_;
};

}  // namespace

Signature signature_of(const NodeType& type, const SettledNode& node, const WorldSettings& world) {
  Signature signature;
  signature.add_text(type.name).add(type.version).add(type.fingerprint);
  signature.add(node.salt).add(world.seed).add_number(world.spacing);
  for (const Pin* pin : type.pins_in_role(Pin::Role::parameter)) {
    // A file counts by its content, so that a world may move to another folder.
    if (const auto given = node.given.find(pin); given != node.given.end()) {
      signature.add_text(pin->name).add(pin->param_kind == ParamKind::file ? 0 : given->second.hash());
    }
  }
  return signature;
}

void prepare_signed(Step& step, std::size_t index, const SettledNode& node, Surroundings& surroundings,
                    const std::function<Evaluate(Setup&)>& prepare) {
  Witness witness(surroundings, step.signature);
  Setup setup(step, index, node, witness);
  step.evaluate = prepare(setup);
  for (const auto& [pin, setting] : node.given) {
    if (pin->param_kind == ParamKind::file && !step.stored && !step.content) {
      witness.note(surroundings.world().files.version(utf8_path(parameter_value<FilePath>(setting).path)).value_or(0));
    }
  }
}

}  // namespace croft
