sortie_library(backends PUBLIC sortie_link sortie_store PRIVATE PkgConfig::YamlCpp)
