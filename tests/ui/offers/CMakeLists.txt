sortie_tests(LIBRARIES sortie_ui_offers sortie_uitestsupport Qt6::Network)
