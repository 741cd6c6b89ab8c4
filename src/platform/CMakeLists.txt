sortie_library(platform PUBLIC sortie_base)
