#pragma once

#include <string>

#include "croft/engine/chunk.hpp"
#include "croft/output/catalog.hpp"

// The CSV of an Unreal DataTable, with a row for each instance.

namespace croft {

std::string data_table_titles(const Catalog& catalog);
std::string data_table_rows(const Chunk& chunk, const Catalog& catalog, Vec3 origin);

}  // namespace croft
