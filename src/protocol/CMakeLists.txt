# toml++ is used as headers alone, since the agent is one static file.
find_path(TOML_HEADERS toml++/toml.h REQUIRED)
sortie_library(protocol PUBLIC sortie_platform PRIVATE nlohmann_json::nlohmann_json ${ZSTD_ARCHIVE})
