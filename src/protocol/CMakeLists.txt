sortie_library(protocol PUBLIC sortie_base PRIVATE nlohmann_json::nlohmann_json ${ZSTD_ARCHIVE})
