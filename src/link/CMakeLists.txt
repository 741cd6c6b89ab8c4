sortie_library(link HOT PUBLIC sortie_protocol sortie_support PRIVATE PkgConfig::LibSsh)
