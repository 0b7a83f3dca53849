# Run as a script at each build: writes OUTPUT, which defines what croft/core/version.hpp declares.
file(GLOB_RECURSE sources RELATIVE ${SOURCE} ${SOURCE}/*.cpp ${SOURCE}/*.hpp)
foreach(source ${sources})
  file(MD5 ${SOURCE}/${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(MD5 fingerprint ${hashes})
string(SUBSTRING ${fingerprint} 0 16 fingerprint)
file(WRITE ${OUTPUT} "#include \"croft/core/version.hpp\"

std::string_view croft::version() { return \"${VERSION}\"; }
std::uint64_t croft::source_fingerprint() { return 0x${fingerprint}; }
")
