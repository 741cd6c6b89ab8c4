sortie_library(base PUBLIC Threads::Threads PRIVATE ${XXHASH_ARCHIVE})
find_path(UTFCPP_HEADERS utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
target_include_directories(sortie_base SYSTEM PRIVATE "${UTFCPP_HEADERS}")
