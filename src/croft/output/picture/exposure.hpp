#pragma once

#include "croft/data/image.hpp"
#include "croft/output/picture/tracer.hpp"

namespace croft {

/// Traces every pixel, and smooths the shadows of sun and sky among neighbours that show the same surface.
Image expose(const Tracer& tracer, int width, int height);

}  // namespace croft
