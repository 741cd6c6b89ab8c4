sortie_library(offers HOT PUBLIC sortie_spec sortie_support PRIVATE sortie_cloud sortie_net sortie_resources Qt6::Network)
