sortie_library(plan PUBLIC sortie_accounts sortie_offers sortie_spec
    PRIVATE sortie_secrets)
