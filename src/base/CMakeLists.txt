sortie_library(base PUBLIC Threads::Threads PRIVATE ${XXHASH_ARCHIVE})
