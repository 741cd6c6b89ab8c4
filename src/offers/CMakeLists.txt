sortie_library(offers PUBLIC sortie_spec sortie_support PRIVATE sortie_resources Qt6::Network)
