sortie_library(link PUBLIC sortie_protocol sortie_support PRIVATE PkgConfig::LibSsh)
