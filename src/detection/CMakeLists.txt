sortie_library(detection PUBLIC sortie_base)
