find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(PROTOZERO_HEADERS protozero/pbf_reader.hpp REQUIRED)
sortie_library(metrics PUBLIC sortie_platform)
target_include_directories(sortie_metrics SYSTEM PRIVATE "${RAPIDJSON_INCLUDE_DIR}" "${PROTOZERO_HEADERS}")
