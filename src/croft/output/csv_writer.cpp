#include "croft/output/csv_writer.hpp"

#include "croft/core/files.hpp"
#include "croft/output/node_sheet.hpp"
#include "croft/output/sheet.hpp"

namespace croft {
namespace {

class CsvWriter : public Writer {
 public:
  CsvWriter(const std::filesystem::path& folder, const AttributeTypes& attributes)
      : file_(folder / "instances.csv"), columns_(field_columns(Field::sz)) {
    columns_.insert(columns_.begin(), {.title = "asset", .attribute = std::string(kAssetAttribute)});
    add_attribute_columns(attributes, columns_);
    file_.append(csv_titles(columns_, true));
  }

  InOrder encode(const Chunk& chunk) override {
    std::vector<std::string> texts;
    texts.reserve(chunk.instances.size());
    for (const InstanceBatch& batch : chunk.instances) {
      texts.push_back(csv_rows(batch.points, columns_, true));
    }
    return [this, rows = std::move(texts)] {
      for (const std::string& text : rows) {
        file_.append(text);
      }
    };
  }
  void finish() override {}
  void publish() override { file_.publish(); }

 private:
  PendingFile file_;
  std::vector<SheetColumn> columns_;
};

class VolumesWriter : public Writer {
 public:
  VolumesWriter(const std::filesystem::path& folder, AttributeTypes attributes)
      : file_(folder / "volumes.csv"), columns_{{.title = "kind", .attribute = "kind"}} {
    const std::vector<SheetColumn> fields = field_columns(Field::max_z);
    columns_.insert(columns_.end(), fields.end() - 6, fields.end());
    attributes.erase("kind");
    add_attribute_columns(attributes, columns_);
    file_.append(csv_titles(columns_, true));
  }

  InOrder encode(const Chunk& chunk) override {
    std::string text;
    for (const MeshBatch& batch : chunk.volumes) {
      text += csv_rows(sheet_rows(batch.meshes, ""), columns_, true);
    }
    return [this, rows = std::move(text)] { file_.append(rows); };
  }
  void finish() override {}
  void publish() override { file_.publish(); }

 private:
  PendingFile file_;
  std::vector<SheetColumn> columns_;
};

}  // namespace

std::unique_ptr<Writer> volumes_csv_writer(const std::filesystem::path& folder, const AttributeTypes& attributes) {
  return std::make_unique<VolumesWriter>(folder, attributes);
}

std::unique_ptr<Writer> csv_writer(const std::filesystem::path& folder, const AttributeTypes& attributes) {
  return std::make_unique<CsvWriter>(folder, attributes);
}

}  // namespace croft
