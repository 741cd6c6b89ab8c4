sortie_library(jobs PUBLIC sortie_plan sortie_versions
    PRIVATE sortie_metrics sortie_net sortie_secrets)
