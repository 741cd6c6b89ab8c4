sortie_tests(LIBRARIES sortie_models PROGRAMS sortie sortie-infer TIMEOUT 600)
