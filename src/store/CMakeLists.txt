sortie_library(store PUBLIC sortie_protocol sortie_support PRIVATE SQLite::SQLite3)
