sortie_tests(LIBRARIES sortie_store)
