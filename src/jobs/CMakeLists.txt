sortie_library(jobs PUBLIC sortie_backends PRIVATE sortie_secrets)
